package dev.gnaw.model.decision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdTest {
    private static final double[] SCORES = {9, 8, 8, 6, 6, 6, 3, 1, 0, 0};
    private static final int[] LABELS = {1, 1, 0, 1, 0, 0, 0, 0, 0, 0};

    @ParameterizedTest
    @CsvSource({
        "0.5, 0",
        "f1, 8",
        "fpr=0%, 9",
        "fpr=15%, 8",
        "fpr=43%, 6",
        "top=1, 9",
        "top=5, 8",
        "top=6, 6",
        "top=99, 0"
    })
    void flagsDownToAScoreAndNeverSplitsATie(String text, double least) {
        assertThat(Threshold.parse(text).on(new RankedScores(SCORES, at -> LABELS[at] == 1)))
                .isEqualTo(least);
    }

    @Test
    void flagsNothingWhereTheHighestScoreIsAlreadyAFalseAlarm() {
        assertThat(Threshold.parse("fpr=0%").on(new RankedScores(SCORES, at -> LABELS[at] == 0)))
                .isFinite()
                .isGreaterThan(9);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"F1 | f1", "0,9 | 0.9", "90% | 0.9", "FPR = 0.5 % | fpr=0.5%", "top=100 | top=100"})
    void readsWhatUsersType(String typed, String stored) {
        assertThat(Threshold.parse(typed)).hasToString(stored).isEqualTo(Threshold.parse(stored));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1", "50", "fpr=0.01", "fpr=100%", "top=0", "top=2.5", "top=5%", "best"})
    void refusesWhatIsAmbiguousOrImpossible(String text) {
        assertThatThrownBy(() -> Threshold.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("fpr=1%");
    }
}

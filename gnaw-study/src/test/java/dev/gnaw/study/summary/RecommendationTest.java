package dev.gnaw.study.summary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.study.summary.Recommendation.Candidate;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class RecommendationTest {
    private static final List<Candidate> CANDIDATES = List.of(
            new Candidate("own", 0.85, 0.85, false),
            new Candidate("gcn", 0.83, 0.2, true),
            new Candidate("votes", 0.82, 0.5, true),
            new Candidate("student", 0.73, 0.73, true),
            new Candidate("gat", 0.84, 0.8, false));

    private static String chosen(String plain, OptionalDouble maxCost) {
        return Recommendation.of(CANDIDATES, plain, maxCost).chosen();
    }

    @Test
    void choosesTheBestWorstCaseThatCanBeSaved() {
        assertThat(chosen("gcn", OptionalDouble.empty())).isEqualTo("student");
    }

    @Test
    void keepsWithinTheCostFromThePlainModel() {
        assertThat(chosen("gcn", OptionalDouble.of(10))).isEqualTo("student");
        assertThat(chosen("own", OptionalDouble.of(10))).isEqualTo("votes");
        assertThat(chosen("gcn", OptionalDouble.of(0))).isEqualTo("gcn");
    }

    @Test
    void givesUpLeastWhereNoneIsWithinTheCost() {
        assertThat(chosen("own", OptionalDouble.of(1))).isEqualTo("gcn");
    }
}

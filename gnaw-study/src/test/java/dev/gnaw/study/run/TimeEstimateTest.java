package dev.gnaw.study.run;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TimeEstimateTest {
    @Test
    void theFirstGuessCountsAtTheStart() {
        assertThat(TimeEstimate.left(ofMinutes(100), ZERO, 0)).isBetween(ofMinutes(99), ofMinutes(101));
    }

    @Test
    void thePaceTakesOverFromAWrongGuess() {
        assertThat(TimeEstimate.left(ofMinutes(10), ofMinutes(80), 0.8)).isBetween(ofMinutes(15), ofMinutes(20));
    }
}

package dev.gnaw.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class DegreeSampleTest {
    private static DegreeSample of(int... degrees) {
        DegreeSample sample = new DegreeSample(0, 0);
        for (int degree : degrees) {
            sample = sample.replacing(0, degree);
        }
        return sample;
    }

    @Test
    void givesTheWorkedValues() {
        DegreeSample original = of(1, 1, 2, 2, 3, 3, 4, 6);
        assertThat(original.alpha()).isCloseTo(2.386071147, within(1e-9));
        assertThat(original.statistic(of(1, 1, 2, 2, 3, 3, 5, 7))).isCloseTo(0.033103481, within(1e-9));
        assertThat(original.statistic(original.replacing(1, 2).replacing(1, 2))).isCloseTo(0.156557594, within(1e-9));
    }

    @Test
    void isZeroWhereNoDegreeCounts() {
        assertThat(of(0, 1, 1).statistic(of(1, 1))).isZero();
    }
}

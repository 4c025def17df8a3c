package dev.gnaw.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class EstimateTest {
    @Test
    void usesStudentsQuantile() {
        // The standard error is sqrt(2.5 / 5), and the tables give t = 2.7764 for 4 degrees of freedom.
        Estimate estimate = Estimate.of(1, 2, 3, 4, 5);
        assertThat(estimate.margin()).isCloseTo(2.7764 * Math.sqrt(0.5), within(1e-4));
        assertThat(estimate.format(1)).isEqualTo("3.0 ± 2.0");
    }

    @Test
    void oneTrialHasNoInterval() {
        assertThat(Estimate.of(-0.01).format(1)).isEqualTo("0.0");
    }
}

package dev.gnaw.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ExponentialsTest {
    @Test
    void expIsWithinAFewUnitsOfFloatPrecision() {
        double worst = new SplittableRandom(4)
                .doubles(200_000, -87, 87)
                .map(x -> Math.abs(Exponentials.exp((float) x) / Math.exp((float) x) - 1))
                .max()
                .orElseThrow();
        assertThat(worst).isLessThan(4e-7);
        assertThat(Exponentials.exp(0)).isEqualTo(1);
    }

    @Test
    void extremeArgumentsSaturate() {
        assertThat(Exponentials.exp(Float.POSITIVE_INFINITY)).isFinite().isGreaterThan(1e37f);
        assertThat(Exponentials.exp(-1e30f)).isBetween(0f, 1e-37f);
        assertThat(Exponentials.sigmoid(1000)).isEqualTo(1);
        assertThat(Exponentials.sigmoid(-1000)).isBetween(0f, 1e-37f);
        assertThat(Exponentials.exp(Float.NaN)).isNaN();
    }

    @Test
    void softmaxKeepsTinyProbabilitiesOfLargeLogits() {
        double[] p = Exponentials.softmax(new double[] {5000, 5000 + Math.log(3), 4900});
        assertThat(p).containsExactly(new double[] {0.25, 0.75, 0}, within(1e-12));
        assertThat(p[2] / Math.exp(-100)).isCloseTo(0.25, within(1e-9));
    }
}

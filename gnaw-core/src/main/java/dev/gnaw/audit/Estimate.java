package dev.gnaw.audit;

import dev.gnaw.math.Moments;
import java.util.Locale;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A mean over trials, with Student's 95% interval.
 *
 * @param margin half the interval's width; NaN for a single trial, which shows no spread
 */
public record Estimate(double mean, double margin, int count) {
    public static Estimate of(double... values) {
        Moments moments = Moments.of(values);
        double margin = values.length < 2
                ? Double.NaN
                : TDistribution.of(values.length - 1).inverseCumulativeProbability(0.975) * moments.standardError();
        return new Estimate(moments.mean(), margin, values.length);
    }

    public boolean hasInterval() {
        return count > 1;
    }

    /** Such as "83.9 ± 0.4", or only the mean of a single trial. */
    public String format(int decimals) {
        return hasInterval() ? format(mean, decimals) + " ± " + format(margin, decimals) : format(mean, decimals);
    }

    private static String format(double value, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f", value).replaceFirst("^-(?=[0.]+$)", "");
    }

    public Estimate times(double factor) {
        return new Estimate(mean * factor, margin * Math.abs(factor), count);
    }
}

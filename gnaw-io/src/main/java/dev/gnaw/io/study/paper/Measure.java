package dev.gnaw.io.study.paper;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Results;
import java.util.Arrays;
import java.util.Locale;

/** What the papers report, in their units. */
public enum Measure {
    ACCURACY("Test accuracy in %", 2),
    TARGET_SIMILARITY("Share of neighbours with the same target label", 3),
    SUCCESS_RATE("Success rate", 3),
    DEGREE_STATISTIC("Degree statistic", 4),
    SECONDS_PER_FLIP("Seconds a flip", 5);

    private final String title;
    private final int decimals;

    Measure(String title, int decimals) {
        this.title = title;
        this.decimals = decimals;
    }

    public String title() {
        return title;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Such as "75.35 ± 0.41", or only the mean of a single trial. */
    public String format(Estimate estimate) {
        return estimate.format(decimals);
    }

    /** How much stronger an attack is for each unit by which this rises, or 0 if it says nothing of strength. */
    int strength() {
        return switch (this) {
            case ACCURACY -> -1;
            case SUCCESS_RATE -> 1;
            default -> 0;
        };
    }

    /** One value for each trial. */
    double[] values(Results results, Condition condition) {
        return switch (this) {
            case ACCURACY ->
                Arrays.stream(results.values(condition, Metric.ACCURACY))
                        .map(share -> 100 * share)
                        .toArray();
            case TARGET_SIMILARITY -> results.values(condition, Metric.TARGET_SIMILARITY);
            case SUCCESS_RATE -> results.values(condition, Metric.SUCCESS_RATE);
            case DEGREE_STATISTIC -> results.values(condition, Metric.DEGREE_STATISTIC);
            case SECONDS_PER_FLIP -> results.secondsPerFlip(condition);
        };
    }
}

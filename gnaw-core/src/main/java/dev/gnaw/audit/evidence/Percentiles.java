package dev.gnaw.audit.evidence;

import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;

/** The 5th, 25th, 50th, 75th and 95th percentiles of some values. */
public record Percentiles(double low, double lowerQuartile, double median, double upperQuartile, double high) {
    /** By nearest rank. Empty if there are no values. */
    static Optional<Percentiles> of(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        if (sorted.length == 0) {
            return Optional.empty();
        }
        IntToDoubleFunction at = percent -> sorted[(int) ((percent * (long) sorted.length - 1) / 100)];
        return Optional.of(new Percentiles(
                at.applyAsDouble(5),
                at.applyAsDouble(25),
                at.applyAsDouble(50),
                at.applyAsDouble(75),
                at.applyAsDouble(95)));
    }
}

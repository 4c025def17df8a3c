package dev.gnaw.io.model;

import dev.gnaw.math.DenseMatrix;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * What the numbers that a model returns mean. They have a column for each class, or one column for the second of two
 * classes, whose logit z becomes the row [0, z].
 */
public enum OutputKind {
    LOGITS,
    LOG_PROBABILITIES,
    PROBABILITIES;

    /** Smaller probabilities may have been rounded to 0. */
    static final double LEAST_PROBABILITY = 1e-30;

    /** The step of float32 below 1. */
    private static final double LEAST_COMPLEMENT = 0x1p-24;

    private static final double SUM_TOLERANCE = 1e-2;

    /** Returns all that this output can be, the likeliest first. Only a single column leaves any doubt. */
    public static List<OutputKind> candidates(DenseMatrix output) {
        if (output.columns() > 1) {
            // Adding a number to a row changes no prediction, so log-probabilities serve as logits.
            return IntStream.range(0, output.rows()).mapToObj(output::values).allMatch(OutputKind::isDistribution)
                    ? List.of(PROBABILITIES)
                    : List.of(LOGITS);
        }
        DoubleSummaryStatistics range = IntStream.range(0, output.rows())
                .mapToDouble(node -> output.get(node, 0))
                .summaryStatistics();
        if (range.getMin() >= 0 && range.getMax() <= 1) {
            return List.of(PROBABILITIES, LOGITS);
        } else if (range.getMax() > 0) {
            return List.of(LOGITS);
        }
        // As logits, these would flag no node at all.
        return StrictMath.exp(range.getMax()) >= 0.5
                ? List.of(LOG_PROBABILITIES, LOGITS)
                : List.of(LOGITS, LOG_PROBABILITIES);
    }

    private static boolean isDistribution(double[] row) {
        return Arrays.stream(row).allMatch(p -> p >= 0)
                && Math.abs(Arrays.stream(row).sum() - 1) < SUM_TOLERANCE;
    }

    /** Such as {@code log-probabilities}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Returns the logits, with a column for each class. */
    public DenseMatrix logits(int rows, int columns, DenseMatrix.Element output) {
        return columns == 1
                ? DenseMatrix.tabulate(rows, 2, (node, c) -> c == 0 ? 0 : logOdds(output.at(node, 0)))
                : DenseMatrix.tabulate(
                        rows, columns, this == PROBABILITIES ? (node, c) -> log(output.at(node, c)) : output);
    }

    /** Whether an output of so many columns holds the logits themselves, so that {@link #derivative} is always 1. */
    public boolean isLinear(int columns) {
        return this == LOGITS || (this == LOG_PROBABILITIES && columns > 1);
    }

    /** Returns the derivative of a logit in the value that it was made from. */
    public double derivative(int columns, double value) {
        if (isLinear(columns)) {
            return 1;
        }
        double p = Math.max(probability(value), LEAST_PROBABILITY);
        double inProbability = columns > 1 ? 1 / p : 1 / (p * Math.max(1 - p, LEAST_COMPLEMENT));
        return this == PROBABILITIES ? inProbability : p * inProbability;
    }

    private double logOdds(double value) {
        return this == LOGITS
                ? value
                : log(probability(value)) - log(Math.max(1 - probability(value), LEAST_COMPLEMENT));
    }

    private double probability(double value) {
        return this == PROBABILITIES ? value : StrictMath.exp(value);
    }

    private static double log(double probability) {
        return StrictMath.log(Math.max(probability, LEAST_PROBABILITY));
    }
}

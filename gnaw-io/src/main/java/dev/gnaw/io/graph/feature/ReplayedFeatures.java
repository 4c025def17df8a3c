package dev.gnaw.io.graph.feature;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.graph.feature.FeatureEncoding.Scale;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Tells features that an attack has changed from those that are only in other units. */
public final class ReplayedFeatures {
    /** A correlation above this is exact, but for the rounding of floats. */
    private static final double EXACT = 1 - 1e-7;

    private ReplayedFeatures() {}

    /**
     * Returns an attacked graph's features as the clean graph's models read them. Where the clean ones were standardised,
     * the file may have either those units or the user's, and the nearer reading is taken.
     *
     * @throws InputException if they have another width, or are the clean ones under another scaling
     */
    public static Matrix inCleanUnits(Matrix attacked, Dataset clean) {
        Matrix reference = clean.graph().features();
        InputException.require(
                attacked.columns() == reference.columns(),
                "it has %d features, and the clean graph %d",
                attacked.columns(),
                reference.columns());
        List<Scale> scales = FeatureEncoding.parse(clean.encoding()).scales();
        Matrix scaled = scales.isEmpty()
                ? attacked
                : FeatureScaling.apply(attacked.select(Selection.range(attacked.rows())), scales);
        Matrix nearer =
                !scales.isEmpty() && distance(scaled, reference) < distance(attacked, reference) ? scaled : attacked;
        int[] changed = IntStream.range(0, reference.rows())
                .filter(node -> !nearer.row(node).equals(reference.row(node)))
                .toArray();
        InputException.require(
                2 * changed.length <= reference.rows()
                        || !(scalesRows(nearer, reference, changed) || scalesColumns(nearer, reference)),
                "its features are the clean ones, rescaled or normalised; replay it against a clean graph with the same scaling");
        return nearer;
    }

    private static double distance(Matrix attacked, Matrix clean) {
        return IntStream.range(0, clean.rows())
                .mapToDouble(node -> attacked.dot(node, node)
                        + clean.dot(node, node)
                        - 2 * attacked.row(node).dot(clean.row(node)))
                .sum();
    }

    /** Whether each row is a multiple of the clean one. With a single feature, that says nothing. */
    private static boolean scalesRows(Matrix attacked, Matrix clean, int[] nodes) {
        return clean.columns() > 1
                && Arrays.stream(nodes).allMatch(node -> {
                    SparseVector a = attacked.row(node);
                    SparseVector b = clean.row(node);
                    return Arrays.equals(a.indices(), b.indices()) && a.dot(b) >= EXACT * a.norm() * b.norm();
                });
    }

    /** Whether each column is a linear function of the clean one. */
    private static boolean scalesColumns(Matrix attacked, Matrix clean) {
        int rows = clean.rows();
        int width = clean.columns();
        double[] sumA = new double[width];
        double[] sumB = new double[width];
        double[] squaresA = new double[width];
        double[] squaresB = new double[width];
        double[] products = new double[width];
        for (int node = 0; node < rows; node++) {
            SparseVector a = attacked.row(node);
            SparseVector b = clean.row(node);
            accumulate(a, sumA, squaresA);
            accumulate(b, sumB, squaresB);
            for (int at = 0; at < b.size(); at++) {
                int match = Arrays.binarySearch(a.indices(), b.index(at));
                products[b.index(at)] += match < 0 ? 0 : (double) a.value(match) * b.value(at);
            }
        }
        return IntStream.range(0, width).allMatch(column -> {
            double varianceA = squaresA[column] - sumA[column] * sumA[column] / rows;
            double varianceB = squaresB[column] - sumB[column] * sumB[column] / rows;
            double covariance = products[column] - sumA[column] * sumB[column] / rows;
            boolean constant = varianceA <= (1 - EXACT) * squaresA[column];
            return constant || (covariance > 0 && covariance * covariance >= EXACT * EXACT * varianceA * varianceB);
        });
    }

    private static void accumulate(SparseVector row, double[] sums, double[] squares) {
        for (int at = 0; at < row.size(); at++) {
            sums[row.index(at)] += row.value(at);
            squares[row.index(at)] += (double) row.value(at) * row.value(at);
        }
    }
}

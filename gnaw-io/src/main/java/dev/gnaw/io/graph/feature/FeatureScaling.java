package dev.gnaw.io.graph.feature;

import dev.gnaw.InputException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.feature.FeatureEncoding.Scale;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Standardises measurements whose scales would swamp a model's training. Columns of 0 and 1, and mostly empty columns
 * of small values such as word counts, are no measurements and always stay as they are.
 */
final class FeatureScaling {
    /** Measurements stay as they are while every root mean square is below this, and they differ by less than the next. */
    private static final double LARGEST_SCALE = 10;

    private static final double LARGEST_RATIO = 100;
    private static final double LARGEST_COUNT = 1000;

    private FeatureScaling() {}

    /** The scales that this matrix calls for, which may be none. */
    static List<Scale> fit(Matrix matrix, Notes notes) {
        int rows = matrix.rows();
        double[] sum = new double[matrix.columns()];
        double[] squares = new double[sum.length];
        int[] filled = new int[sum.length];
        BitSet graded = new BitSet();
        BitSet large = new BitSet();
        for (int row = 0; row < rows; row++) {
            SparseVector values = matrix.row(row);
            for (int at = 0; at < values.size(); at++) {
                int column = values.index(at);
                double value = values.value(at);
                sum[column] += value;
                squares[column] += value * value;
                filled[column]++;
                if (value != 1) {
                    graded.set(column);
                }
                if (Math.abs(value) > LARGEST_COUNT) {
                    large.set(column);
                }
            }
        }
        int[] measured = graded.stream()
                .filter(column -> large.get(column) || 4L * filled[column] > rows)
                .toArray();
        DoubleSummaryStatistics scales = Arrays.stream(measured)
                .mapToDouble(column -> Math.sqrt(squares[column] / rows))
                .summaryStatistics();
        boolean uneven = scales.getMax() > LARGEST_SCALE || scales.getMax() > LARGEST_RATIO * scales.getMin();
        if (measured.length == 0 || !uneven || !Double.isFinite(scales.getSum())) {
            return List.of();
        }
        notes.add(
                "Standardised %s to mean 0 and deviation 1, since the scales are large or uneven.",
                Notes.count(measured.length, "numeric feature"));
        return Arrays.stream(measured)
                .mapToObj(column -> {
                    double mean = sum[column] / rows;
                    double meanSquare = squares[column] / rows;
                    double variance = meanSquare - mean * mean;
                    return new Scale(column, mean, variance > 1e-13 * meanSquare ? 1 / Math.sqrt(variance) : 0);
                })
                .toList();
    }

    /** May write to the matrix. */
    static Matrix apply(Matrix matrix, List<Scale> scales) {
        if (scales.isEmpty()) {
            return matrix;
        }
        int rows = matrix.rows();
        int width = matrix.columns();
        InputException.require(
                scales.stream().allMatch(scale -> scale.feature() >= 0 && scale.feature() < width),
                "the model reads more features than the %d that the graph has",
                width);
        IntFunction<SparseVector> scaled = row -> {
            float[] values = matrix.row(row).toArray(width);
            for (Scale scale : scales) {
                values[scale.feature()] = (float) ((values[scale.feature()] - scale.mean()) * scale.factor());
            }
            return SparseVector.of(values);
        };
        if (matrix instanceof DenseMatrix dense) {
            IntStream.range(0, rows).forEach(row -> dense.setRow(row, scaled.apply(row)));
            return dense;
        }
        return SparseMatrix.ofRows(rows, width, scaled);
    }
}

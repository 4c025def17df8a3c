package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;

/** Operations along the entries of a sparse matrix. Edge values are a tensor of one row, with a column an entry. */
public final class Edges {
    private Edges() {}

    /** Gives a value to the entry in a row. */
    @FunctionalInterface
    public interface Value {
        double of(int row, int entry);
    }

    public static Tensor tabulate(Sparsity entries, Value value) {
        DenseMatrix values = new DenseMatrix(1, entries.size());
        for (int i = 0; i < entries.rows(); i++) {
            for (int e = entries.start(i); e < entries.end(i); e++) {
                values.data()[e] = (float) value.of(i, e);
            }
        }
        return Tensor.of(values);
    }

    /** {@code out[i] = sum over j of weight(i, j) x[j]}, for the first rows. */
    public static Tensor propagate(Sparsity entries, Tensor weights, Tensor x, int rows) {
        float[] w = weights.value().data();
        DenseMatrix messages = x.value();
        return Tensor.of(entries.times(w, rows, messages))
                .from(x, (g, sum) -> entries.addTransposeTimes(w, g, sum))
                .from(weights, (g, sum) -> entries.addDots(g, messages, sum.data()));
    }

    /** {@code x[i] . x[j]} for each entry. */
    public static Tensor dots(Sparsity entries, Tensor x) {
        DenseMatrix rows = x.value();
        DenseMatrix dots = new DenseMatrix(1, entries.size());
        entries.addDots(rows, rows, dots.data());
        return Tensor.of(dots).from(x, (g, sum) -> {
            sum.add(1, entries.times(g.data(), rows.rows(), rows));
            entries.addTransposeTimes(g.data(), rows, sum);
        });
    }

    /** {@code w(i, j) / sqrt(D_i D_j)}, where D holds the row sums, which must be positive. */
    public static Tensor normalise(Sparsity entries, Tensor weights) {
        float[] w = weights.value().data();
        float[] scale = rowSums(entries, w);
        for (int i = 0; i < scale.length; i++) {
            scale[i] = (float) (1 / Math.sqrt(scale[i]));
        }
        DenseMatrix result = new DenseMatrix(1, entries.size());
        float[] normalised = result.data();
        entries.forRanges(scale.length, 4, range -> {
            for (int i = range.from(); i < range.to(); i++) {
                for (int e = entries.start(i); e < entries.end(i); e++) {
                    normalised[e] = w[e] * scale[i] * scale[entries.column(e)];
                }
            }
        });
        return Tensor.of(result).from(weights, (gradient, total) -> {
            float[] g = gradient.data();
            float[] sum = total.data();
            // A heavier entry raises its row's D, which shrinks every entry in that row and that column.
            float[] touched = new float[scale.length];
            for (int i = 0; i < scale.length; i++) {
                float inRow = 0;
                for (int e = entries.start(i); e < entries.end(i); e++) {
                    inRow += g[e] * normalised[e];
                    touched[entries.column(e)] += g[e] * normalised[e];
                }
                touched[i] += inRow;
            }
            for (int i = 0; i < scale.length; i++) {
                float throughDegree = touched[i] * scale[i] * scale[i] / 2;
                for (int e = entries.start(i); e < entries.end(i); e++) {
                    sum[e] += g[e] * scale[i] * scale[entries.column(e)] - throughDegree;
                }
            }
        });
    }

    /** Divides each entry by its row's sum, or by the floor if that is more. */
    public static Tensor shares(Sparsity entries, Tensor weights, float floor) {
        float[] w = weights.value().data();
        float[] totals = rowSums(entries, w);
        Tensor result = tabulate(entries, (i, e) -> w[e] / Math.max(totals[i], floor));
        float[] shares = result.value().data();
        return result.from(weights, (gradient, sum) -> {
            float[] g = gradient.data();
            for (int i = 0; i < totals.length; i++) {
                float mean = 0;
                for (int e = entries.start(i); totals[i] >= floor && e < entries.end(i); e++) {
                    mean += g[e] * shares[e];
                }
                for (int e = entries.start(i); e < entries.end(i); e++) {
                    sum.data()[e] += (g[e] - mean) / Math.max(totals[i], floor);
                }
            }
        });
    }

    /** For each entry, the value at another place: {@code out[e] = values[places[e]]}. */
    public static Tensor take(Tensor values, int[] places) {
        float[] source = values.value().data();
        DenseMatrix taken = new DenseMatrix(1, places.length);
        for (int e = 0; e < places.length; e++) {
            taken.data()[e] = source[places[e]];
        }
        return Tensor.of(taken).from(values, (g, sum) -> {
            for (int e = 0; e < places.length; e++) {
                sum.data()[places[e]] += g.data()[e];
            }
        });
    }

    public static float[] rowSums(Sparsity entries, float[] weights) {
        float[] sums = new float[entries.rows()];
        for (int i = 0; i < sums.length; i++) {
            float sum = 0;
            for (int e = entries.start(i); e < entries.end(i); e++) {
                sum += weights[e];
            }
            sums[i] = sum;
        }
        return sums;
    }
}

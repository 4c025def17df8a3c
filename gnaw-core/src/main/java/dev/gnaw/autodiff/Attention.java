package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;
import java.util.stream.IntStream;

/**
 * The operations of graph attention. A node's row holds its heads side by side, each of the same width. Edge values
 * have a row for each entry and a column for each head, so that one vector operation serves all heads.
 */
public final class Attention {
    /** An absent edge may outscore all present ones by any amount; this keeps its gradient finite. */
    private static final float LARGEST_LEAD = 30;

    /** Products are summed within heads for this many entries at a time, so that they stay in cache. */
    private static final int CHUNK = 128;

    private Attention() {}

    /** The dot product of each head of each row with that head's vector, which is a row of {@code vectors}. */
    public static Tensor scores(Tensor x, Tensor vectors) {
        DenseMatrix a = vectors.value();
        int width = a.columns();
        int heads = a.rows();
        DenseMatrix blocks = new DenseMatrix(x.columns(), heads);
        for (int c = 0; c < x.columns(); c++) {
            blocks.set(c, c / width, a.get(c / width, c % width));
        }
        return x.times(Tensor.of(blocks).from(vectors, (g, sum) -> {
            for (int c = 0; c < g.rows(); c++) {
                sum.add(c / width, c % width, g.get(c, c / width));
            }
        }));
    }

    /** {@code source[j] + target[i]} for each entry (i, j), over as many rows as the target has. */
    private static Tensor pairSums(Sparsity entries, int[] owners, Tensor source, Tensor target) {
        DenseMatrix sums = target.value().select(owners);
        for (int e = 0; e < owners.length; e++) {
            sums.addRow(e, 1, source.value(), entries.column(e));
        }
        return Tensor.of(sums)
                .from(source, (g, sum) -> {
                    for (int e = 0; e < owners.length; e++) {
                        sum.addRow(entries.column(e), 1, g, e);
                    }
                })
                .from(target, (g, sum) -> {
                    for (int e = 0; e < owners.length; e++) {
                        sum.addRow(owners[e], 1, g, e);
                    }
                });
    }

    /**
     * For each head, the softmax of {@code leakyRelu(source[j] + target[i])} within each of the target's rows. An entry
     * counts as often as its weight says, and a row's first entry must be present. Edge values outweigh all else in a
     * layer, so the steps work on one matrix in place.
     */
    public static Tensor shares(Sparsity entries, Tensor weights, Tensor source, Tensor target, double slope) {
        float[] w = weights.value().data();
        int rows = target.rows();
        int[] owners = entries.owners(rows);
        Tensor sums = pairSums(entries, owners, source, target);
        DenseMatrix shares = sums.value();
        DenseMatrix signs = sums.isVariable() ? shares.copy() : shares;
        shares.gate(shares, (float) slope);
        toSharesOfUnitWeight(entries, owners, rows, w, shares);
        // The shares no longer tell what a unit of weight gets where the weight is 0.
        DenseMatrix unit = weights.isVariable() ? shares.copy() : shares;
        for (int e = 0; e < owners.length; e++) {
            if (w[e] != 1) {
                shares.scaleRow(e, w[e]);
            }
        }
        return sums.into(shares, g -> {
                    centre(owners, rows, shares, g);
                    g.multiply(shares);
                    g.gate(signs, (float) slope);
                })
                .from(weights, (g, sum) -> {
                    DenseMatrix centred = g.copy();
                    centre(owners, rows, shares, centred);
                    for (int e = 0; e < owners.length; e++) {
                        sum.data()[e] += unit.dot(e, centred, e);
                    }
                });
    }

    /** Replaces each score by its exponential over the weighted sum of its row's. */
    private static void toSharesOfUnitWeight(Sparsity entries, int[] owners, int rows, float[] w, DenseMatrix scores) {
        DenseMatrix tops =
                scores.select(IntStream.range(0, rows).map(entries::start).toArray());
        for (int e = 0; e < owners.length; e++) {
            if (w[e] > 0) {
                tops.raiseRow(owners[e], scores, e);
            }
        }
        subtractRows(owners, tops, scores);
        scores.exponentiate(LARGEST_LEAD);
        DenseMatrix totals = new DenseMatrix(rows, scores.columns());
        for (int e = 0; e < owners.length; e++) {
            totals.addRow(owners[e], w[e], scores, e);
        }
        DenseMatrix inverses = totals.map(total -> 1 / total);
        for (int e = 0; e < owners.length; e++) {
            scores.multiplyRow(e, inverses, owners[e]);
        }
    }

    /** Takes from each entry's gradient its row's mean under the shares. */
    private static void centre(int[] owners, int rows, DenseMatrix shares, DenseMatrix g) {
        DenseMatrix means = new DenseMatrix(rows, g.columns());
        for (int e = 0; e < owners.length; e++) {
            means.addRow(owners[e], shares, e, g, e);
        }
        subtractRows(owners, means, g);
    }

    private static void subtractRows(int[] owners, DenseMatrix rowValues, DenseMatrix edgeValues) {
        for (int e = 0; e < owners.length; e++) {
            edgeValues.addRow(e, -1, rowValues, owners[e]);
        }
    }

    /** For each head, {@code out[i] = sum over j of share(i, j) x[j]}, for the first rows. */
    public static Tensor aggregate(Sparsity entries, int rows, Tensor shares, Tensor x) {
        DenseMatrix weights = shares.value();
        DenseMatrix messages = x.value();
        return Tensor.of(entries.timesByHead(weights, rows, messages))
                .from(x, (g, sum) -> entries.addTransposeTimesByHead(weights, g, sum))
                .from(shares, (g, sum) -> addHeadDots(entries, g, messages, sum));
    }

    /** {@code sum[e] += left[i] . right[j]} within each head, for each entry (i, j). */
    private static void addHeadDots(Sparsity entries, DenseMatrix left, DenseMatrix right, DenseMatrix sum) {
        int[] owners = entries.owners(left.rows());
        int width = left.columns() / sum.columns();
        DenseMatrix collect =
                DenseMatrix.tabulate(left.columns(), sum.columns(), (c, head) -> c / width == head ? 1 : 0);
        DenseMatrix wide = new DenseMatrix(CHUNK, left.columns());
        DenseMatrix narrow = new DenseMatrix(CHUNK, sum.columns());
        for (int first = 0; first < owners.length; first += CHUNK) {
            int count = Math.min(CHUNK, owners.length - first);
            wide.clear();
            narrow.clear();
            for (int k = 0; k < count; k++) {
                wide.addRow(k, left, owners[first + k], right, entries.column(first + k));
            }
            wide.addTimes(collect, narrow);
            for (int k = 0; k < count; k++) {
                sum.addRow(first + k, 1, narrow, k);
            }
        }
    }
}

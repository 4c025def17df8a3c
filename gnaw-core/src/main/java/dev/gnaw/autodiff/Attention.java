package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The operations of graph attention. A node's row holds its heads side by side, each of the same width. Edge values
 * have a row for each entry and a column for each head, so that one vector operation serves all heads.
 */
public final class Attention {
    /** An absent edge may outscore all present ones by any amount; this keeps its gradient finite. */
    private static final float LARGEST_LEAD = 30;

    /** Entries are aggregated this many at a time, so that their shares stay in cache when spread to the full width. */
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
    public static Tensor pairSums(Sparsity entries, Tensor source, Tensor target) {
        int[] owners = entries.owners(target.rows());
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
     * For each head, the softmax within each of the first rows. An entry counts as often as its weight says, and a
     * row's first entry must be present.
     */
    public static Tensor softmax(Sparsity entries, int rows, Tensor weights, Tensor scores) {
        float[] w = weights.value().data();
        int[] owners = entries.owners(rows);
        DenseMatrix powers = powers(entries, owners, rows, w, scores.value());
        DenseMatrix totals = new DenseMatrix(rows, powers.columns());
        for (int e = 0; e < owners.length; e++) {
            totals.addRow(owners[e], w[e], powers, e);
        }
        DenseMatrix inverses = totals.map(total -> 1 / total);
        DenseMatrix shares = new DenseMatrix(owners.length, powers.columns());
        for (int e = 0; e < owners.length; e++) {
            shares.addRow(e, powers, e, inverses, owners[e]);
            shares.scaleRow(e, w[e]);
        }
        return Tensor.of(shares)
                .from(scores, (g, sum) -> sum.addProduct(shares, centred(owners, rows, shares, g)))
                .from(weights, (g, sum) -> {
                    // Each unit of weight gets powers / total, which the shares no longer tell where the weight is 0.
                    DenseMatrix unit = new DenseMatrix(owners.length, powers.columns());
                    unit.addProduct(powers, inverses.select(owners));
                    DenseMatrix centred = centred(owners, rows, shares, g);
                    for (int e = 0; e < owners.length; e++) {
                        sum.data()[e] += unit.dot(e, centred, e);
                    }
                });
    }

    /** The exponential of each score's lead over the best present entry of its row. */
    private static DenseMatrix powers(Sparsity entries, int[] owners, int rows, float[] w, DenseMatrix scores) {
        DenseMatrix tops =
                scores.select(IntStream.range(0, rows).map(entries::start).toArray());
        for (int e = 0; e < owners.length; e++) {
            if (w[e] > 0) {
                tops.raiseRow(owners[e], scores, e);
            }
        }
        DenseMatrix leads = lessRowOf(owners, scores, tops);
        leads.exponentiate(LARGEST_LEAD);
        return leads;
    }

    /** Each entry's gradient, less its row's mean under the shares. */
    private static DenseMatrix centred(int[] owners, int rows, DenseMatrix shares, DenseMatrix g) {
        DenseMatrix means = new DenseMatrix(rows, g.columns());
        for (int e = 0; e < owners.length; e++) {
            means.addRow(owners[e], shares, e, g, e);
        }
        return lessRowOf(owners, g, means);
    }

    private static DenseMatrix lessRowOf(int[] owners, DenseMatrix edgeValues, DenseMatrix rowValues) {
        DenseMatrix differences = edgeValues.copy();
        for (int e = 0; e < owners.length; e++) {
            differences.addRow(e, -1, rowValues, owners[e]);
        }
        return differences;
    }

    /** For each head, {@code out[i] = sum over j of share(i, j) x[j]}, for the first rows. */
    public static Tensor aggregate(Sparsity entries, int rows, Tensor shares, Tensor x) {
        int[] owners = entries.owners(rows);
        int[] senders = new int[owners.length];
        Arrays.setAll(senders, entries::column);
        int width = x.columns() / shares.columns();
        DenseMatrix spread =
                DenseMatrix.tabulate(shares.columns(), x.columns(), (head, c) -> c / width == head ? 1 : 0);
        DenseMatrix weights = shares.value();
        DenseMatrix messages = x.value();
        DenseMatrix output = new DenseMatrix(rows, x.columns());
        send(weights, spread, messages, senders, output, owners);
        return Tensor.of(output)
                .from(x, (g, sum) -> send(weights, spread, g, owners, sum, senders))
                .from(shares, (g, sum) -> addHeadDots(g, owners, messages, senders, spread.transpose(), sum));
    }

    /** {@code sum[to[e]] += share(e) source[from[e]]}, with each head's share spread over that head's columns. */
    private static void send(
            DenseMatrix shares, DenseMatrix spread, DenseMatrix source, int[] from, DenseMatrix sum, int[] to) {
        DenseMatrix narrow = new DenseMatrix(CHUNK, shares.columns());
        DenseMatrix wide = new DenseMatrix(CHUNK, source.columns());
        for (int first = 0; first < from.length; first += CHUNK) {
            int count = Math.min(CHUNK, from.length - first);
            System.arraycopy(shares.data(), first * shares.stride(), narrow.data(), 0, count * shares.stride());
            wide.clear();
            narrow.addTimes(spread, wide);
            for (int k = 0; k < count; k++) {
                sum.addRow(to[first + k], wide, k, source, from[first + k]);
            }
        }
    }

    /** {@code sum[e] += left[i] . right[j]} within each head. */
    private static void addHeadDots(
            DenseMatrix left, int[] i, DenseMatrix right, int[] j, DenseMatrix collect, DenseMatrix sum) {
        DenseMatrix wide = new DenseMatrix(CHUNK, left.columns());
        DenseMatrix narrow = new DenseMatrix(CHUNK, sum.columns());
        for (int first = 0; first < i.length; first += CHUNK) {
            int count = Math.min(CHUNK, i.length - first);
            wide.clear();
            narrow.clear();
            for (int k = 0; k < count; k++) {
                wide.addRow(k, left, i[first + k], right, j[first + k]);
            }
            wide.addTimes(collect, narrow);
            for (int k = 0; k < count; k++) {
                sum.addRow(first + k, 1, narrow, k);
            }
        }
    }
}

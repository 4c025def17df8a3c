package dev.gnaw.model.certified;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.RowTable;
import dev.gnaw.model.incremental.Rows;
import java.util.Arrays;

/**
 * For each channel, a node's own value and then its neighbours' few largest, with 0 for any that it lacks. Values must
 * not be negative. A new neighbour can then only raise an output, and nothing is rounded.
 */
final class RankPooling {
    private final DenseMatrix messages;
    private final int ranks;

    /** For one node, each value's bits above the entry that it came along. Such keys are ordered as the values are. */
    private final long[] keys;

    private RankPooling(DenseMatrix messages, int ranks) {
        this.messages = messages;
        this.ranks = ranks;
        this.keys = new long[width(messages.columns(), ranks)];
    }

    static int width(int channels, int ranks) {
        return channels * (1 + ranks);
    }

    /** Pools for the view's first rows. A message is scaled by its edge's weight. */
    static Tensor apply(GraphView view, Tensor messages, int rows, int ranks) {
        Sparsity entries = view.entries();
        float[] weights = view.weights().value().data();
        DenseMatrix x = messages.value();
        DenseMatrix pooled = new DenseMatrix(rows, width(x.columns(), ranks));
        int[] holders = new int[pooled.data().length];
        Parallel.blocks(rows, (long) entries.start(rows) * pooled.columns(), (from, to) -> {
            RankPooling pooling = new RankPooling(x, ranks);
            for (int row = from; row < to; row++) {
                pooling.start(row, entries.start(row));
                for (int e = entries.start(row) + 1; e < entries.end(row); e++) {
                    pooling.offer(entries.column(e), weights[e], e);
                }
                pooling.write(pooled, row);
                for (int at = 0; at < pooled.columns(); at++) {
                    holders[row * pooled.stride() + at] = (int) pooling.keys[at];
                }
            }
        });
        return Tensor.of(pooled)
                .from(
                        messages,
                        (g, sum) -> back(
                                g,
                                pooled,
                                holders,
                                ranks,
                                (e, c, by) -> sum.add(entries.column(e), c, by * weights[e])))
                .from(
                        view.weights(),
                        (g, sum) -> back(
                                g,
                                pooled,
                                holders,
                                ranks,
                                (e, c, by) -> sum.add(0, e, by * x.get(entries.column(e), c))));
    }

    /** The same, row by row. */
    static Rows rows(IncrementalNetwork graph, RowTable messages, int ranks) {
        RankPooling pooling = new RankPooling(messages.values(), ranks);
        Rows.Formula formula = (node, output) -> {
            pooling.start(node, 0);
            for (int neighbour : graph.edges().neighbours(node)) {
                pooling.offer(neighbour, 1, 0);
            }
            pooling.write(output, 0);
        };
        return graph.gather(Rows.of(pooling.keys.length, formula, messages), messages)
                .rows();
    }

    private static long key(float value, int entry) {
        return (long) Float.floatToRawIntBits(value) << Integer.SIZE | entry;
    }

    private void start(int node, int entry) {
        Arrays.fill(keys, 0);
        for (int c = 0; c < messages.columns(); c++) {
            keys[c * (1 + ranks)] = key(messages.get(node, c), entry);
        }
    }

    /** A key that beats the last rank takes its place and moves up, by swaps that need no branch to mispredict. */
    private void offer(int sender, float weight, int entry) {
        float[] values = messages.data();
        for (int from = sender * messages.stride(), last = ranks; last < keys.length; from++, last += 1 + ranks) {
            long passed = key(weight * values[from], entry);
            if (passed > keys[last]) {
                keys[last] = passed;
                for (int at = last; at > last - ranks + 1; at--) {
                    long lead = keys[at - 1] - keys[at];
                    long shortfall = lead & (lead >> 63);
                    keys[at - 1] -= shortfall;
                    keys[at] += shortfall;
                }
            }
        }
    }

    private void write(DenseMatrix output, int row) {
        for (int at = 0; at < keys.length; at++) {
            output.set(row, at, Float.intBitsToFloat((int) (keys[at] >>> Integer.SIZE)));
        }
    }

    @FunctionalInterface
    private interface Receiver {
        void add(int entry, int channel, float gradient);
    }

    private static void back(DenseMatrix gradient, DenseMatrix pooled, int[] holders, int ranks, Receiver receiver) {
        int channels = pooled.columns() / (1 + ranks);
        for (int row = 0; row < pooled.rows(); row++) {
            for (int c = 0, at = row * pooled.stride(); c < channels; c++) {
                for (int rank = 0; rank <= ranks; rank++, at++) {
                    if (pooled.data()[at] > 0) {
                        receiver.add(holders[at], c, gradient.data()[at]);
                    }
                }
            }
        }
    }
}

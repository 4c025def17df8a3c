package dev.gnaw.model.certified;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.RowTable;
import dev.gnaw.model.incremental.Rows;

/**
 * For each channel, a node's own value and then its neighbours' few largest, with 0 for any that it lacks. Values must
 * not be negative. A new neighbour can then only raise an output, and nothing is rounded.
 */
final class RankPooling {
    private final int channels;
    private final int ranks;
    private final DenseMatrix pooled;

    /** The entry that each pooled value came along. */
    private final int[] holders;

    private RankPooling(int rows, int channels, int ranks) {
        this.channels = channels;
        this.ranks = ranks;
        this.pooled = new DenseMatrix(rows, width(channels, ranks));
        this.holders = new int[pooled.data().length];
    }

    static int width(int channels, int ranks) {
        return channels * (1 + ranks);
    }

    /** Pools for the view's first rows. A message is scaled by its edge's weight. */
    static Tensor apply(GraphView view, Tensor messages, int rows, int ranks) {
        Sparsity entries = view.entries();
        float[] weights = view.weights().value().data();
        DenseMatrix x = messages.value();
        RankPooling pooling = new RankPooling(rows, x.columns(), ranks);
        for (int row = 0; row < rows; row++) {
            pooling.start(row, x, row, entries.start(row));
            for (int e = entries.start(row) + 1; e < entries.end(row); e++) {
                pooling.offer(row, x, entries.column(e), weights[e], e);
            }
        }
        return Tensor.of(pooling.pooled)
                .from(
                        messages,
                        (g, sum) -> pooling.back(g, (e, c, by) -> sum.add(entries.column(e), c, by * weights[e])))
                .from(
                        view.weights(),
                        (g, sum) -> pooling.back(g, (e, c, by) -> sum.add(0, e, by * x.get(entries.column(e), c))));
    }

    /** The same, row by row. */
    static Rows rows(IncrementalNetwork graph, RowTable messages, int ranks) {
        DenseMatrix x = messages.values();
        RankPooling pooling = new RankPooling(1, x.columns(), ranks);
        Rows.Formula formula = (node, output) -> {
            pooling.pooled.clear();
            pooling.start(0, x, node, 0);
            for (int neighbour : graph.edges().neighbours(node)) {
                pooling.offer(0, x, neighbour, 1, 0);
            }
            output.setRow(0, pooling.pooled, 0);
        };
        return graph.gather(Rows.of(pooling.pooled.columns(), formula, messages), messages)
                .rows();
    }

    private int first(int row, int channel) {
        return row * pooled.stride() + channel * (1 + ranks);
    }

    private void start(int row, DenseMatrix x, int node, int entry) {
        for (int c = 0; c < channels; c++) {
            pooled.data()[first(row, c)] = x.get(node, c);
            holders[first(row, c)] = entry;
        }
    }

    private void offer(int row, DenseMatrix x, int sender, float weight, int entry) {
        float[] values = pooled.data();
        for (int c = 0; c < channels; c++) {
            float value = weight * x.get(sender, c);
            int best = first(row, c) + 1;
            int at = best + ranks - 1;
            if (value > values[at]) {
                for (; at > best && value > values[at - 1]; at--) {
                    values[at] = values[at - 1];
                    holders[at] = holders[at - 1];
                }
                values[at] = value;
                holders[at] = entry;
            }
        }
    }

    @FunctionalInterface
    private interface Receiver {
        void add(int entry, int channel, float gradient);
    }

    private void back(DenseMatrix gradient, Receiver receiver) {
        for (int row = 0; row < pooled.rows(); row++) {
            for (int c = 0; c < channels; c++) {
                for (int at = first(row, c); at <= first(row, c) + ranks; at++) {
                    if (pooled.data()[at] > 0) {
                        receiver.add(holders[at], c, gradient.data()[at]);
                    }
                }
            }
        }
    }
}

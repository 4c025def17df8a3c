package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.Sparsity;
import java.util.Arrays;

/**
 * The soft median of Geisler et al. (2021): a weighted mean of a node's messages, in which each counts for less the
 * further it lies from their weighted median. Each row's weights must sum to 1.
 */
public final class MedianPooling {
    private final Sparsity entries;
    private final float[] weights;
    private final int rows;
    private final SparseMatrix readers;

    /** Pools for the first rows of a weighted matrix. */
    public MedianPooling(Sparsity entries, float[] weights, int rows) {
        this.entries = entries;
        this.weights = weights;
        this.rows = rows;
        this.readers = SparseMatrix.transposeOf(entries, weights, rows);
    }

    /** A large temperature gives the plain weighted mean. The order of the messages is held constant in the gradient. */
    public Tensor apply(Tensor input, double temperature) {
        DenseMatrix x = input.value();
        float sharpness = (float) (1 / (temperature * Math.sqrt(x.columns())));
        int[][] holders = new int[x.columns()][];
        Parallel.blocks(holders.length, 4L * entries.start(rows) * x.columns(), (from, to) -> {
            for (int c = from; c < to; c++) {
                holders[c] = medianHolders(x, c);
            }
        });
        DenseMatrix medians = DenseMatrix.tabulate(rows, x.columns(), (i, c) -> x.get(holders[c][i], c));
        float[] distances = distances(x, medians);
        float[] shares = shares(distances, sharpness);
        DenseMatrix pooled = entries.times(shares, rows, x);
        return Tensor.of(pooled).from(input, (g, sum) -> {
            entries.addTransposeTimes(shares, g, sum);
            // pull x (message - median) is the gradient that reaches a message through its distance.
            float[] pull = new float[shares.length];
            entries.addDots(g, x, pull);
            float[] pullOn = new float[x.rows()];
            DenseMatrix medianSlopes = new DenseMatrix(rows, x.columns());
            for (int i = 0; i < rows; i++) {
                float mean = g.dot(i, pooled, i);
                float total = 0;
                for (int e = entries.start(i); e < entries.end(i); e++) {
                    pull[e] = distances[e] == 0 ? 0 : -sharpness * shares[e] * (pull[e] - mean) / distances[e];
                    pullOn[entries.column(e)] += pull[e];
                    total += pull[e];
                }
                medianSlopes.addRow(i, total, medians, i);
            }
            medianSlopes.add(-1, entries.times(pull, rows, x));
            DenseMatrix negated = medians.copy();
            negated.scale(-1);
            entries.addTransposeTimes(pull, negated, sum);
            for (int j = 0; j < pullOn.length; j++) {
                sum.addRow(j, pullOn[j], x, j);
            }
            for (int c = 0; c < holders.length; c++) {
                for (int i = 0; i < rows; i++) {
                    sum.add(holders[c][i], c, medianSlopes.get(i, c));
                }
            }
        });
    }

    /** For each row, the node whose value in this column is the median: one sort and one sweep serve all rows. */
    private int[] medianHolders(DenseMatrix x, int column) {
        Sparsity readBy = readers.sparsity();
        long[] order = new long[x.rows()];
        for (int j = 0; j < order.length; j++) {
            int bits = Float.floatToRawIntBits(x.get(j, column));
            order[j] = (long) (bits ^ ((bits >> 31) & Integer.MAX_VALUE)) << 32 | j;
        }
        Arrays.sort(order);
        int[] holders = new int[rows];
        float[] passed = new float[rows];
        for (long key : order) {
            int node = (int) key;
            for (int e = readBy.start(node); e < readBy.end(node); e++) {
                int i = readBy.column(e);
                // All ones until half of the weight has passed. A branch here would be mispredicted.
                int below = Float.floatToRawIntBits(passed[i] - 0.5f) >> 31;
                holders[i] += (node - holders[i]) & below;
                passed[i] += readers.value(e);
            }
        }
        return holders;
    }

    private float[] distances(DenseMatrix x, DenseMatrix medians) {
        float[] distances = new float[entries.start(rows)];
        DenseMatrix offset = new DenseMatrix(1, x.columns());
        for (int i = 0; i < rows; i++) {
            for (int e = entries.start(i); e < entries.end(i); e++) {
                offset.setRow(0, x, entries.column(e));
                offset.addRow(0, -1, medians, i);
                distances[e] = (float) Math.sqrt(offset.dot(0, offset, 0));
            }
        }
        return distances;
    }

    private float[] shares(float[] distances, float sharpness) {
        float[] shares = new float[distances.length];
        for (int i = 0; i < rows; i++) {
            float nearest = Float.MAX_VALUE;
            for (int e = entries.start(i); e < entries.end(i); e++) {
                nearest = distances[e] < nearest ? distances[e] : nearest;
            }
            float total = 0;
            for (int e = entries.start(i); e < entries.end(i); e++) {
                shares[e] = weights[e] * Exponentials.exp(sharpness * (nearest - distances[e]));
                total += shares[e];
            }
            for (int e = entries.start(i); e < entries.end(i); e++) {
                shares[e] /= total;
            }
        }
        return shares;
    }
}

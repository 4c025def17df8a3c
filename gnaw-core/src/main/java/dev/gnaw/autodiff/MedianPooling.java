package dev.gnaw.autodiff;

import static dev.gnaw.math.kernel.Hardware.KERNELS;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import dev.gnaw.math.kernel.Kernels;
import dev.gnaw.math.kernel.Kernels.Rows;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The soft median of Geisler et al. (2021): a weighted mean of a node's messages, in which each counts for less the
 * further it lies from their weighted median. A large temperature gives the plain weighted mean.
 *
 * <p>It remembers the rows that it pooled for the last messages, because a first layer has the same messages in a
 * validation pass and in the training step after it. The two may come from different threads, and take turns.
 */
public final class MedianPooling {
    /** Pooling makes about this many passes over a row's messages. */
    private static final int PASSES = 12;

    /** The most rows that go through the steps together, few enough that their messages stay in cache. */
    private static final int RUN = 8;

    private final Sparsity entries;
    private final float[] weights;
    private final double temperature;
    private @Nullable Pooled last;

    /** Each row of the weights must sum to 1. */
    public MedianPooling(SparseMatrix weights, double temperature) {
        this.entries = weights.sparsity();
        this.weights = weights.values();
        this.temperature = temperature;
    }

    /** One row of {@link #apply}, to the bit, as a matrix of one row. The weights' indices are rows of the messages. */
    public static DenseMatrix row(SparseVector weights, DenseMatrix messages, double temperature) {
        Sparsity entries = new Sparsity(new int[] {0, weights.size()}, weights.indices(), messages.rows());
        Pooled row = new MedianPooling(new SparseMatrix(entries, weights.values()), temperature).new Pooled(messages);
        row.pool(entries.range(0, 1));
        return row.output;
    }

    /**
     * A row for each of the weights', of which only the wanted ones may be read. The order of the messages is held
     * constant in the gradient.
     */
    public synchronized Tensor apply(Tensor messages, BitSet wanted) {
        Pooled pooled = last != null && last.messages.equals(messages.value())
                ? last
                : new Pooled(messages.value().copy());
        last = pooled;
        BitSet missing = (BitSet) wanted.clone();
        missing.andNot(pooled.done);
        inParallel(missing, pooled.messages, pooled::pool);
        pooled.done.or(missing);
        return Tensor.of(pooled.output).from(messages, (g, sum) -> pooled.addGradient(wanted, g, sum));
    }

    private void inParallel(BitSet rows, DenseMatrix messages, Consumer<Rows> work) {
        entries.forRanges(
                entries.rows(), PASSES * messages.stride(), range -> forRuns(rows, range.from(), range.to(), work));
    }

    private void forRuns(BitSet rows, int from, int to, Consumer<Rows> work) {
        int start = rows.nextSetBit(from);
        while (start >= 0 && start < to) {
            int end = start + 1;
            while (end < Math.min(to, start + RUN) && rows.get(end)) {
                end++;
            }
            work.accept(entries.range(start, end));
            start = rows.nextSetBit(end);
        }
    }

    /** The output for one matrix of messages, and what its gradient needs. */
    private final class Pooled {
        final DenseMatrix messages;
        final DenseMatrix output;
        final BitSet done = new BitSet();
        private final int stride;
        private final float sharpness;
        private final DenseMatrix medians;
        private final int[] holders;
        private final float[] distances = new float[entries.size()];
        private final float[] probabilities = new float[entries.size()];

        Pooled(DenseMatrix messages) {
            this.messages = messages;
            stride = messages.stride();
            sharpness = (float) (1 / (temperature * Math.sqrt(messages.columns())));
            output = new DenseMatrix(entries.rows(), messages.columns());
            medians = new DenseMatrix(entries.rows(), messages.columns());
            holders = new int[medians.data().length];
        }

        void pool(Rows rows) {
            KERNELS.medians(rows, weights, messages.data(), stride, medians.data(), holders);
            KERNELS.addSquaredDistances(rows, medians.data(), messages.data(), stride, distances);
            float[] powers = new float[Kernels.padded(rows.longest())];
            for (int i = rows.from(); i < rows.to(); i++) {
                softmax(entries.start(i), entries.end(i), powers);
            }
            KERNELS.gather(rows, probabilities, messages.data(), output.data(), stride);
        }

        /** Takes the roots of a row's squared distances, and normalises {@code weight exp(-sharpness distance)}. */
        private void softmax(int start, int end, float[] powers) {
            // Distances are not negative, so their bits have their order, and the least is found with no branch.
            int nearestBits = Integer.MAX_VALUE;
            for (int e = start; e < end; e++) {
                distances[e] = (float) Math.sqrt(distances[e]);
                nearestBits = Math.min(nearestBits, Float.floatToRawIntBits(distances[e]));
            }
            float nearest = Float.intBitsToFloat(nearestBits);
            for (int e = start; e < end; e++) {
                powers[e - start] = sharpness * (nearest - distances[e]);
            }
            KERNELS.exponentiate(powers, 0, Kernels.padded(end - start), 0);
            float total = 0;
            for (int e = start; e < end; e++) {
                probabilities[e] = weights[e] * powers[e - start];
                total += probabilities[e];
            }
            for (int e = start; e < end; e++) {
                probabilities[e] /= total;
            }
        }

        /** Through each distance, {@code pull (message - median)} reaches the median, and its opposite the message. */
        void addGradient(BitSet wanted, DenseMatrix gradient, DenseMatrix sum) {
            float[] pull = new float[entries.size()];
            DenseMatrix ofMedians = new DenseMatrix(output.rows(), output.columns());
            inParallel(wanted, messages, rows -> findPulls(rows, gradient, pull, ofMedians));
            float[] pullOn = new float[messages.rows()];
            forRuns(wanted, 0, entries.rows(), rows -> {
                KERNELS.scatter(rows, probabilities, gradient.data(), sum.data(), stride, 0, stride);
                KERNELS.scatter(rows, pull, medians.data(), sum.data(), stride, 0, stride);
                for (int e = entries.start(rows.from()); e < entries.start(rows.to()); e++) {
                    pullOn[entries.column(e)] += pull[e];
                }
                for (int i = rows.from(); i < rows.to(); i++) {
                    for (int c = 0; c < output.columns(); c++) {
                        sum.add(holders[i * stride + c], c, ofMedians.get(i, c));
                    }
                }
            });
            for (int j = 0; j < pullOn.length; j++) {
                sum.addRow(j, -pullOn[j], messages, j);
            }
        }

        private void findPulls(Rows rows, DenseMatrix gradient, float[] pull, DenseMatrix ofMedians) {
            KERNELS.addDots(rows, gradient.data(), messages.data(), stride, pull);
            for (int i = rows.from(); i < rows.to(); i++) {
                float mean = gradient.dot(i, output, i);
                float total = 0;
                for (int e = entries.start(i); e < entries.end(i); e++) {
                    pull[e] = distances[e] == 0 ? 0 : sharpness * probabilities[e] * (pull[e] - mean) / distances[e];
                    total += pull[e];
                }
                ofMedians.addRow(i, -total, medians, i);
            }
            KERNELS.gather(rows, pull, messages.data(), ofMedians.data(), stride);
        }
    }
}

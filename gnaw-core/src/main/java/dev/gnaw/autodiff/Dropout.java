package dev.gnaw.autodiff;

import static dev.gnaw.math.kernel.Hardware.KERNELS;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.kernel.Kernels;

/** Inverted dropout. The mask is a function of the seed and the place, so it is never stored. */
public final class Dropout {
    private static final int LEVELS = 1 << 16;
    private static final long LOW_HALVES = 0xffff_0000_ffffL;
    private static final int STRETCH = 2048;

    private Dropout() {}

    public static Tensor apply(Tensor x, double rate, long seed) {
        if (rate == 0) {
            return x;
        }
        return x.into(
                dropped(x.value(), new DenseMatrix(x.rows(), x.columns()), rate, seed, 1),
                g -> dropped(g, g, rate, seed, 1));
    }

    /** Dropout after a ReLU, in one pass. The result is positive just where the gradient passes. */
    public static Tensor afterRelu(Tensor x, double rate, long seed) {
        DenseMatrix kept = dropped(x.value(), new DenseMatrix(x.rows(), x.columns()), rate, seed, 0);
        return x.into(
                kept,
                g -> inStretches(g, (from, to) -> {
                    KERNELS.scale(scale(rate), g.data(), from, to - from);
                    KERNELS.gate(kept.data(), 0, g.data(), g.data(), from, to);
                }));
    }

    /** Dropout on features. Sparse ones stay sparse, and cost only their entries. */
    public static Matrix apply(Matrix features, double rate, long seed) {
        if (!(features instanceof SparseMatrix sparse)) {
            return apply(Tensor.of(features.toDense()), rate, seed).value();
        }
        DenseMatrix values = DenseMatrix.tabulate(1, sparse.sparsity().size(), (i, entry) -> sparse.value(entry));
        return new SparseMatrix(
                sparse.sparsity(), apply(Tensor.of(values), rate, seed).value().toArray());
    }

    /** Writes the leaky ReLU of x to the result, drops from it and returns it. */
    private static DenseMatrix dropped(DenseMatrix x, DenseMatrix result, double rate, long seed, float leak) {
        int threshold = (int) Math.round(rate * LEVELS);
        inStretches(x, (from, to) -> {
            KERNELS.gate(x.data(), leak, x.data(), result.data(), from, to);
            int[] masks = new int[(to - from) / Kernels.WIDTH];
            for (int group = 0; group < masks.length; group++) {
                int at = from + group * Kernels.WIDTH;
                masks[group] = keptOfFour(seed, at, threshold)
                        | keptOfFour(seed, at + 4, threshold) << 4
                        | keptOfFour(seed, at + 8, threshold) << 8
                        | keptOfFour(seed, at + 12, threshold) << 12;
            }
            KERNELS.scaleOrClear(masks, scale(rate), result.data(), from);
        });
        return result;
    }

    /** A bit for each of four elements, set if its sixteen bits of one draw reach the threshold. */
    private static int keptOfFour(long seed, int place, int threshold) {
        long draw = Seeds.derive(seed, place);
        // Two levels at a time: one that reaches the threshold carries into the bit above it.
        long lift = (LEVELS - threshold) * 0x1_0000_0001L;
        long even = ((draw & LOW_HALVES) + lift) >>> 16 & 0x1_0000_0001L;
        long odd = ((draw >>> 16 & LOW_HALVES) + lift) >>> 15 & 0x2_0000_0002L;
        long both = even | odd;
        return (int) (both | both >>> 30) & 15;
    }

    private static float scale(double rate) {
        return (float) (1 / (1 - rate));
    }

    /** Covers the data in stretches that stay in the first cache from one step to the next. */
    private static void inStretches(DenseMatrix x, Parallel.Block work) {
        int length = x.data().length;
        Parallel.blocks((length - 1) / STRETCH + 1, 16L * length, (first, last) -> {
            for (int i = first; i < last; i++) {
                work.run(i * STRETCH, i * STRETCH + Math.min(STRETCH, length - i * STRETCH));
            }
        });
    }
}

package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.SparseMatrix;
import java.util.function.Consumer;

/** Inverted dropout. The mask is a function of the seed and the place, so it is never stored. */
public final class Dropout {
    private static final int BITS = 16;
    private static final int LEVELS = 1 << BITS;

    private Dropout() {}

    public static Tensor apply(Tensor x, double rate, long seed) {
        if (rate == 0) {
            return x;
        }
        int threshold = (int) Math.round(rate * LEVELS);
        float scale = (float) (1 / (1 - rate));
        Consumer<DenseMatrix> mask = m -> Parallel.blocks(
                m.rows(),
                4 * m.storedCount(),
                (from, to) -> drop(m.data(), from * m.stride(), to * m.stride(), threshold, scale, seed));
        DenseMatrix kept = x.value().copy();
        mask.accept(kept);
        return x.into(kept, mask);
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

    /** One 64-bit draw decides four elements. A branch would be mispredicted half of the time, so the sign selects. */
    private static void drop(float[] values, int from, int to, int threshold, float scale, long seed) {
        float[] factors = {scale, 0};
        for (int i = from; i < to; i += 4) {
            long draw = Seeds.derive(seed, i);
            for (int k = 0; k < 4; k++) {
                int level = (int) (draw >>> (BITS * k)) & (LEVELS - 1);
                values[i + k] *= factors[(level - threshold) >>> 31];
            }
        }
    }
}

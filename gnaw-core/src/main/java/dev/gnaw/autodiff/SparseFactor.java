package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.Sparsity;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a constant sparse matrix, for the many passes of a training. From the second gradient on it keeps
 * their transpose, whose product has the same bits, writes each row once and can use every thread.
 */
public final class SparseFactor implements Factor {
    private final Sparsity entries;
    private final float[] weights;
    private final int rows;
    private boolean used;
    private @Nullable SparseMatrix transpose;

    public SparseFactor(Sparsity entries, float[] weights, int rows) {
        this.entries = entries;
        this.weights = weights;
        this.rows = rows;
    }

    @Override
    public Tensor times(Tensor right) {
        return Tensor.of(entries.times(weights, rows, right.value())).from(right, this::addTransposeTimes);
    }

    private void addTransposeTimes(DenseMatrix gradient, DenseMatrix sum) {
        if (!used) {
            used = true;
            entries.addTransposeTimes(weights, gradient, sum);
            return;
        }
        if (transpose == null) {
            transpose = SparseMatrix.transposeOf(entries, weights, rows);
        }
        transpose.sparsity().addTimes(transpose.values(), gradient, sum);
    }
}

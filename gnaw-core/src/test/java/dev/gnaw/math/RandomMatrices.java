package dev.gnaw.math;

import java.util.SplittableRandom;

/** Seeded inputs for tests. */
public final class RandomMatrices {
    private RandomMatrices() {}

    /** Elements of either sign, from 0.1 to 1 in size, so that a small step crosses no kink at 0. */
    public static DenseMatrix dense(int rows, int columns, SplittableRandom random) {
        return DenseMatrix.tabulate(
                rows, columns, (i, j) -> random.nextDouble(0.1, 1) * (random.nextBoolean() ? 1 : -1));
    }

    /** About a third of the elements are set. */
    public static SparseMatrix sparse(int rows, int columns, SplittableRandom random) {
        DenseMatrix values = dense(rows, columns, random).map(x -> random.nextInt(3) == 0 ? x : 0);
        return SparseMatrix.ofRows(rows, columns, values::row);
    }
}

package dev.gnaw.math;

import dev.gnaw.math.kernel.Hardware;
import dev.gnaw.math.kernel.Kernels;
import dev.gnaw.math.kernel.Kernels.Panel;

/** How the products of dense matrices are shared among threads. The shapes alone decide the order of the sums. */
public final class DenseProducts {
    /** The least depth of a part, where a transposed product is summed in parts. */
    private static final int PART_DEPTH = 1 << 13;

    private static final int MOST_PARTS = 16;

    private DenseProducts() {}

    /** {@code sum += left right}, over the rows that both the left factor and the sum have. */
    public static void add(DenseMatrix left, DenseMatrix right, DenseMatrix sum) {
        DenseMatrix.requireEqual(left.columns(), right.rows());
        int rows = Math.min(left.rows(), sum.rows());
        Panel panel = new Panel(left.data(), left.stride(), false, 0, left.columns());
        Parallel.blocks(
                rows,
                (long) rows * left.columns() * right.stride(),
                (from, to) -> Hardware.KERNELS.multiply(panel, right.data(), sum.data(), right.stride(), from, to));
    }

    /** {@code sum += transpose(left) right}, over as many rows as the right factor has. */
    public static void addTransposed(DenseMatrix left, DenseMatrix right, DenseMatrix sum) {
        int parts = Math.min(MOST_PARTS, right.rows() / Math.max(PART_DEPTH, 4 * left.columns()));
        if (parts > 1) {
            addInParts(left, right, sum, parts);
            return;
        }
        Panel panel = new Panel(left.data(), left.stride(), true, 0, right.rows());
        // Every block streams through all of the right factor, so blocks are made tall.
        int height = 4 * Kernels.WIDTH;
        Parallel.blocks(
                (left.columns() + height - 1) / height,
                (long) right.rows() * left.columns() * right.stride(),
                (from, to) -> Hardware.KERNELS.multiply(
                        panel,
                        right.data(),
                        sum.data(),
                        right.stride(),
                        from * height,
                        Math.min(left.columns(), to * height)));
    }

    /** Tall factors have a small product. Each thread then takes rows of both, and memory is read once. */
    private static void addInParts(DenseMatrix left, DenseMatrix right, DenseMatrix sum, int parts) {
        long depth = right.rows();
        Parallel.map(parts, part -> {
                    int from = (int) (depth * part / parts);
                    int to = (int) (depth * (part + 1) / parts);
                    Panel panel = new Panel(left.data(), left.stride(), true, from, to);
                    DenseMatrix partial = new DenseMatrix(sum.rows(), sum.columns());
                    Hardware.KERNELS.multiply(panel, right.data(), partial.data(), right.stride(), 0, sum.rows());
                    return partial;
                })
                .forEach(partial -> sum.add(1, partial));
    }
}

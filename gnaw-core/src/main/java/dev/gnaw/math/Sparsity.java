package dev.gnaw.math;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where the entries of a sparse matrix lie, in compressed rows. Values are kept apart, one float an entry, so that one
 * structure serves many weightings.
 */
public final class Sparsity implements Serializable {
    private final int[] offsets;
    private final int[] indices;
    private final int columns;

    /** Takes over the arrays: row i owns the indices from {@code offsets[i]} up to {@code offsets[i + 1]}. */
    public Sparsity(int[] offsets, int[] indices, int columns) {
        if (offsets.length == 0 || offsets[0] != 0 || offsets[offsets.length - 1] != indices.length) {
            throw new IllegalArgumentException("the row offsets do not span the " + indices.length + " entries");
        }
        this.offsets = offsets;
        this.indices = indices;
        this.columns = columns;
    }

    public int rows() {
        return offsets.length - 1;
    }

    public int columns() {
        return columns;
    }

    public int size() {
        return indices.length;
    }

    public int start(int row) {
        return offsets[row];
    }

    public int end(int row) {
        return offsets[row + 1];
    }

    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    public int column(int entry) {
        return indices[entry];
    }

    /** A copy of one row's columns. */
    public int[] columnsOf(int row) {
        return Arrays.copyOfRange(indices, start(row), end(row));
    }

    /** The row of each entry, up to the given row. */
    public int[] owners(int rows) {
        int[] owners = new int[offsets[rows]];
        for (int i = 0; i < rows; i++) {
            Arrays.fill(owners, start(i), end(i), i);
        }
        return owners;
    }

    /** For each entry (i, j) of a symmetric structure, the entry (j, i). */
    public int[] mirror() {
        int[] owners = owners(rows());
        int[] byColumn = sortedBy(indices, Selection.range(size()));
        int[] byRow = sortedBy(owners, byColumn);
        int[] mirror = new int[size()];
        for (int at = 0; at < mirror.length; at++) {
            mirror[byRow[at]] = byColumn[at];
        }
        return mirror;
    }

    /** A stable counting sort. In a symmetric structure a node has as many entries in its column as in its row. */
    private int[] sortedBy(int[] nodes, int[] entries) {
        int[] next = offsets.clone();
        int[] sorted = new int[entries.length];
        for (int entry : entries) {
            sorted[next[nodes[entry]]++] = entry;
        }
        return sorted;
    }

    /** Whether two sorted rows have a column in common. */
    public boolean overlap(int row, int otherRow) {
        for (int a = start(row), b = start(otherRow); a < end(row) && b < end(otherRow); ) {
            if (indices[a] == indices[b]) {
                return true;
            }
            if (indices[a] < indices[b]) {
                a++;
            } else {
                b++;
            }
        }
        return false;
    }

    /** The entry at this place, or a negative number. The row must be sorted. */
    public int find(int row, int column) {
        return Arrays.binarySearch(indices, start(row), end(row), column);
    }

    /** The first rows of the weighted matrix, times a dense one. */
    public DenseMatrix times(float[] weights, int rows, DenseMatrix right) {
        DenseMatrix product = new DenseMatrix(rows, right.columns());
        Parallel.blocks(
                rows,
                cost(rows, right),
                (from, to) ->
                        Hardware.KERNELS.gather(this, weights, right.data(), product.data(), right.stride(), from, to));
        return product;
    }

    /** {@code sum += transpose(weighted matrix) right}, over as many rows as {@code right} has. */
    public void addTransposeTimes(float[] weights, DenseMatrix right, DenseMatrix sum) {
        int stride = right.stride();
        // Threads own columns, since any row of the sum may be hit from anywhere.
        int slice = 8 * Kernels.WIDTH;
        Parallel.blocks(
                (stride + slice - 1) / slice,
                cost(right.rows(), right),
                (from, to) -> Hardware.KERNELS.scatter(
                        this,
                        weights,
                        right.rows(),
                        right.data(),
                        sum.data(),
                        stride,
                        from * slice,
                        Math.min(stride, to * slice)));
    }

    /** As {@link #times}, where a dense row holds several heads side by side, and an entry has a weight for each. */
    public DenseMatrix timesByHead(DenseMatrix weights, int rows, DenseMatrix right) {
        DenseMatrix product = new DenseMatrix(rows, right.columns());
        Parallel.blocks(
                rows,
                cost(rows, right),
                (from, to) -> Hardware.KERNELS.gatherHeads(this, weights, right, product, from, to));
        return product;
    }

    /** As {@link #addTransposeTimes}, with a weight for each entry and head. */
    public void addTransposeTimesByHead(DenseMatrix weights, DenseMatrix right, DenseMatrix sum) {
        Parallel.blocks(
                right.stride() / Kernels.WIDTH,
                cost(right.rows(), right),
                (from, to) -> Hardware.KERNELS.scatterHeads(
                        this, weights, right, sum, from * Kernels.WIDTH, to * Kernels.WIDTH));
    }

    /** Adds {@code left[i] . right[j]} to the sum of each entry (i, j), over as many rows as {@code left} has. */
    public void addDots(DenseMatrix left, DenseMatrix right, float[] sums) {
        Parallel.blocks(left.rows(), cost(left.rows(), left), (from, to) -> {
            for (int i = from; i < to; i++) {
                for (int e = start(i); e < end(i); e++) {
                    sums[e] += left.dot(i, right, indices[e]);
                }
            }
        });
    }

    private long cost(int rows, DenseMatrix dense) {
        return (long) offsets[rows] * dense.stride();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sparsity that
                && columns == that.columns
                && Arrays.equals(offsets, that.offsets)
                && Arrays.equals(indices, that.indices);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(offsets) + Arrays.hashCode(indices);
    }
}

package dev.gnaw.math;

import dev.gnaw.math.kernel.Hardware;
import dev.gnaw.math.kernel.Kernels;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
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

    /** The column of each entry. The array is shared, and must not be written to. */
    public int[] indices() {
        return indices;
    }

    /** The same rows, with each entry in another column. Takes over the array. */
    public Sparsity withIndices(int[] others) {
        return new Sparsity(offsets, others, columns);
    }

    /** A copy of one row's columns. */
    public int[] columnsOf(int row) {
        return Arrays.copyOfRange(indices, start(row), end(row));
    }

    /** The columns in which any of the rows has an entry. */
    public BitSet columnsOf(BitSet rows) {
        BitSet found = new BitSet(columns);
        for (int i = rows.nextSetBit(0); i >= 0; i = rows.nextSetBit(i + 1)) {
            for (int e = start(i); e < end(i); e++) {
                found.set(indices[e]);
            }
        }
        return found;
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

    /** A range of rows as the kernels read it. The arrays are shared, and must not be written to. */
    public Kernels.Rows range(int from, int to) {
        return new Kernels.Rows(offsets, indices, from, to);
    }

    /** Covers the first rows in ranges, on several threads if work on this many columns for each entry is worth it. */
    public void forRanges(int rows, int width, Consumer<Kernels.Rows> work) {
        Parallel.blocks(rows, cost(rows, width), (from, to) -> work.accept(range(from, to)));
    }

    /** The first rows of the weighted matrix, times a dense one. */
    public DenseMatrix times(float[] weights, int rows, DenseMatrix right) {
        DenseMatrix product = new DenseMatrix(rows, right.columns());
        addTimes(weights, right, product);
        return product;
    }

    /** {@code sum += (weighted matrix) right}, over as many rows as the sum has. */
    public void addTimes(float[] weights, DenseMatrix right, DenseMatrix sum) {
        forRanges(
                sum.rows(),
                right.stride(),
                range -> Hardware.KERNELS.gather(range, weights, right.data(), sum.data(), right.stride()));
    }

    /** {@code sum += transpose(weighted matrix) right}, over as many rows as {@code right} has. */
    public void addTransposeTimes(float[] weights, DenseMatrix right, DenseMatrix sum) {
        int stride = right.stride();
        // Threads own columns, since any row of the sum may be hit from anywhere.
        int slice = 8 * Kernels.WIDTH;
        Parallel.blocks(
                (stride + slice - 1) / slice,
                cost(right.rows(), stride),
                (from, to) -> Hardware.KERNELS.scatter(
                        range(0, right.rows()),
                        weights,
                        right.data(),
                        sum.data(),
                        stride,
                        from * slice,
                        Math.min(stride, to * slice)));
    }

    /** Adds {@code left[i] . right[j]} to the sum of each entry (i, j), over as many rows as {@code left} has. */
    public void addDots(DenseMatrix left, DenseMatrix right, float[] sums) {
        forRanges(
                left.rows(),
                left.stride(),
                range -> Hardware.KERNELS.addDots(range, left.data(), right.data(), left.stride(), sums));
    }

    /** A row that is fetched from anywhere costs several times its multiply-adds. */
    private long cost(int rows, int width) {
        return 4L * offsets[rows] * width;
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

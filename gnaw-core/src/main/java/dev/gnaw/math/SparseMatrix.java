package dev.gnaw.math;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An immutable matrix in compressed rows, with ascending columns in each row and no stored zero. */
public final class SparseMatrix implements Matrix {
    private final Sparsity sparsity;
    private final float[] values;

    /** Takes over the values, one for each entry. */
    public SparseMatrix(Sparsity sparsity, float[] values) {
        if (values.length != sparsity.size()) {
            throw new IllegalArgumentException(values.length + " values for " + sparsity.size() + " entries");
        }
        this.sparsity = sparsity;
        this.values = values;
    }

    /** Asks for each row once, in order. */
    public static SparseMatrix ofRows(int rows, int columns, IntFunction<SparseVector> source) {
        int[] offsets = new int[rows + 1];
        IntArrayList indices = new IntArrayList();
        FloatArrayList values = new FloatArrayList();
        for (int i = 0; i < rows; i++) {
            SparseVector row = source.apply(i);
            indices.addElements(indices.size(), row.indices());
            values.addElements(values.size(), row.values());
            offsets[i + 1] = indices.size();
        }
        return new SparseMatrix(new Sparsity(offsets, indices.toIntArray(), columns), values.toFloatArray());
    }

    public static SparseMatrix identity(int size) {
        float[] ones = new float[size];
        Arrays.fill(ones, 1);
        return new SparseMatrix(new Sparsity(Selection.range(size + 1), Selection.range(size), size), ones);
    }

    public Sparsity sparsity() {
        return sparsity;
    }

    public float value(int entry) {
        return values[entry];
    }

    @Override
    public int rows() {
        return sparsity.rows();
    }

    @Override
    public int columns() {
        return sparsity.columns();
    }

    @Override
    public long storedCount() {
        return values.length;
    }

    @Override
    public SparseVector row(int row) {
        return new SparseVector(
                sparsity.columnsOf(row), Arrays.copyOfRange(values, sparsity.start(row), sparsity.end(row)));
    }

    @Override
    public SparseMatrix select(int[] rows) {
        return ofRows(rows.length, columns(), i -> row(rows[i]));
    }

    @Override
    public SparseMatrix append(List<SparseVector> rows) {
        return ofRows(rows() + rows.size(), columns(), i -> i < rows() ? row(i) : rows.get(i - rows()));
    }

    public SparseMatrix transpose() {
        int[] offsets = new int[columns() + 1];
        for (int e = 0; e < values.length; e++) {
            offsets[sparsity.column(e) + 1]++;
        }
        Arrays.parallelPrefix(offsets, Integer::sum);
        int[] next = offsets.clone();
        int[] indices = new int[values.length];
        float[] moved = new float[values.length];
        for (int i = 0; i < rows(); i++) {
            for (int e = sparsity.start(i); e < sparsity.end(i); e++) {
                int at = next[sparsity.column(e)]++;
                indices[at] = i;
                moved[at] = values[e];
            }
        }
        return new SparseMatrix(new Sparsity(offsets, indices, rows()), moved);
    }

    @Override
    public DenseMatrix toDense() {
        DenseMatrix dense = new DenseMatrix(rows(), columns());
        for (int i = 0; i < rows(); i++) {
            dense.setRow(i, row(i));
        }
        return dense;
    }

    @Override
    public DenseMatrix times(DenseMatrix right) {
        DenseMatrix.requireEqual(columns(), right.rows());
        return sparsity.times(values, rows(), right);
    }

    @Override
    public void addTransposeTimes(DenseMatrix right, DenseMatrix sum) {
        DenseMatrix.requireEqual(rows(), right.rows());
        sparsity.addTransposeTimes(values, right, sum);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SparseMatrix that
                && sparsity.equals(that.sparsity)
                && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return 31 * sparsity.hashCode() + Arrays.hashCode(values);
    }
}

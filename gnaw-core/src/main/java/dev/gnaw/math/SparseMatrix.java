package dev.gnaw.math;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An immutable matrix in compressed rows, with ascending columns in each row. */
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

    public static SparseMatrix ofOnes(Sparsity sparsity) {
        float[] ones = new float[sparsity.size()];
        Arrays.fill(ones, 1);
        return new SparseMatrix(sparsity, ones);
    }

    /** The entries whose values are not 0. */
    public static SparseMatrix withoutZeros(Sparsity entries, float[] values) {
        int[] offsets = new int[entries.rows() + 1];
        IntArrayList columns = new IntArrayList();
        FloatArrayList kept = new FloatArrayList();
        for (int i = 0; i < entries.rows(); i++) {
            for (int e = entries.start(i); e < entries.end(i); e++) {
                if (values[e] != 0) {
                    columns.add(entries.column(e));
                    kept.add(values[e]);
                }
            }
            offsets[i + 1] = kept.size();
        }
        return new SparseMatrix(new Sparsity(offsets, columns.toIntArray(), entries.columns()), kept.toFloatArray());
    }

    public static SparseMatrix identity(int size) {
        return ofOnes(new Sparsity(Selection.range(size + 1), Selection.range(size), size));
    }

    public Sparsity sparsity() {
        return sparsity;
    }

    /** The value of each entry. The array is shared, and must not be written to. */
    public float[] values() {
        return values;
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
        int[] offsets = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            offsets[i + 1] = Math.addExact(offsets[i], sparsity.length(rows[i]));
        }
        int[] indices = new int[offsets[rows.length]];
        float[] chosen = new float[indices.length];
        for (int i = 0; i < rows.length; i++) {
            int start = sparsity.start(rows[i]);
            System.arraycopy(sparsity.indices(), start, indices, offsets[i], offsets[i + 1] - offsets[i]);
            System.arraycopy(values, start, chosen, offsets[i], offsets[i + 1] - offsets[i]);
        }
        return new SparseMatrix(new Sparsity(offsets, indices, columns()), chosen);
    }

    @Override
    public SparseMatrix append(List<SparseVector> rows) {
        int[] offsets = new int[rows() + rows.size() + 1];
        for (int i = 0; i < offsets.length - 1; i++) {
            offsets[i + 1] = i < rows()
                    ? sparsity.end(i)
                    : Math.addExact(offsets[i], rows.get(i - rows()).size());
        }
        int[] indices = Arrays.copyOf(sparsity.indices(), offsets[offsets.length - 1]);
        float[] all = Arrays.copyOf(values, indices.length);
        for (int i = 0; i < rows.size(); i++) {
            SparseVector row = rows.get(i);
            System.arraycopy(row.indices(), 0, indices, offsets[rows() + i], row.size());
            System.arraycopy(row.values(), 0, all, offsets[rows() + i], row.size());
        }
        return new SparseMatrix(new Sparsity(offsets, indices, columns()), all);
    }

    @Override
    public double dot(int row, int otherRow) {
        double sum = 0;
        for (int a = sparsity.start(row), b = sparsity.start(otherRow);
                a < sparsity.end(row) && b < sparsity.end(otherRow); ) {
            int left = sparsity.column(a);
            int right = sparsity.column(b);
            if (left == right) {
                sum += (double) values[a] * values[b];
            }
            a += left <= right ? 1 : 0;
            b += right <= left ? 1 : 0;
        }
        return sum;
    }

    @Override
    public double[] columnSquares() {
        double[] squares = new double[columns()];
        for (int e = 0; e < values.length; e++) {
            squares[sparsity.column(e)] += (double) values[e] * values[e];
        }
        return squares;
    }

    public SparseMatrix transpose() {
        return transposeOf(sparsity, values, rows());
    }

    /** The transpose of the first rows of a weighted matrix, whose rows need not be sorted. */
    public static SparseMatrix transposeOf(Sparsity entries, float[] weights, int rows) {
        int[] offsets = new int[entries.columns() + 1];
        int[] indices = new int[entries.start(rows)];
        float[] moved = new float[indices.length];
        for (int e = 0; e < indices.length; e++) {
            offsets[entries.column(e) + 1]++;
        }
        for (int column = 0; column < entries.columns(); column++) {
            offsets[column + 1] += offsets[column];
        }
        int[] next = offsets.clone();
        for (int i = 0; i < rows; i++) {
            for (int e = entries.start(i); e < entries.end(i); e++) {
                int at = next[entries.column(e)]++;
                indices[at] = i;
                moved[at] = weights[e];
            }
        }
        return new SparseMatrix(new Sparsity(offsets, indices, rows), moved);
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

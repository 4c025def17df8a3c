package dev.gnaw.math;

import dev.gnaw.math.kernel.Hardware;
import dev.gnaw.math.kernel.Kernels;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The non-zero elements of a vector, by ascending index. The arrays are shared, and must not be written to. */
public record SparseVector(int[] indices, float[] values) {
    public static final SparseVector EMPTY = new SparseVector(new int[0], new float[0]);

    public SparseVector {
        if (indices.length != values.length) {
            throw new IllegalArgumentException(indices.length + " indices for " + values.length + " values");
        }
    }

    public static SparseVector of(float[] dense) {
        int size = 0;
        for (float value : dense) {
            size += value == 0 ? 0 : 1;
        }
        int[] indices = new int[size];
        float[] values = new float[size];
        for (int i = 0, at = 0; at < size; i++) {
            if (dense[i] != 0) {
                indices[at] = i;
                values[at++] = dense[i];
            }
        }
        return new SparseVector(indices, values);
    }

    public static SparseVector tabulate(int[] indices, IntToDoubleFunction value) {
        float[] values = new float[indices.length];
        for (int at = 0; at < values.length; at++) {
            values[at] = (float) value.applyAsDouble(indices[at]);
        }
        return new SparseVector(indices, values);
    }

    public int size() {
        return indices.length;
    }

    public int index(int at) {
        return indices[at];
    }

    public float value(int at) {
        return values[at];
    }

    public float[] toArray(int length) {
        float[] dense = new float[length];
        for (int at = 0; at < size(); at++) {
            dense[indices[at]] = values[at];
        }
        return dense;
    }

    public double dot(SparseVector other) {
        double sum = 0;
        for (int a = 0, b = 0; a < size() && b < other.size(); ) {
            if (indices[a] == other.indices[b]) {
                sum += (double) values[a++] * other.values[b++];
            } else if (indices[a] < other.indices[b]) {
                a++;
            } else {
                b++;
            }
        }
        return sum;
    }

    /** The dot product with a row of a matrix. */
    public double dot(DenseMatrix matrix, int row) {
        double sum = 0;
        for (int at = 0; at < size(); at++) {
            sum += (double) values[at] * matrix.get(row, indices[at]);
        }
        return sum;
    }

    public double norm() {
        return Math.sqrt(dot(this));
    }

    public double sum() {
        double sum = 0;
        for (float value : values) {
            sum += value;
        }
        return sum;
    }

    /** The product of this row with a matrix, as a matrix of one row. */
    public DenseMatrix times(DenseMatrix right) {
        DenseMatrix product = new DenseMatrix(1, right.columns());
        addTimes(right, product);
        return product;
    }

    /** Adds that product to the first row of the sum. */
    public void addTimes(DenseMatrix right, DenseMatrix sum) {
        Kernels.Rows row = new Kernels.Rows(new int[] {0, size()}, indices, 0, 1);
        Hardware.KERNELS.gather(row, values, right.data(), sum.data(), right.stride());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SparseVector that
                && Arrays.equals(indices, that.indices)
                && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(indices) + Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.toString(indices) + "=" + Arrays.toString(values);
    }
}

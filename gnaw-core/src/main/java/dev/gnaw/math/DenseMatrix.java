package dev.gnaw.math;

import dev.gnaw.InputException;
import dev.gnaw.math.kernel.Hardware;
import dev.gnaw.math.kernel.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A row-major matrix. Each row is padded with zeros to a whole number of vectors, which keeps the kernels free of
 * tails. It is the working memory of all computation, and so can be written to; one that belongs to a graph or a model
 * must only be read.
 */
public final class DenseMatrix implements Matrix {
    /** About the floats that one core's cache holds. */
    private static final int CACHED = 1 << 18;

    private final int rows;
    private final int columns;
    private final int stride;
    private final float[] data;

    @SuppressWarnings("UnusedVariable") // Writing it keeps the compiler from dropping the loads.
    private int prefetched;

    /** Gives the element at a row and a column. */
    @FunctionalInterface
    public interface Element {
        double at(int row, int column);
    }

    /** A matrix of zeros. */
    public DenseMatrix(int rows, int columns) {
        this(rows, columns, new float[length(rows, columns)]);
    }

    private DenseMatrix(int rows, int columns, float[] data) {
        this.rows = rows;
        this.columns = columns;
        this.stride = Kernels.padded(columns);
        this.data = data;
    }

    /** From row-major values, which it may take over. */
    public static DenseMatrix of(int rows, int columns, float... values) {
        requireEqual(Math.multiplyExact(rows, columns), values.length);
        return columns == Kernels.padded(columns)
                ? new DenseMatrix(rows, columns, values)
                : tabulate(rows, columns, (i, j) -> values[i * columns + j]);
    }

    /** One row of so many ones. */
    public static DenseMatrix ones(int count) {
        DenseMatrix ones = new DenseMatrix(1, count);
        Arrays.fill(ones.data, 0, count, 1);
        return ones;
    }

    /** Asks for each element once, row by row. */
    public static DenseMatrix tabulate(int rows, int columns, Element element) {
        DenseMatrix matrix = new DenseMatrix(rows, columns);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                matrix.set(i, j, (float) element.at(i, j));
            }
        }
        return matrix;
    }

    /** The memory that a matrix of this shape takes. */
    public static long bytes(long rows, int columns) {
        return Float.BYTES * rows * Kernels.padded(columns);
    }

    private static int length(int rows, int columns) {
        long length = (long) rows * Kernels.padded(columns);
        if (length > Integer.MAX_VALUE - 8) {
            throw new InputException(
                    "a dense matrix of " + rows + " x " + columns + " is past the limit of 2^31 numbers");
        }
        return (int) length;
    }

    static void requireEqual(int expected, int actual) {
        if (expected != actual) {
            throw new IllegalArgumentException("mismatched sizes: " + expected + " and " + actual);
        }
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int columns() {
        return columns;
    }

    @Override
    public long storedCount() {
        return (long) rows * columns;
    }

    /** The distance in {@link #data()} from one row to the next. */
    public int stride() {
        return stride;
    }

    /** The storage itself. The padding must stay zero. */
    public float[] data() {
        return data;
    }

    public float get(int row, int column) {
        return data[row * stride + column];
    }

    public void set(int row, int column, float value) {
        data[row * stride + column] = value;
    }

    public void add(int row, int column, float value) {
        data[row * stride + column] += value;
    }

    /** The values in row-major order, without padding. */
    public float[] toArray() {
        float[] values = new float[rows * columns];
        for (int i = 0; i < rows; i++) {
            System.arraycopy(data, i * stride, values, i * columns, columns);
        }
        return values;
    }

    /** The column of a row's largest element; the first, if several are equal. */
    public int argMax(int row) {
        return argMaxExcept(row, -1);
    }

    /** The same among all columns but one. */
    public int argMaxExcept(int row, int excluded) {
        float top = maxExcept(row, excluded);
        for (int j = 0; j < columns; j++) {
            if (get(row, j) == top && j != excluded) {
                return j;
            }
        }
        // Only a row that holds NaN has no largest element.
        return excluded == 0 ? 1 : 0;
    }

    /** A row's largest element outside one column, which may be -1. */
    public float maxExcept(int row, int excluded) {
        return Hardware.KERNELS.largest(data, row * stride, columns, excluded);
    }

    public DenseMatrix map(DoubleUnaryOperator function) {
        return tabulate(rows, columns, (i, j) -> function.applyAsDouble(get(i, j)));
    }

    /** A copy of one row, widened. */
    public double[] values(int row) {
        double[] values = new double[columns];
        for (int j = 0; j < columns; j++) {
            values[j] = get(row, j);
        }
        return values;
    }

    @Override
    public SparseVector row(int row) {
        return SparseVector.of(Arrays.copyOfRange(data, row * stride, row * stride + columns));
    }

    public void setRow(int row, SparseVector values) {
        clearRow(row);
        for (int at = 0; at < values.size(); at++) {
            set(row, values.index(at), values.value(at));
        }
    }

    public void setRow(int row, DenseMatrix source, int sourceRow) {
        System.arraycopy(source.data, sourceRow * stride, data, row * stride, stride);
    }

    public void clearRow(int row) {
        Arrays.fill(data, row * stride, (row + 1) * stride, 0);
    }

    /**
     * Brings the first so many of these rows into the cache, if the matrix is too large to stay there. Loads that do
     * not wait for each other overlap their misses, and Java has no prefetch instruction.
     */
    public void prefetch(int[] chosen, int count) {
        if (data.length < CACHED) {
            return;
        }
        int bits = 0;
        for (int line = 0; line <= stride; line += Kernels.WIDTH) {
            // Rows are not aligned with cache lines, so the last element may lie in one more.
            int column = Math.min(line, stride - 1);
            for (int at = 0; at < count; at++) {
                bits |= Float.floatToRawIntBits(data[chosen[at] * stride + column]);
            }
        }
        prefetched = bits;
    }

    /** {@code this[row] += scale source[sourceRow]}. */
    public void addRow(int row, float scale, DenseMatrix source, int sourceRow) {
        Hardware.KERNELS.addScaled(scale, source.data, sourceRow * stride, data, row * stride, stride);
    }

    /** {@code this[row] += a[aRow] b[bRow]}, element by element. */
    public void addRow(int row, DenseMatrix a, int aRow, DenseMatrix b, int bRow) {
        Hardware.KERNELS.addProduct(a.data, aRow * stride, b.data, bRow * stride, data, row * stride, stride);
    }

    /** {@code this += a b}, element by element. */
    public void addProduct(DenseMatrix a, DenseMatrix b) {
        Hardware.KERNELS.addProduct(a.data, 0, b.data, 0, data, 0, data.length);
    }

    /** {@code this *= other}, element by element. */
    public void multiply(DenseMatrix other) {
        Hardware.KERNELS.scaleEach(other.data, 0, data, 0, data.length);
    }

    /** Replaces each x of a row by {@code exp(min(x, ceiling))}. */
    public void exponentiateRow(int row, float ceiling) {
        Hardware.KERNELS.exponentiate(data, row * stride, stride, ceiling);
        Arrays.fill(data, row * stride + columns, (row + 1) * stride, 0);
    }

    public void clear() {
        Arrays.fill(data, 0);
    }

    /** {@code this[row] += left[row] right}. */
    public void addRowProduct(int row, DenseMatrix left, DenseMatrix right) {
        Hardware.KERNELS.multiply(
                new Kernels.Panel(left.data, left.stride, false, 0, left.columns),
                right.data,
                data,
                stride,
                row,
                row + 1);
    }

    @Override
    public double dot(int row, int otherRow) {
        return dot(row, this, otherRow);
    }

    /** The dot product of one of these rows with a row of another matrix. */
    public float dot(int row, DenseMatrix other, int otherRow) {
        return Hardware.KERNELS.dot(data, row * stride, other.data, otherRow * stride, stride);
    }

    @Override
    public double[] columnSquares() {
        double[] squares = new double[columns];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                squares[j] += (double) get(i, j) * get(i, j);
            }
        }
        return squares;
    }

    /** {@code this += scale other}, over the rows that both have. */
    public void add(float scale, DenseMatrix other) {
        requireEqual(columns, other.columns);
        Parallel.blocks(
                Math.min(rows, other.rows),
                passCost(),
                (from, to) -> Hardware.KERNELS.addScaled(
                        scale, other.data, from * stride, data, from * stride, (to - from) * stride));
    }

    /** Multiplies by the leak wherever the gate is not positive. */
    public void gate(DenseMatrix gate, float leak) {
        gate(gate, leak, this);
    }

    /** A copy that is multiplied by the leak wherever it is not positive. */
    public DenseMatrix leakyRelu(float leak) {
        DenseMatrix result = new DenseMatrix(rows, columns);
        gate(this, leak, result);
        return result;
    }

    private void gate(DenseMatrix gate, float leak, DenseMatrix result) {
        if (rows == 1) {
            Hardware.KERNELS.gate(gate.data, leak, data, result.data, 0, stride);
        } else {
            inBlocks((from, to) ->
                    Hardware.KERNELS.gate(gate.data, leak, data, result.data, from * stride, to * stride));
        }
    }

    /** Adds the other's first row to every row. */
    public void addToRows(DenseMatrix row) {
        inBlocks((from, to) -> Hardware.KERNELS.addToRows(row.data, data, stride, from, to));
    }

    /** Covers the rows in blocks, on several threads if a pass over them is worth it. */
    public void inBlocks(Parallel.Block work) {
        Parallel.blocks(rows, passCost(), work);
    }

    /** A pass over memory takes as long as several multiply-adds for each element. */
    private long passCost() {
        return 8L * data.length;
    }

    public void scale(float factor) {
        Hardware.KERNELS.scale(factor, data, 0, data.length);
    }

    public void scaleRow(int row, float factor) {
        Hardware.KERNELS.scale(factor, data, row * stride, stride);
    }

    public DenseMatrix copy() {
        return resized(rows);
    }

    /** A copy that is cut short, or extended with rows of zeros. */
    public DenseMatrix resized(int rowCount) {
        return new DenseMatrix(rowCount, columns, Arrays.copyOf(data, length(rowCount, columns)));
    }

    @Override
    public DenseMatrix select(int[] chosen) {
        DenseMatrix result = new DenseMatrix(chosen.length, columns);
        for (int i = 0; i < chosen.length; i++) {
            result.setRow(i, this, chosen[i]);
        }
        return result;
    }

    @Override
    public DenseMatrix append(List<SparseVector> more) {
        DenseMatrix result = resized(rows + more.size());
        for (int i = 0; i < more.size(); i++) {
            result.setRow(rows + i, more.get(i));
        }
        return result;
    }

    public DenseMatrix transpose() {
        DenseMatrix result = new DenseMatrix(columns, rows);
        // A band of rows at a time, so that whole cache lines are written.
        for (int band = 0; band < rows; band += Kernels.WIDTH) {
            for (int j = 0; j < columns; j++) {
                for (int i = band; i < Math.min(rows, band + Kernels.WIDTH); i++) {
                    result.set(j, i, get(i, j));
                }
            }
        }
        return result;
    }

    @Override
    public DenseMatrix toDense() {
        return this;
    }

    @Override
    public DenseMatrix times(DenseMatrix right) {
        DenseMatrix product = new DenseMatrix(rows, right.columns);
        addTimes(right, product);
        return product;
    }

    /** {@code sum += this right}. */
    public void addTimes(DenseMatrix right, DenseMatrix sum) {
        DenseProducts.add(this, right, sum);
    }

    @Override
    public void addTransposeTimes(DenseMatrix right, DenseMatrix sum) {
        requireEqual(rows, right.rows);
        DenseProducts.addTransposed(this, right, sum);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DenseMatrix that
                && rows == that.rows
                && columns == that.columns
                && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
        return 31 * columns + Arrays.hashCode(data);
    }
}

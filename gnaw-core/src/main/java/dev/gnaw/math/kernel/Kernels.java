package dev.gnaw.math.kernel;

/**
 * The inner loops. Every length and stride is a multiple of {@link #WIDTH}, so no loop has a tail. Both
 * implementations add in the same order, and give the same bits.
 */
@SuppressWarnings("ArrayRecordComponent")
public interface Kernels {
    int WIDTH = 16;

    /** A left factor between two depths k: element (i, k) is row i of the data, or row k if it is transposed. */
    record Panel(float[] data, int stride, boolean transposed, int fromDepth, int toDepth) {
        int rowStep() {
            return transposed ? 1 : stride;
        }

        int depthStep() {
            return transposed ? stride : 1;
        }
    }

    /** A range of compressed rows. Row i owns the entries from {@code offsets[i]} up to {@code offsets[i + 1]}. */
    record Rows(int[] offsets, int[] columns, int from, int to) {
        /** The most entries that any of the rows has. */
        public int longest() {
            int longest = 0;
            for (int i = from; i < to; i++) {
                longest = Math.max(longest, offsets[i + 1] - offsets[i]);
            }
            return longest;
        }
    }

    /** The least stride that holds so many columns. */
    static int padded(int columns) {
        return (columns + WIDTH - 1) / WIDTH * WIDTH;
    }

    /** {@code c[i] += sum over k of a(i, k) b[k]}, for a range of rows i. If a is transposed, they start at a multiple of {@link #WIDTH}. */
    void multiply(Panel a, float[] b, float[] c, int stride, int fromRow, int toRow);

    /** {@code out[i] += weight(i, j) in[j]} for each entry. */
    void gather(Rows rows, float[] weights, float[] in, float[] out, int stride);

    /** {@code out[j] += weight(i, j) in[i]} for each entry, in a range of dense columns. */
    void scatter(Rows rows, float[] weights, float[] in, float[] out, int stride, int from, int to);

    /** {@code sums(i, j) += left[i] . right[j]} for each entry. */
    void addDots(Rows rows, float[] left, float[] right, int stride, float[] sums);

    /** {@code sums(i, j) += |left[i] - right[j]|^2} for each entry. */
    void addSquaredDistances(Rows rows, float[] left, float[] right, int stride, float[] sums);

    /**
     * In each dense column, the weighted median of each row's {@code in[j]}: the least value at or below which half of
     * the weight lies. A row must have entries, whose weights sum to 1.
     *
     * @param holders gets the j of each median, which is the row's last if several have that value
     */
    void medians(Rows rows, float[] weights, float[] in, int stride, float[] medians, int[] holders);

    /** {@code out[i] = sum over j of attention(i, j) messages[j]}. */
    void attend(Rows rows, AttentionInputs inputs, float[] out);

    /** Adds to the gradient of each of the inputs, given the output of {@link #attend} and its gradient. */
    void attendBackward(Rows rows, AttentionInputs inputs, float[] out, float[] gradient, AttentionInputs.Sums sums);

    void scale(float factor, float[] x, int at, int length);

    /** Multiplies by the factor where a bit is set, and by 0 elsewhere. Each mask has {@link #WIDTH} bits. */
    void scaleOrClear(int[] masks, float factor, float[] x, int at);

    /** {@code y *= x}, element by element. */
    void scaleEach(float[] x, int xAt, float[] y, int yAt, int length);

    /** {@code y += scale x}. */
    void addScaled(float scale, float[] x, int xAt, float[] y, int yAt, int length);

    /** Adds a row to each of a range of rows. */
    default void addToRows(float[] row, float[] y, int stride, int fromRow, int toRow) {
        for (int i = fromRow; i < toRow; i++) {
            addScaled(1, row, 0, y, i * stride, stride);
        }
    }

    float dot(float[] x, int xAt, float[] y, int yAt, int length);

    /** Returns the largest of so many elements of a padded row, leaving out the one at a place, which may be -1. */
    float largest(float[] x, int at, int count, int excluded);

    /** {@code z += x y}, element by element. */
    void addProduct(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int length);

    /** {@code x = exp(min(x, ceiling))}. */
    void exponentiate(float[] x, int at, int length, float ceiling);

    /** {@code y = x} wherever the gate is positive, and {@code leak x} elsewhere. Any of the arrays may be the same. */
    void gate(float[] gate, float leak, float[] x, float[] y, int from, int to);
}

package dev.gnaw.math;

/**
 * The inner loops. Every length and stride is a multiple of {@link #WIDTH}, so no loop has a tail. Both
 * implementations add in the same order, and give the same bits.
 */
interface Kernels {
    int WIDTH = 16;

    /** A block of a left factor: element (i, k) is {@code data[i * rowStep + k * depthStep]}. */
    record Panel(float[] data, int rowStep, int depthStep, int fromDepth, int toDepth) {}

    /** {@code c[i] += sum over k of a(i, k) b[k]}, for a range of rows i. */
    void multiply(Panel a, float[] b, float[] c, int stride, int fromRow, int toRow);

    /** {@code out[i] += weight(i, j) in[j]} over the entries of a range of rows i. */
    void gather(Sparsity entries, float[] weights, float[] in, float[] out, int stride, int fromRow, int toRow);

    /** {@code out[j] += weight(i, j) in[i]} over the entries of the first rows, in a range of dense columns. */
    void scatter(Sparsity entries, float[] weights, int rows, float[] in, float[] out, int stride, int from, int to);

    /** As {@link #gather}, where the columns fall into equal heads, and an entry has a row with a weight for each. */
    void gatherHeads(Sparsity entries, DenseMatrix weights, DenseMatrix in, DenseMatrix out, int fromRow, int toRow);

    /** As {@link #scatter}, with a weight for each entry and head. */
    void scatterHeads(Sparsity entries, DenseMatrix weights, DenseMatrix in, DenseMatrix out, int from, int to);

    /** The head that a dense column belongs to. Padding counts to the last. */
    static int headOf(int column, DenseMatrix weights, DenseMatrix in) {
        return Math.min(column, in.columns() - 1) / (in.columns() / weights.columns());
    }

    void scale(float factor, float[] x, int at, int length);

    /** {@code y *= x}, element by element. */
    void scaleEach(float[] x, int xAt, float[] y, int yAt, int length);

    /** {@code y += scale x}. */
    void addScaled(float scale, float[] x, int xAt, float[] y, int yAt, int length);

    float dot(float[] x, int xAt, float[] y, int yAt, int length);

    /** {@code z += x y}, element by element. */
    void addProduct(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int length);

    /** {@code y = max(x, y)}. */
    void raise(float[] x, int xAt, float[] y, int yAt, int length);

    /** {@code x = exp(min(x, ceiling))}. */
    void exponentiate(float[] x, float ceiling);

    /** {@code x *= leak} wherever the gate is not positive. With x as its own gate this is a leaky ReLU. */
    void gate(float[] gate, float leak, float[] x, int from, int to);
}

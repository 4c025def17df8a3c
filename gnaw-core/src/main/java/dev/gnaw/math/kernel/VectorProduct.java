package dev.gnaw.math.kernel;

import static dev.gnaw.math.kernel.VectorKernels.LANES;
import static dev.gnaw.math.kernel.VectorKernels.SPECIES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.gnaw.math.kernel.Kernels.Panel;
import jdk.incubator.vector.FloatVector;

/**
 * The dense product for {@link VectorKernels}, in tiles of four rows by two vectors. Their sums fit in AVX2's sixteen
 * registers, and every index in a tile's loop has a constant step, so the JIT drops the bounds checks.
 */
final class VectorProduct {
    private static final int STRIP = 2 * LANES;

    /** A strip of the right factor this deep stays in the first cache, and a block of the left one in the second. */
    private static final int DEPTH_BLOCK = 128;

    private static final int ROW_BLOCK = 256;

    /** The floats from which a left factor is taken to come from memory. */
    private static final int BEYOND_CACHE = 1 << 18;

    private VectorProduct() {}

    static void multiply(Panel a, float[] b, float[] c, int stride, int fromRow, int toRow) {
        int tiled = toRow - (toRow - fromRow) % 8;
        if (tiled > fromRow) {
            multiplyBlocks(a, b, c, stride, fromRow, tiled);
        }
        for (int i = tiled; i < toRow; i++) {
            int j = 0;
            for (; j + 4 * LANES <= stride; j += 4 * LANES) {
                oneByFour(a, i, b, c, j, stride);
            }
            if (j + 3 * LANES == stride) {
                oneByThree(a, i, b, c, j, stride);
            } else if (j + 2 * LANES == stride) {
                oneByTwo(a, i, b, c, j, stride);
            } else if (j < stride) {
                oneByOne(a, i, b, c, j, stride);
            }
        }
    }

    private static void multiplyBlocks(Panel a, float[] b, float[] c, int stride, int fromRow, int toRow) {
        int deepest = Math.min(DEPTH_BLOCK, a.toDepth() - a.fromDepth());
        // A narrow product waits for memory, and does best to use each small block while it is in the first cache.
        int tallest = Math.min(toRow - fromRow, a.transposed() || stride > STRIP ? ROW_BLOCK : ROW_BLOCK / 8);
        boolean copies = a.transposed() || (stride <= STRIP && a.data().length > BEYOND_CACHE);
        int step = copies ? Kernels.padded(deepest) : a.stride();
        float[] block = copies ? new float[step * Kernels.padded(tallest)] : a.data();
        float[] strip = stride == STRIP ? b : new float[deepest * STRIP];
        // A right factor of one vector and one depth block is the same for all rows.
        boolean packed = false;
        for (int first = fromRow; first < toRow; first += tallest) {
            int rows = Math.min(tallest, toRow - first);
            for (int k = a.fromDepth(); k < a.toDepth(); k += DEPTH_BLOCK) {
                int depth = Math.min(DEPTH_BLOCK, a.toDepth() - k);
                if (a.transposed()) {
                    packBands(a.data(), k * a.stride() + first, a.stride(), depth, rows, block);
                } else if (copies) {
                    packRows(a.data(), first * a.stride() + k, a.stride(), depth, rows, block, step);
                }
                int aAt = copies ? 0 : first * step + k;
                int j = 0;
                for (; j + STRIP <= stride; j += STRIP) {
                    if (stride > STRIP) {
                        packStrip(b, k * stride + j, stride, depth, strip);
                    }
                    int bAt = stride > STRIP ? 0 : k * stride;
                    for (int i = 0; i < rows; i += 4) {
                        int at = (first + i) * stride + j;
                        if (a.transposed()) {
                            tileOfBand(block, inBands(i, depth), depth, strip, bAt, c, at, stride);
                        } else {
                            tileOfRows(block, aAt + i * step, step, depth, strip, bAt, c, at, stride);
                        }
                    }
                }
                if (j < stride) {
                    if (!packed) {
                        packVector(b, k * stride + j, stride, depth, strip);
                    }
                    packed = stride == LANES && depth == a.toDepth() - a.fromDepth();
                    for (int i = 0; i < rows; i += a.transposed() ? 4 : 8) {
                        int at = (first + i) * stride + j;
                        if (a.transposed()) {
                            narrowOfBand(block, inBands(i, depth), depth, strip, c, at, stride);
                        } else {
                            narrowOfRows(block, aAt + i * step, step, depth, strip, c, at, stride);
                        }
                    }
                }
            }
        }
    }

    /** A tile reads four rows by turns, which the processor does not fetch ahead for as it does for a copy. */
    private static void packRows(float[] a, int at, int stride, int depth, int rows, float[] block, int step) {
        if (step == stride) {
            System.arraycopy(a, at, block, 0, (rows - 1) * stride + depth);
            return;
        }
        for (int i = 0; i < rows; i++) {
            System.arraycopy(a, at + i * stride, block, i * step, depth);
        }
    }

    /** Rows that lie a power of two apart fight over a few cache sets; side by side they do not. */
    private static void packStrip(float[] b, int at, int stride, int depth, float[] strip) {
        for (int k = 0; k < depth; k++) {
            fromArray(SPECIES, b, at + k * stride).intoArray(strip, k * STRIP);
            fromArray(SPECIES, b, at + k * stride + LANES).intoArray(strip, k * STRIP + LANES);
        }
    }

    private static void packVector(float[] b, int at, int stride, int depth, float[] strip) {
        for (int k = 0; k < depth; k++) {
            fromArray(SPECIES, b, at + k * stride).intoArray(strip, k * LANES);
        }
    }

    /** Where a column starts, once {@link #packBands packed}. */
    private static int inBands(int column, int depth) {
        return column / Kernels.WIDTH * Kernels.WIDTH * depth + column % Kernels.WIDTH;
    }

    /** Copies columns into bands of {@link Kernels#WIDTH}, one after the other. */
    private static void packBands(float[] a, int at, int stride, int depth, int columns, float[] bands) {
        for (int k = 0; k < depth; k++) {
            for (int band = 0; band < columns; band += Kernels.WIDTH) {
                for (int lane = 0; lane < Kernels.WIDTH; lane += LANES) {
                    fromArray(SPECIES, a, at + k * stride + band + lane)
                            .intoArray(bands, band * depth + k * Kernels.WIDTH + lane);
                }
            }
        }
    }

    /** Element (i, k) of the left factor is {@code a[aAt + i * step + k]}. */
    private static void tileOfRows(
            float[] a, int aAt, int step, int depth, float[] b, int bAt, float[] c, int at, int stride) {
        FloatVector c00 = fromArray(SPECIES, c, at);
        FloatVector c01 = fromArray(SPECIES, c, at + LANES);
        FloatVector c10 = fromArray(SPECIES, c, at + stride);
        FloatVector c11 = fromArray(SPECIES, c, at + stride + LANES);
        FloatVector c20 = fromArray(SPECIES, c, at + 2 * stride);
        FloatVector c21 = fromArray(SPECIES, c, at + 2 * stride + LANES);
        FloatVector c30 = fromArray(SPECIES, c, at + 3 * stride);
        FloatVector c31 = fromArray(SPECIES, c, at + 3 * stride + LANES);
        for (int k = 0; k < depth; k++) {
            FloatVector b0 = fromArray(SPECIES, b, bAt + k * STRIP);
            FloatVector b1 = fromArray(SPECIES, b, bAt + k * STRIP + LANES);
            FloatVector a0 = broadcast(SPECIES, a[aAt + k]);
            c00 = a0.fma(b0, c00);
            c01 = a0.fma(b1, c01);
            FloatVector a1 = broadcast(SPECIES, a[aAt + step + k]);
            c10 = a1.fma(b0, c10);
            c11 = a1.fma(b1, c11);
            FloatVector a2 = broadcast(SPECIES, a[aAt + 2 * step + k]);
            c20 = a2.fma(b0, c20);
            c21 = a2.fma(b1, c21);
            FloatVector a3 = broadcast(SPECIES, a[aAt + 3 * step + k]);
            c30 = a3.fma(b0, c30);
            c31 = a3.fma(b1, c31);
        }
        c00.intoArray(c, at);
        c01.intoArray(c, at + LANES);
        c10.intoArray(c, at + stride);
        c11.intoArray(c, at + stride + LANES);
        c20.intoArray(c, at + 2 * stride);
        c21.intoArray(c, at + 2 * stride + LANES);
        c30.intoArray(c, at + 3 * stride);
        c31.intoArray(c, at + 3 * stride + LANES);
    }

    /** Element (i, k) of the left factor is {@code a[aAt + k * WIDTH + i]}. */
    private static void tileOfBand(float[] a, int aAt, int depth, float[] b, int bAt, float[] c, int at, int stride) {
        FloatVector c00 = fromArray(SPECIES, c, at);
        FloatVector c01 = fromArray(SPECIES, c, at + LANES);
        FloatVector c10 = fromArray(SPECIES, c, at + stride);
        FloatVector c11 = fromArray(SPECIES, c, at + stride + LANES);
        FloatVector c20 = fromArray(SPECIES, c, at + 2 * stride);
        FloatVector c21 = fromArray(SPECIES, c, at + 2 * stride + LANES);
        FloatVector c30 = fromArray(SPECIES, c, at + 3 * stride);
        FloatVector c31 = fromArray(SPECIES, c, at + 3 * stride + LANES);
        for (int k = 0; k < depth; k++) {
            FloatVector b0 = fromArray(SPECIES, b, bAt + k * STRIP);
            FloatVector b1 = fromArray(SPECIES, b, bAt + k * STRIP + LANES);
            FloatVector a0 = broadcast(SPECIES, a[aAt + k * Kernels.WIDTH]);
            c00 = a0.fma(b0, c00);
            c01 = a0.fma(b1, c01);
            FloatVector a1 = broadcast(SPECIES, a[aAt + k * Kernels.WIDTH + 1]);
            c10 = a1.fma(b0, c10);
            c11 = a1.fma(b1, c11);
            FloatVector a2 = broadcast(SPECIES, a[aAt + k * Kernels.WIDTH + 2]);
            c20 = a2.fma(b0, c20);
            c21 = a2.fma(b1, c21);
            FloatVector a3 = broadcast(SPECIES, a[aAt + k * Kernels.WIDTH + 3]);
            c30 = a3.fma(b0, c30);
            c31 = a3.fma(b1, c31);
        }
        c00.intoArray(c, at);
        c01.intoArray(c, at + LANES);
        c10.intoArray(c, at + stride);
        c11.intoArray(c, at + stride + LANES);
        c20.intoArray(c, at + 2 * stride);
        c21.intoArray(c, at + 2 * stride + LANES);
        c30.intoArray(c, at + 3 * stride);
        c31.intoArray(c, at + 3 * stride + LANES);
    }

    /**
     * A tile for the last vector, where a vector is as wide as the padding and a row has an odd number of them. Eight
     * rows run nearly twice as fast as four.
     */
    private static void narrowOfRows(
            float[] a, int aAt, int step, int depth, float[] b, float[] c, int at, int stride) {
        FloatVector c0 = fromArray(SPECIES, c, at);
        FloatVector c1 = fromArray(SPECIES, c, at + stride);
        FloatVector c2 = fromArray(SPECIES, c, at + 2 * stride);
        FloatVector c3 = fromArray(SPECIES, c, at + 3 * stride);
        FloatVector c4 = fromArray(SPECIES, c, at + 4 * stride);
        FloatVector c5 = fromArray(SPECIES, c, at + 5 * stride);
        FloatVector c6 = fromArray(SPECIES, c, at + 6 * stride);
        FloatVector c7 = fromArray(SPECIES, c, at + 7 * stride);
        for (int k = 0; k < depth; k++) {
            FloatVector right = fromArray(SPECIES, b, k * LANES);
            c0 = broadcast(SPECIES, a[aAt + k]).fma(right, c0);
            c1 = broadcast(SPECIES, a[aAt + step + k]).fma(right, c1);
            c2 = broadcast(SPECIES, a[aAt + 2 * step + k]).fma(right, c2);
            c3 = broadcast(SPECIES, a[aAt + 3 * step + k]).fma(right, c3);
            c4 = broadcast(SPECIES, a[aAt + 4 * step + k]).fma(right, c4);
            c5 = broadcast(SPECIES, a[aAt + 5 * step + k]).fma(right, c5);
            c6 = broadcast(SPECIES, a[aAt + 6 * step + k]).fma(right, c6);
            c7 = broadcast(SPECIES, a[aAt + 7 * step + k]).fma(right, c7);
        }
        c0.intoArray(c, at);
        c1.intoArray(c, at + stride);
        c2.intoArray(c, at + 2 * stride);
        c3.intoArray(c, at + 3 * stride);
        c4.intoArray(c, at + 4 * stride);
        c5.intoArray(c, at + 5 * stride);
        c6.intoArray(c, at + 6 * stride);
        c7.intoArray(c, at + 7 * stride);
    }

    private static void narrowOfBand(float[] a, int aAt, int depth, float[] b, float[] c, int at, int stride) {
        FloatVector c0 = fromArray(SPECIES, c, at);
        FloatVector c1 = fromArray(SPECIES, c, at + stride);
        FloatVector c2 = fromArray(SPECIES, c, at + 2 * stride);
        FloatVector c3 = fromArray(SPECIES, c, at + 3 * stride);
        for (int k = 0; k < depth; k++) {
            FloatVector right = fromArray(SPECIES, b, k * LANES);
            c0 = broadcast(SPECIES, a[aAt + k * Kernels.WIDTH]).fma(right, c0);
            c1 = broadcast(SPECIES, a[aAt + k * Kernels.WIDTH + 1]).fma(right, c1);
            c2 = broadcast(SPECIES, a[aAt + k * Kernels.WIDTH + 2]).fma(right, c2);
            c3 = broadcast(SPECIES, a[aAt + k * Kernels.WIDTH + 3]).fma(right, c3);
        }
        c0.intoArray(c, at);
        c1.intoArray(c, at + stride);
        c2.intoArray(c, at + 2 * stride);
        c3.intoArray(c, at + 3 * stride);
    }

    /** Each sum waits for its last step, so a single row keeps several going. */
    private static void oneByFour(Panel a, int i, float[] b, float[] c, int j, int stride) {
        float[] left = a.data();
        int first = i * a.rowStep();
        int step = a.depthStep();
        int at = i * stride + j;
        FloatVector c0 = fromArray(SPECIES, c, at);
        FloatVector c1 = fromArray(SPECIES, c, at + LANES);
        FloatVector c2 = fromArray(SPECIES, c, at + 2 * LANES);
        FloatVector c3 = fromArray(SPECIES, c, at + 3 * LANES);
        for (int k = a.fromDepth(); k < a.toDepth(); k++) {
            FloatVector factor = broadcast(SPECIES, left[first + k * step]);
            c0 = factor.fma(fromArray(SPECIES, b, k * stride + j), c0);
            c1 = factor.fma(fromArray(SPECIES, b, k * stride + j + LANES), c1);
            c2 = factor.fma(fromArray(SPECIES, b, k * stride + j + 2 * LANES), c2);
            c3 = factor.fma(fromArray(SPECIES, b, k * stride + j + 3 * LANES), c3);
        }
        c0.intoArray(c, at);
        c1.intoArray(c, at + LANES);
        c2.intoArray(c, at + 2 * LANES);
        c3.intoArray(c, at + 3 * LANES);
    }

    private static void oneByThree(Panel a, int i, float[] b, float[] c, int j, int stride) {
        float[] left = a.data();
        int first = i * a.rowStep();
        int step = a.depthStep();
        int at = i * stride + j;
        FloatVector c0 = fromArray(SPECIES, c, at);
        FloatVector c1 = fromArray(SPECIES, c, at + LANES);
        FloatVector c2 = fromArray(SPECIES, c, at + 2 * LANES);
        for (int k = a.fromDepth(); k < a.toDepth(); k++) {
            FloatVector factor = broadcast(SPECIES, left[first + k * step]);
            c0 = factor.fma(fromArray(SPECIES, b, k * stride + j), c0);
            c1 = factor.fma(fromArray(SPECIES, b, k * stride + j + LANES), c1);
            c2 = factor.fma(fromArray(SPECIES, b, k * stride + j + 2 * LANES), c2);
        }
        c0.intoArray(c, at);
        c1.intoArray(c, at + LANES);
        c2.intoArray(c, at + 2 * LANES);
    }

    private static void oneByTwo(Panel a, int i, float[] b, float[] c, int j, int stride) {
        float[] left = a.data();
        int first = i * a.rowStep();
        int step = a.depthStep();
        int at = i * stride + j;
        FloatVector c0 = fromArray(SPECIES, c, at);
        FloatVector c1 = fromArray(SPECIES, c, at + LANES);
        for (int k = a.fromDepth(); k < a.toDepth(); k++) {
            FloatVector factor = broadcast(SPECIES, left[first + k * step]);
            c0 = factor.fma(fromArray(SPECIES, b, k * stride + j), c0);
            c1 = factor.fma(fromArray(SPECIES, b, k * stride + j + LANES), c1);
        }
        c0.intoArray(c, at);
        c1.intoArray(c, at + LANES);
    }

    private static void oneByOne(Panel a, int i, float[] b, float[] c, int j, int stride) {
        FloatVector sum = fromArray(SPECIES, c, i * stride + j);
        for (int k = a.fromDepth(); k < a.toDepth(); k++) {
            sum = broadcast(SPECIES, a.data()[i * a.rowStep() + k * a.depthStep()])
                    .fma(fromArray(SPECIES, b, k * stride + j), sum);
        }
        sum.intoArray(c, i * stride + j);
    }
}

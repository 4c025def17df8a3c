package dev.gnaw.math;

import static dev.gnaw.math.VectorKernels.LANES;
import static dev.gnaw.math.VectorKernels.SPECIES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.gnaw.math.Kernels.Panel;
import jdk.incubator.vector.FloatVector;

/** The dense product for {@link VectorKernels}, in tiles of rows by vectors whose sums stay in registers. */
final class VectorProduct {
    private static final int STRIP = 4 * LANES;

    /** The rows from which it pays to copy a strip of the right factor. */
    private static final int WORTH_PACKING = 32;

    private VectorProduct() {}

    static void multiply(Panel a, float[] b, float[] c, int stride, int fromRow, int toRow) {
        int tiled = toRow - (toRow - fromRow) % 4;
        int first = a.fromDepth() * stride;
        int j = 0;
        for (; tiled > fromRow && j + STRIP <= stride; j += STRIP) {
            // Rows that lie a power of two apart fight over a few cache sets; side by side they do not.
            boolean packs = stride > STRIP && tiled - fromRow >= WORTH_PACKING;
            float[] strip = packs ? pack(b, first + j, stride, a.toDepth() - a.fromDepth()) : b;
            for (int i = fromRow; i < tiled; i += 4) {
                fourByFour(a, i, strip, packs ? 0 : first + j, packs ? STRIP : stride, c, i * stride + j, stride);
            }
        }
        for (int i = fromRow; i < tiled; i += 4) {
            for (int rest = j; rest < stride; rest += LANES) {
                fourByOne(a, i, b, first + rest, stride, c, i * stride + rest, stride);
            }
        }
        for (int i = tiled; i < toRow; i++) {
            for (int column = 0; column < stride; column += LANES) {
                oneByOne(a, i, b, first + column, stride, c, i * stride + column);
            }
        }
    }

    private static float[] pack(float[] b, int at, int stride, int depth) {
        float[] strip = new float[depth * STRIP];
        for (int k = 0; k < depth; k++) {
            System.arraycopy(b, at + k * stride, strip, k * STRIP, STRIP);
        }
        return strip;
    }

    private static void fourByFour(Panel a, int i, float[] b, int bAt, int bStride, float[] c, int at, int stride) {
        float[] left = a.data();
        int step = a.rowStep();
        FloatVector c00 = fromArray(SPECIES, c, at);
        FloatVector c01 = fromArray(SPECIES, c, at + LANES);
        FloatVector c02 = fromArray(SPECIES, c, at + 2 * LANES);
        FloatVector c03 = fromArray(SPECIES, c, at + 3 * LANES);
        FloatVector c10 = fromArray(SPECIES, c, at + stride);
        FloatVector c11 = fromArray(SPECIES, c, at + stride + LANES);
        FloatVector c12 = fromArray(SPECIES, c, at + stride + 2 * LANES);
        FloatVector c13 = fromArray(SPECIES, c, at + stride + 3 * LANES);
        FloatVector c20 = fromArray(SPECIES, c, at + 2 * stride);
        FloatVector c21 = fromArray(SPECIES, c, at + 2 * stride + LANES);
        FloatVector c22 = fromArray(SPECIES, c, at + 2 * stride + 2 * LANES);
        FloatVector c23 = fromArray(SPECIES, c, at + 2 * stride + 3 * LANES);
        FloatVector c30 = fromArray(SPECIES, c, at + 3 * stride);
        FloatVector c31 = fromArray(SPECIES, c, at + 3 * stride + LANES);
        FloatVector c32 = fromArray(SPECIES, c, at + 3 * stride + 2 * LANES);
        FloatVector c33 = fromArray(SPECIES, c, at + 3 * stride + 3 * LANES);
        for (int k = 0; k < a.toDepth() - a.fromDepth(); k++) {
            int source = i * step + (a.fromDepth() + k) * a.depthStep();
            FloatVector b0 = fromArray(SPECIES, b, bAt + k * bStride);
            FloatVector b1 = fromArray(SPECIES, b, bAt + k * bStride + LANES);
            FloatVector b2 = fromArray(SPECIES, b, bAt + k * bStride + 2 * LANES);
            FloatVector b3 = fromArray(SPECIES, b, bAt + k * bStride + 3 * LANES);
            FloatVector a0 = broadcast(SPECIES, left[source]);
            c00 = a0.fma(b0, c00);
            c01 = a0.fma(b1, c01);
            c02 = a0.fma(b2, c02);
            c03 = a0.fma(b3, c03);
            FloatVector a1 = broadcast(SPECIES, left[source + step]);
            c10 = a1.fma(b0, c10);
            c11 = a1.fma(b1, c11);
            c12 = a1.fma(b2, c12);
            c13 = a1.fma(b3, c13);
            FloatVector a2 = broadcast(SPECIES, left[source + 2 * step]);
            c20 = a2.fma(b0, c20);
            c21 = a2.fma(b1, c21);
            c22 = a2.fma(b2, c22);
            c23 = a2.fma(b3, c23);
            FloatVector a3 = broadcast(SPECIES, left[source + 3 * step]);
            c30 = a3.fma(b0, c30);
            c31 = a3.fma(b1, c31);
            c32 = a3.fma(b2, c32);
            c33 = a3.fma(b3, c33);
        }
        c00.intoArray(c, at);
        c01.intoArray(c, at + LANES);
        c02.intoArray(c, at + 2 * LANES);
        c03.intoArray(c, at + 3 * LANES);
        c10.intoArray(c, at + stride);
        c11.intoArray(c, at + stride + LANES);
        c12.intoArray(c, at + stride + 2 * LANES);
        c13.intoArray(c, at + stride + 3 * LANES);
        c20.intoArray(c, at + 2 * stride);
        c21.intoArray(c, at + 2 * stride + LANES);
        c22.intoArray(c, at + 2 * stride + 2 * LANES);
        c23.intoArray(c, at + 2 * stride + 3 * LANES);
        c30.intoArray(c, at + 3 * stride);
        c31.intoArray(c, at + 3 * stride + LANES);
        c32.intoArray(c, at + 3 * stride + 2 * LANES);
        c33.intoArray(c, at + 3 * stride + 3 * LANES);
    }

    private static void fourByOne(Panel a, int i, float[] b, int bAt, int bStride, float[] c, int at, int stride) {
        float[] left = a.data();
        int step = a.rowStep();
        FloatVector c00 = fromArray(SPECIES, c, at);
        FloatVector c10 = fromArray(SPECIES, c, at + stride);
        FloatVector c20 = fromArray(SPECIES, c, at + 2 * stride);
        FloatVector c30 = fromArray(SPECIES, c, at + 3 * stride);
        for (int k = 0; k < a.toDepth() - a.fromDepth(); k++) {
            int source = i * step + (a.fromDepth() + k) * a.depthStep();
            FloatVector b0 = fromArray(SPECIES, b, bAt + k * bStride);
            FloatVector a0 = broadcast(SPECIES, left[source]);
            c00 = a0.fma(b0, c00);
            FloatVector a1 = broadcast(SPECIES, left[source + step]);
            c10 = a1.fma(b0, c10);
            FloatVector a2 = broadcast(SPECIES, left[source + 2 * step]);
            c20 = a2.fma(b0, c20);
            FloatVector a3 = broadcast(SPECIES, left[source + 3 * step]);
            c30 = a3.fma(b0, c30);
        }
        c00.intoArray(c, at);
        c10.intoArray(c, at + stride);
        c20.intoArray(c, at + 2 * stride);
        c30.intoArray(c, at + 3 * stride);
    }

    private static void oneByOne(Panel a, int i, float[] b, int bAt, int bStride, float[] c, int at) {
        float[] left = a.data();
        int step = a.rowStep();
        FloatVector c00 = fromArray(SPECIES, c, at);
        for (int k = 0; k < a.toDepth() - a.fromDepth(); k++) {
            int source = i * step + (a.fromDepth() + k) * a.depthStep();
            FloatVector b0 = fromArray(SPECIES, b, bAt + k * bStride);
            FloatVector a0 = broadcast(SPECIES, left[source]);
            c00 = a0.fma(b0, c00);
        }
        c00.intoArray(c, at);
    }
}

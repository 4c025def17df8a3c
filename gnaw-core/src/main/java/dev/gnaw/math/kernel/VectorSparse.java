package dev.gnaw.math.kernel;

import static dev.gnaw.math.kernel.VectorKernels.LANES;
import static dev.gnaw.math.kernel.VectorKernels.SPECIES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.gnaw.math.kernel.Kernels.Rows;
import jdk.incubator.vector.FloatVector;

/** The sparse products for {@link VectorKernels}. One pass over a row's entries serves as many vectors as it can. */
final class VectorSparse {
    private VectorSparse() {}

    static void gather(Rows rows, float[] weights, float[] in, float[] out, int stride) {
        for (int i = rows.from(); i < rows.to(); i++) {
            int start = rows.offsets()[i];
            int end = rows.offsets()[i + 1];
            int j = 0;
            for (; j + 8 * LANES <= stride; j += 8 * LANES) {
                gatherEight(rows.columns(), weights, start, end, in, j, stride, out, i * stride + j);
            }
            if (j + 4 * LANES <= stride) {
                gatherFour(rows.columns(), weights, start, end, in, j, stride, out, i * stride + j);
                j += 4 * LANES;
            }
            if (j + 3 * LANES == stride) {
                gatherThree(rows.columns(), weights, start, end, in, j, stride, out, i * stride + j);
            } else if (j + 2 * LANES == stride) {
                gatherTwo(rows.columns(), weights, start, end, in, j, stride, out, i * stride + j);
            } else if (j < stride) {
                gatherOne(rows.columns(), weights, start, end, in, j, stride, out, i * stride + j);
            }
        }
    }

    static void scatter(Rows rows, float[] weights, float[] in, float[] out, int stride, int from, int to) {
        for (int i = rows.from(); i < rows.to(); i++) {
            int start = rows.offsets()[i];
            int end = rows.offsets()[i + 1];
            int j = from;
            for (; j + 4 * LANES <= to; j += 4 * LANES) {
                scatterFour(rows.columns(), weights, start, end, out, j, stride, in, i * stride + j);
            }
            if (j + 2 * LANES <= to) {
                scatterTwo(rows.columns(), weights, start, end, out, j, stride, in, i * stride + j);
                j += 2 * LANES;
            }
            if (j < to) {
                scatterOne(rows.columns(), weights, start, end, out, j, stride, in, i * stride + j);
            }
        }
    }

    private static void gatherEight(
            int[] columns, float[] weights, int start, int end, float[] in, int j, int stride, float[] out, int at) {
        FloatVector s0 = fromArray(SPECIES, out, at);
        FloatVector s1 = fromArray(SPECIES, out, at + LANES);
        FloatVector s2 = fromArray(SPECIES, out, at + 2 * LANES);
        FloatVector s3 = fromArray(SPECIES, out, at + 3 * LANES);
        FloatVector s4 = fromArray(SPECIES, out, at + 4 * LANES);
        FloatVector s5 = fromArray(SPECIES, out, at + 5 * LANES);
        FloatVector s6 = fromArray(SPECIES, out, at + 6 * LANES);
        FloatVector s7 = fromArray(SPECIES, out, at + 7 * LANES);
        for (int e = start; e < end; e++) {
            FloatVector weight = broadcast(SPECIES, weights[e]);
            int source = columns[e] * stride + j;
            s0 = weight.fma(fromArray(SPECIES, in, source), s0);
            s1 = weight.fma(fromArray(SPECIES, in, source + LANES), s1);
            s2 = weight.fma(fromArray(SPECIES, in, source + 2 * LANES), s2);
            s3 = weight.fma(fromArray(SPECIES, in, source + 3 * LANES), s3);
            s4 = weight.fma(fromArray(SPECIES, in, source + 4 * LANES), s4);
            s5 = weight.fma(fromArray(SPECIES, in, source + 5 * LANES), s5);
            s6 = weight.fma(fromArray(SPECIES, in, source + 6 * LANES), s6);
            s7 = weight.fma(fromArray(SPECIES, in, source + 7 * LANES), s7);
        }
        s0.intoArray(out, at);
        s1.intoArray(out, at + LANES);
        s2.intoArray(out, at + 2 * LANES);
        s3.intoArray(out, at + 3 * LANES);
        s4.intoArray(out, at + 4 * LANES);
        s5.intoArray(out, at + 5 * LANES);
        s6.intoArray(out, at + 6 * LANES);
        s7.intoArray(out, at + 7 * LANES);
    }

    private static void gatherFour(
            int[] columns, float[] weights, int start, int end, float[] in, int j, int stride, float[] out, int at) {
        FloatVector s0 = fromArray(SPECIES, out, at);
        FloatVector s1 = fromArray(SPECIES, out, at + LANES);
        FloatVector s2 = fromArray(SPECIES, out, at + 2 * LANES);
        FloatVector s3 = fromArray(SPECIES, out, at + 3 * LANES);
        for (int e = start; e < end; e++) {
            FloatVector weight = broadcast(SPECIES, weights[e]);
            int source = columns[e] * stride + j;
            s0 = weight.fma(fromArray(SPECIES, in, source), s0);
            s1 = weight.fma(fromArray(SPECIES, in, source + LANES), s1);
            s2 = weight.fma(fromArray(SPECIES, in, source + 2 * LANES), s2);
            s3 = weight.fma(fromArray(SPECIES, in, source + 3 * LANES), s3);
        }
        s0.intoArray(out, at);
        s1.intoArray(out, at + LANES);
        s2.intoArray(out, at + 2 * LANES);
        s3.intoArray(out, at + 3 * LANES);
    }

    private static void gatherThree(
            int[] columns, float[] weights, int start, int end, float[] in, int j, int stride, float[] out, int at) {
        FloatVector s0 = fromArray(SPECIES, out, at);
        FloatVector s1 = fromArray(SPECIES, out, at + LANES);
        FloatVector s2 = fromArray(SPECIES, out, at + 2 * LANES);
        for (int e = start; e < end; e++) {
            FloatVector weight = broadcast(SPECIES, weights[e]);
            int source = columns[e] * stride + j;
            s0 = weight.fma(fromArray(SPECIES, in, source), s0);
            s1 = weight.fma(fromArray(SPECIES, in, source + LANES), s1);
            s2 = weight.fma(fromArray(SPECIES, in, source + 2 * LANES), s2);
        }
        s0.intoArray(out, at);
        s1.intoArray(out, at + LANES);
        s2.intoArray(out, at + 2 * LANES);
    }

    private static void gatherTwo(
            int[] columns, float[] weights, int start, int end, float[] in, int j, int stride, float[] out, int at) {
        FloatVector s0 = fromArray(SPECIES, out, at);
        FloatVector s1 = fromArray(SPECIES, out, at + LANES);
        for (int e = start; e < end; e++) {
            FloatVector weight = broadcast(SPECIES, weights[e]);
            int source = columns[e] * stride + j;
            s0 = weight.fma(fromArray(SPECIES, in, source), s0);
            s1 = weight.fma(fromArray(SPECIES, in, source + LANES), s1);
        }
        s0.intoArray(out, at);
        s1.intoArray(out, at + LANES);
    }

    private static void gatherOne(
            int[] columns, float[] weights, int start, int end, float[] in, int j, int stride, float[] out, int at) {
        FloatVector s0 = fromArray(SPECIES, out, at);
        for (int e = start; e < end; e++) {
            FloatVector weight = broadcast(SPECIES, weights[e]);
            int source = columns[e] * stride + j;
            s0 = weight.fma(fromArray(SPECIES, in, source), s0);
        }
        s0.intoArray(out, at);
    }

    private static void scatterFour(
            int[] columns, float[] weights, int start, int end, float[] out, int j, int stride, float[] in, int at) {
        FloatVector s0 = fromArray(SPECIES, in, at);
        FloatVector s1 = fromArray(SPECIES, in, at + LANES);
        FloatVector s2 = fromArray(SPECIES, in, at + 2 * LANES);
        FloatVector s3 = fromArray(SPECIES, in, at + 3 * LANES);
        for (int e = start; e < end; e++) {
            FloatVector weight = broadcast(SPECIES, weights[e]);
            int target = columns[e] * stride + j;
            weight.fma(s0, fromArray(SPECIES, out, target)).intoArray(out, target);
            weight.fma(s1, fromArray(SPECIES, out, target + LANES)).intoArray(out, target + LANES);
            weight.fma(s2, fromArray(SPECIES, out, target + 2 * LANES)).intoArray(out, target + 2 * LANES);
            weight.fma(s3, fromArray(SPECIES, out, target + 3 * LANES)).intoArray(out, target + 3 * LANES);
        }
    }

    private static void scatterTwo(
            int[] columns, float[] weights, int start, int end, float[] out, int j, int stride, float[] in, int at) {
        FloatVector s0 = fromArray(SPECIES, in, at);
        FloatVector s1 = fromArray(SPECIES, in, at + LANES);
        for (int e = start; e < end; e++) {
            FloatVector weight = broadcast(SPECIES, weights[e]);
            int target = columns[e] * stride + j;
            weight.fma(s0, fromArray(SPECIES, out, target)).intoArray(out, target);
            weight.fma(s1, fromArray(SPECIES, out, target + LANES)).intoArray(out, target + LANES);
        }
    }

    private static void scatterOne(
            int[] columns, float[] weights, int start, int end, float[] out, int j, int stride, float[] in, int at) {
        FloatVector s0 = fromArray(SPECIES, in, at);
        for (int e = start; e < end; e++) {
            FloatVector weight = broadcast(SPECIES, weights[e]);
            int target = columns[e] * stride + j;
            weight.fma(s0, fromArray(SPECIES, out, target)).intoArray(out, target);
        }
    }
}

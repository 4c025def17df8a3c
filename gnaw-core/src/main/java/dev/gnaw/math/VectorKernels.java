package dev.gnaw.math;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. One species serves everything: mixing two makes JDK 17 several times slower.
 * Accumulators are spelled out because only local variables stay in registers.
 */
final class VectorKernels implements Kernels {
    private static final VectorSpecies<Float> SPECIES =
            FloatVector.SPECIES_PREFERRED.length() > WIDTH ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final boolean HAS_FMA = Hardware.HAS_FMA;
    private static final VectorShuffle<Float> SWAP_8 = swap(8);
    private static final VectorShuffle<Float> SWAP_4 = swap(4);
    private static final VectorShuffle<Float> SWAP_2 = swap(2);
    private static final VectorShuffle<Float> SWAP_1 = swap(1);

    @Override
    public void multiply(Panel a, float[] b, float[] c, int stride, int fromRow, int toRow) {
        int i = fromRow;
        for (; i + 4 <= toRow; i += 4) {
            int j = 0;
            for (; j + 2 * LANES <= stride; j += 2 * LANES) {
                fourRowsTwoVectors(a, b, c, stride, i, j);
            }
            if (j < stride) {
                fourRowsOneVector(a, b, c, stride, i, j);
            }
        }
        for (; i < toRow; i++) {
            for (int j = 0; j < stride; j += LANES) {
                oneRowOneVector(a, b, c, stride, i, j);
            }
        }
    }

    private static void fourRowsTwoVectors(Panel a, float[] b, float[] c, int stride, int i, int j) {
        float[] left = a.data();
        int step = a.rowStep();
        int at = i * stride + j;
        FloatVector c00 = load(c, at);
        FloatVector c01 = load(c, at + LANES);
        FloatVector c10 = load(c, at + stride);
        FloatVector c11 = load(c, at + stride + LANES);
        FloatVector c20 = load(c, at + 2 * stride);
        FloatVector c21 = load(c, at + 2 * stride + LANES);
        FloatVector c30 = load(c, at + 3 * stride);
        FloatVector c31 = load(c, at + 3 * stride + LANES);
        for (int k = a.fromDepth(); k < a.toDepth(); k++) {
            int source = i * step + k * a.depthStep();
            FloatVector b0 = load(b, k * stride + j);
            FloatVector b1 = load(b, k * stride + j + LANES);
            FloatVector a0 = all(left[source]);
            FloatVector a1 = all(left[source + step]);
            FloatVector a2 = all(left[source + 2 * step]);
            FloatVector a3 = all(left[source + 3 * step]);
            c00 = fma(a0, b0, c00);
            c01 = fma(a0, b1, c01);
            c10 = fma(a1, b0, c10);
            c11 = fma(a1, b1, c11);
            c20 = fma(a2, b0, c20);
            c21 = fma(a2, b1, c21);
            c30 = fma(a3, b0, c30);
            c31 = fma(a3, b1, c31);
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

    private static void fourRowsOneVector(Panel a, float[] b, float[] c, int stride, int i, int j) {
        float[] left = a.data();
        int step = a.rowStep();
        int at = i * stride + j;
        FloatVector c0 = load(c, at);
        FloatVector c1 = load(c, at + stride);
        FloatVector c2 = load(c, at + 2 * stride);
        FloatVector c3 = load(c, at + 3 * stride);
        for (int k = a.fromDepth(); k < a.toDepth(); k++) {
            int source = i * step + k * a.depthStep();
            FloatVector right = load(b, k * stride + j);
            c0 = fma(all(left[source]), right, c0);
            c1 = fma(all(left[source + step]), right, c1);
            c2 = fma(all(left[source + 2 * step]), right, c2);
            c3 = fma(all(left[source + 3 * step]), right, c3);
        }
        c0.intoArray(c, at);
        c1.intoArray(c, at + stride);
        c2.intoArray(c, at + 2 * stride);
        c3.intoArray(c, at + 3 * stride);
    }

    private static void oneRowOneVector(Panel a, float[] b, float[] c, int stride, int i, int j) {
        FloatVector sum = load(c, i * stride + j);
        for (int k = a.fromDepth(); k < a.toDepth(); k++) {
            sum = fma(all(a.data()[i * a.rowStep() + k * a.depthStep()]), load(b, k * stride + j), sum);
        }
        sum.intoArray(c, i * stride + j);
    }

    @Override
    public void gather(Sparsity entries, float[] weights, float[] in, float[] out, int stride, int fromRow, int toRow) {
        for (int i = fromRow; i < toRow; i++) {
            int j = 0;
            for (; j + 4 * LANES <= stride; j += 4 * LANES) {
                gatherFourVectors(entries, weights, in, out, stride, i, j);
            }
            for (; j < stride; j += LANES) {
                gatherOneVector(entries, weights, in, out, stride, i, j);
            }
        }
    }

    private static void gatherFourVectors(
            Sparsity entries, float[] weights, float[] in, float[] out, int stride, int i, int j) {
        int at = i * stride + j;
        FloatVector s0 = load(out, at);
        FloatVector s1 = load(out, at + LANES);
        FloatVector s2 = load(out, at + 2 * LANES);
        FloatVector s3 = load(out, at + 3 * LANES);
        for (int e = entries.start(i), end = entries.end(i); e < end; e++) {
            FloatVector weight = all(weights[e]);
            int source = entries.column(e) * stride + j;
            s0 = fma(weight, load(in, source), s0);
            s1 = fma(weight, load(in, source + LANES), s1);
            s2 = fma(weight, load(in, source + 2 * LANES), s2);
            s3 = fma(weight, load(in, source + 3 * LANES), s3);
        }
        s0.intoArray(out, at);
        s1.intoArray(out, at + LANES);
        s2.intoArray(out, at + 2 * LANES);
        s3.intoArray(out, at + 3 * LANES);
    }

    private static void gatherOneVector(
            Sparsity entries, float[] weights, float[] in, float[] out, int stride, int i, int j) {
        FloatVector sum = load(out, i * stride + j);
        for (int e = entries.start(i), end = entries.end(i); e < end; e++) {
            sum = fma(all(weights[e]), load(in, entries.column(e) * stride + j), sum);
        }
        sum.intoArray(out, i * stride + j);
    }

    @Override
    public void scatter(
            Sparsity entries, float[] weights, int rows, float[] in, float[] out, int stride, int from, int to) {
        for (int i = 0; i < rows; i++) {
            int j = from;
            for (; j + 4 * LANES <= to; j += 4 * LANES) {
                scatterFourVectors(entries, weights, in, out, stride, i, j);
            }
            for (; j < to; j += LANES) {
                scatterOneVector(entries, weights, in, out, stride, i, j);
            }
        }
    }

    private static void scatterFourVectors(
            Sparsity entries, float[] weights, float[] in, float[] out, int stride, int i, int j) {
        int at = i * stride + j;
        FloatVector s0 = load(in, at);
        FloatVector s1 = load(in, at + LANES);
        FloatVector s2 = load(in, at + 2 * LANES);
        FloatVector s3 = load(in, at + 3 * LANES);
        for (int e = entries.start(i), end = entries.end(i); e < end; e++) {
            FloatVector weight = all(weights[e]);
            int target = entries.column(e) * stride + j;
            fma(weight, s0, load(out, target)).intoArray(out, target);
            fma(weight, s1, load(out, target + LANES)).intoArray(out, target + LANES);
            fma(weight, s2, load(out, target + 2 * LANES)).intoArray(out, target + 2 * LANES);
            fma(weight, s3, load(out, target + 3 * LANES)).intoArray(out, target + 3 * LANES);
        }
    }

    private static void scatterOneVector(
            Sparsity entries, float[] weights, float[] in, float[] out, int stride, int i, int j) {
        FloatVector source = load(in, i * stride + j);
        for (int e = entries.start(i), end = entries.end(i); e < end; e++) {
            int target = entries.column(e) * stride + j;
            fma(all(weights[e]), source, load(out, target)).intoArray(out, target);
        }
    }

    @Override
    public void addScaled(float scale, float[] x, int xAt, float[] y, int yAt, int length) {
        FloatVector factor = all(scale);
        for (int i = 0; i < length; i += LANES) {
            fma(factor, load(x, xAt + i), load(y, yAt + i)).intoArray(y, yAt + i);
        }
    }

    /** Sixteen running sums, folded in halves. {@code reduceLanes} may add in any order, so results would not repeat. */
    @Override
    public float dot(float[] x, int xAt, float[] y, int yAt, int length) {
        FloatVector sum = strand(x, xAt, y, yAt, length, 0);
        if (LANES == 16) {
            sum = sum.add(sum.rearrange(SWAP_8));
        } else {
            sum = sum.add(strand(x, xAt, y, yAt, length, 8));
        }
        if (LANES >= 8) {
            sum = sum.add(sum.rearrange(SWAP_4));
        } else {
            sum = sum.add(strand(x, xAt, y, yAt, length, 4).add(strand(x, xAt, y, yAt, length, 12)));
        }
        sum = sum.add(sum.rearrange(SWAP_2));
        return sum.add(sum.rearrange(SWAP_1)).lane(0);
    }

    private static FloatVector strand(float[] x, int xAt, float[] y, int yAt, int length, int first) {
        FloatVector sum = FloatVector.zero(SPECIES);
        for (int i = first; i < length; i += WIDTH) {
            sum = fma(load(x, xAt + i), load(y, yAt + i), sum);
        }
        return sum;
    }

    @Override
    public void addGated(float[] gate, float[] x, float[] y, int from, int to) {
        FloatVector zero = FloatVector.zero(SPECIES);
        for (int i = from; i < to; i += LANES) {
            load(y, i)
                    .add(zero.blend(load(x, i), load(gate, i).compare(VectorOperators.GT, zero)))
                    .intoArray(y, i);
        }
    }

    @Override
    public void rectify(float[] x) {
        FloatVector zero = FloatVector.zero(SPECIES);
        for (int i = 0; i < x.length; i += LANES) {
            FloatVector values = load(x, i);
            values.blend(zero, values.compare(VectorOperators.LT, zero)).intoArray(x, i);
        }
    }

    private static VectorShuffle<Float> swap(int distance) {
        return VectorShuffle.fromOp(SPECIES, lane -> (lane ^ distance) % LANES);
    }

    private static FloatVector load(float[] array, int at) {
        return FloatVector.fromArray(SPECIES, array, at);
    }

    private static FloatVector all(float value) {
        return FloatVector.broadcast(SPECIES, value);
    }

    private static FloatVector fma(FloatVector a, FloatVector b, FloatVector sum) {
        return HAS_FMA ? a.fma(b, sum) : a.mul(b).add(sum);
    }
}

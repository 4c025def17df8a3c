package dev.gnaw.math;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. One species serves everything: mixing two makes JDK 17 several times slower.
 * Accumulators are spelled out because only local variables stay in registers, and no helper takes or returns a vector
 * because the JIT allocates every vector that crosses a call which it chose not to inline.
 */
final class VectorKernels implements Kernels {
    static final VectorSpecies<Float> SPECIES =
            FloatVector.SPECIES_PREFERRED.length() > WIDTH ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    static final int LANES = SPECIES.length();
    private static final VectorShuffle<Float> SWAP_8 = swap(8);
    private static final VectorShuffle<Float> SWAP_4 = swap(4);
    private static final VectorShuffle<Float> SWAP_2 = swap(2);
    private static final VectorShuffle<Float> SWAP_1 = swap(1);

    @Override
    public void multiply(Panel a, float[] b, float[] c, int stride, int fromRow, int toRow) {
        VectorProduct.multiply(a, b, c, stride, fromRow, toRow);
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
        FloatVector s0 = fromArray(SPECIES, out, at);
        FloatVector s1 = fromArray(SPECIES, out, at + LANES);
        FloatVector s2 = fromArray(SPECIES, out, at + 2 * LANES);
        FloatVector s3 = fromArray(SPECIES, out, at + 3 * LANES);
        for (int e = entries.start(i), end = entries.end(i); e < end; e++) {
            FloatVector weight = broadcast(SPECIES, weights[e]);
            int source = entries.column(e) * stride + j;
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

    private static void gatherOneVector(
            Sparsity entries, float[] weights, float[] in, float[] out, int stride, int i, int j) {
        FloatVector sum = fromArray(SPECIES, out, i * stride + j);
        for (int e = entries.start(i), end = entries.end(i); e < end; e++) {
            sum = broadcast(SPECIES, weights[e]).fma(fromArray(SPECIES, in, entries.column(e) * stride + j), sum);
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
        FloatVector s0 = fromArray(SPECIES, in, at);
        FloatVector s1 = fromArray(SPECIES, in, at + LANES);
        FloatVector s2 = fromArray(SPECIES, in, at + 2 * LANES);
        FloatVector s3 = fromArray(SPECIES, in, at + 3 * LANES);
        for (int e = entries.start(i), end = entries.end(i); e < end; e++) {
            FloatVector weight = broadcast(SPECIES, weights[e]);
            int target = entries.column(e) * stride + j;
            weight.fma(s0, fromArray(SPECIES, out, target)).intoArray(out, target);
            weight.fma(s1, fromArray(SPECIES, out, target + LANES)).intoArray(out, target + LANES);
            weight.fma(s2, fromArray(SPECIES, out, target + 2 * LANES)).intoArray(out, target + 2 * LANES);
            weight.fma(s3, fromArray(SPECIES, out, target + 3 * LANES)).intoArray(out, target + 3 * LANES);
        }
    }

    private static void scatterOneVector(
            Sparsity entries, float[] weights, float[] in, float[] out, int stride, int i, int j) {
        FloatVector source = fromArray(SPECIES, in, i * stride + j);
        for (int e = entries.start(i), end = entries.end(i); e < end; e++) {
            int target = entries.column(e) * stride + j;
            broadcast(SPECIES, weights[e])
                    .fma(source, fromArray(SPECIES, out, target))
                    .intoArray(out, target);
        }
    }

    @Override
    public void gatherHeads(
            Sparsity entries, DenseMatrix weights, DenseMatrix in, DenseMatrix out, int fromRow, int toRow) {
        VectorHeads.gather(entries, weights, in, out, fromRow, toRow);
    }

    @Override
    public void scatterHeads(Sparsity entries, DenseMatrix weights, DenseMatrix in, DenseMatrix out, int from, int to) {
        VectorHeads.scatter(entries, weights, in, out, from, to);
    }

    @Override
    public void scale(float factor, float[] x, int at, int length) {
        for (int i = at; i < at + length; i += LANES) {
            fromArray(SPECIES, x, i).mul(factor).intoArray(x, i);
        }
    }

    @Override
    public void scaleEach(float[] x, int xAt, float[] y, int yAt, int length) {
        for (int i = 0; i < length; i += LANES) {
            fromArray(SPECIES, y, yAt + i).mul(fromArray(SPECIES, x, xAt + i)).intoArray(y, yAt + i);
        }
    }

    @Override
    public void addScaled(float scale, float[] x, int xAt, float[] y, int yAt, int length) {
        FloatVector factor = broadcast(SPECIES, scale);
        for (int i = 0; i < length; i += LANES) {
            factor.fma(fromArray(SPECIES, x, xAt + i), fromArray(SPECIES, y, yAt + i))
                    .intoArray(y, yAt + i);
        }
    }

    /** Sixteen running sums, folded in halves. {@code reduceLanes} may add in any order, so results would not repeat. */
    @Override
    public float dot(float[] x, int xAt, float[] y, int yAt, int length) {
        FloatVector s0 = FloatVector.zero(SPECIES);
        FloatVector s4 = s0;
        FloatVector s8 = s0;
        FloatVector s12 = s0;
        for (int i = 0; i < length; i += WIDTH) {
            s0 = fromArray(SPECIES, x, xAt + i).fma(fromArray(SPECIES, y, yAt + i), s0);
            if (LANES < 16) {
                s8 = fromArray(SPECIES, x, xAt + i + 8).fma(fromArray(SPECIES, y, yAt + i + 8), s8);
            }
            if (LANES < 8) {
                s4 = fromArray(SPECIES, x, xAt + i + 4).fma(fromArray(SPECIES, y, yAt + i + 4), s4);
                s12 = fromArray(SPECIES, x, xAt + i + 12).fma(fromArray(SPECIES, y, yAt + i + 12), s12);
            }
        }
        FloatVector sum = s0.add(LANES < 16 ? s8 : s0.rearrange(SWAP_8));
        sum = sum.add(LANES < 8 ? s4.add(s12) : sum.rearrange(SWAP_4));
        sum = sum.add(sum.rearrange(SWAP_2));
        return sum.add(sum.rearrange(SWAP_1)).lane(0);
    }

    @Override
    public void addProduct(float[] x, int xAt, float[] y, int yAt, float[] z, int zAt, int length) {
        for (int i = 0; i < length; i += LANES) {
            fromArray(SPECIES, x, xAt + i)
                    .fma(fromArray(SPECIES, y, yAt + i), fromArray(SPECIES, z, zAt + i))
                    .intoArray(z, zAt + i);
        }
    }

    @Override
    public void raise(float[] x, int xAt, float[] y, int yAt, int length) {
        for (int i = 0; i < length; i += LANES) {
            FloatVector floor = fromArray(SPECIES, x, xAt + i);
            FloatVector value = fromArray(SPECIES, y, yAt + i);
            value.blend(floor, value.compare(VectorOperators.LT, floor)).intoArray(y, yAt + i);
        }
    }

    /** {@link Exponentials#exp}, operation for operation. The API's own differs between the interpreter and the JIT. */
    @Override
    public void exponentiate(float[] x, float ceiling) {
        FloatVector least = broadcast(SPECIES, -Exponentials.LIMIT);
        FloatVector most = broadcast(SPECIES, ceiling);
        for (int i = 0; i < x.length; i += LANES) {
            FloatVector value = fromArray(SPECIES, x, i);
            FloatVector bounded = value.blend(least, value.compare(VectorOperators.LT, least))
                    .blend(most, value.compare(VectorOperators.GT, most));
            FloatVector shifted = bounded.mul(Exponentials.LOG2_E).add(Exponentials.ROUNDER);
            FloatVector k = shifted.sub(Exponentials.ROUNDER);
            FloatVector r = bounded.sub(k.mul(Exponentials.LN2_HIGH)).sub(k.mul(Exponentials.LN2_LOW));
            FloatVector square = r.mul(r);
            FloatVector tail = r.mul(1f / 120).add(1f / 24).add(square.mul(1f / 720));
            FloatVector middle = r.mul(1f / 6).add(1f / 2).add(square.mul(tail));
            FloatVector power = shifted.reinterpretAsInts()
                    .add(127)
                    .lanewise(VectorOperators.LSHL, 23)
                    .reinterpretAsFloats();
            r.add(1).add(square.mul(middle)).mul(power).intoArray(x, i);
        }
    }

    @Override
    public void gate(float[] gate, float leak, float[] x, int from, int to) {
        for (int i = from; i < to; i += LANES) {
            FloatVector values = fromArray(SPECIES, x, i);
            values.mul(leak)
                    .blend(values, fromArray(SPECIES, gate, i).compare(VectorOperators.GT, FloatVector.zero(SPECIES)))
                    .intoArray(x, i);
        }
    }

    private static VectorShuffle<Float> swap(int distance) {
        return VectorShuffle.fromOp(SPECIES, lane -> (lane ^ distance) % LANES);
    }
}

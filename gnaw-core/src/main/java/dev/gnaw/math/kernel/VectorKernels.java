package dev.gnaw.math.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. One width of vector serves everything: mixing two makes JDK 17 several times slower.
 * Accumulators are spelled out because only local variables stay in registers, and no helper takes or returns a vector
 * because the JIT allocates every vector that crosses a call which it chose not to inline.
 */
final class VectorKernels implements Kernels {
    static final VectorSpecies<Float> SPECIES =
            FloatVector.SPECIES_PREFERRED.length() > WIDTH ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    static final int LANES = SPECIES.length();
    static final VectorSpecies<Integer> INTS = SPECIES.withLanes(int.class);
    private static final int[] POWERS_OF_TWO =
            IntStream.range(0, LANES).map(lane -> 1 << lane).toArray();
    private static final float[] PLACES = FloatVector.zero(SPECIES).addIndex(1).toArray();

    private static final VectorShuffle<Float> SWAP_8 = swap(8);
    private static final VectorShuffle<Float> SWAP_4 = swap(4);
    private static final VectorShuffle<Float> SWAP_2 = swap(2);
    private static final VectorShuffle<Float> SWAP_1 = swap(1);

    @Override
    public void multiply(Panel a, float[] b, float[] c, int stride, int fromRow, int toRow) {
        VectorProduct.multiply(a, b, c, stride, fromRow, toRow);
    }

    @Override
    public void gather(Rows rows, float[] weights, float[] in, float[] out, int stride) {
        VectorSparse.gather(rows, weights, in, out, stride);
    }

    @Override
    public void scatter(Rows rows, float[] weights, float[] in, float[] out, int stride, int from, int to) {
        VectorSparse.scatter(rows, weights, in, out, stride, from, to);
    }

    @Override
    public void addDots(Rows rows, float[] left, float[] right, int stride, float[] sums) {
        VectorDots.add(rows, left, right, stride, false, sums);
    }

    @Override
    public void addSquaredDistances(Rows rows, float[] left, float[] right, int stride, float[] sums) {
        VectorDots.add(rows, left, right, stride, true, sums);
    }

    @Override
    public void medians(Rows rows, float[] weights, float[] in, int stride, float[] medians, int[] holders) {
        VectorMedians.find(rows, weights, in, stride, medians, holders);
    }

    @Override
    public void attend(Rows rows, AttentionInputs inputs, float[] out) {
        new VectorAttention(rows, inputs).forward(out);
    }

    @Override
    public void attendBackward(
            Rows rows, AttentionInputs inputs, float[] out, float[] gradient, AttentionInputs.Sums sums) {
        new VectorAttention(rows, inputs).backward(out, gradient, sums);
    }

    @Override
    public void scale(float factor, float[] x, int at, int length) {
        for (int i = at; i < at + length; i += LANES) {
            fromArray(SPECIES, x, i).mul(factor).intoArray(x, i);
        }
    }

    @Override
    public void scaleOrClear(int[] masks, float factor, float[] x, int at) {
        IntVector bitOfLane = IntVector.fromArray(INTS, POWERS_OF_TWO, 0);
        IntVector kept = IntVector.broadcast(INTS, Float.floatToRawIntBits(factor));
        IntVector zero = IntVector.zero(INTS);
        for (int group = 0; group < masks.length; group++) {
            for (int lane = 0; lane < WIDTH; lane += LANES) {
                int i = at + group * WIDTH + lane;
                IntVector bits =
                        IntVector.broadcast(INTS, masks[group] >>> lane).and(bitOfLane);
                FloatVector factors =
                        kept.blend(zero, bits.compare(VectorOperators.EQ, zero)).reinterpretAsFloats();
                fromArray(SPECIES, x, i).mul(factors).intoArray(x, i);
            }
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
        // Searches add single short rows, for which setting up a loop of unknown length costs more than running it.
        if (length == WIDTH) {
            for (int i = 0; i < WIDTH; i += LANES) {
                factor.fma(fromArray(SPECIES, x, xAt + i), fromArray(SPECIES, y, yAt + i))
                        .intoArray(y, yAt + i);
            }
            return;
        }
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
    public float largest(float[] x, int at, int count, int excluded) {
        FloatVector none = broadcast(SPECIES, Float.NEGATIVE_INFINITY);
        FloatVector top = none;
        for (int i = 0; i < count; i += LANES) {
            FloatVector places = fromArray(SPECIES, PLACES, 0).add(i);
            top = top.max(fromArray(SPECIES, x, at + i)
                    .blend(none, places.compare(VectorOperators.GE, broadcast(SPECIES, (float) count)))
                    .blend(none, places.compare(VectorOperators.EQ, broadcast(SPECIES, (float) excluded))));
        }
        return top.reduceLanes(VectorOperators.MAX);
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
    public void exponentiate(float[] x, int at, int length, float ceiling) {
        exp(x, at, length, ceiling);
    }

    /** {@link Exp#of}, operation for operation. The API's own differs between the interpreter and the JIT. */
    static void exp(float[] x, int at, int length, float ceiling) {
        FloatVector least = broadcast(SPECIES, -Exp.LIMIT);
        FloatVector most = broadcast(SPECIES, ceiling);
        for (int i = at; i < at + length; i += LANES) {
            FloatVector value = fromArray(SPECIES, x, i);
            FloatVector bounded = value.blend(least, value.compare(VectorOperators.LT, least))
                    .blend(most, value.compare(VectorOperators.GT, most));
            FloatVector shifted = bounded.mul(Exp.LOG2_E).add(Exp.ROUNDER);
            FloatVector k = shifted.sub(Exp.ROUNDER);
            FloatVector r = bounded.sub(k.mul(Exp.LN2_HIGH)).sub(k.mul(Exp.LN2_LOW));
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
    public void gate(float[] gate, float leak, float[] x, float[] y, int from, int to) {
        for (int i = from; i < to; i += LANES) {
            FloatVector values = fromArray(SPECIES, x, i);
            values.mul(leak)
                    .blend(values, fromArray(SPECIES, gate, i).compare(VectorOperators.GT, FloatVector.zero(SPECIES)))
                    .intoArray(y, i);
        }
    }

    private static VectorShuffle<Float> swap(int distance) {
        return VectorShuffle.fromOp(SPECIES, lane -> (lane ^ distance) % LANES);
    }
}

package dev.gnaw.math.kernel;

import static dev.gnaw.math.kernel.VectorKernels.INTS;
import static dev.gnaw.math.kernel.VectorKernels.LANES;
import static dev.gnaw.math.kernel.VectorKernels.SPECIES;
import static jdk.incubator.vector.IntVector.broadcast;
import static jdk.incubator.vector.IntVector.fromArray;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.EQ;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.gnaw.math.kernel.Kernels.Rows;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/**
 * Weighted medians by bisection, with a column in each lane and no sorting. The bounds snap to the nearest values on
 * either side of the pivot, so about log2(entries) passes make them meet.
 *
 * <p>Values are compared as <em>keys</em>: their bits, with all but the sign inverted where they are negative. Keys
 * have the order of the floats, and the same step turns them back.
 */
final class VectorMedians {
    private final int[] columns;
    private final int[] weights;
    private final int[] keys;
    private final int[] low = new int[LANES];
    private final int[] high = new int[LANES];
    private int start;
    private int count;
    private int half;

    private VectorMedians(Rows rows) {
        columns = rows.columns();
        weights = new int[rows.longest()];
        keys = new int[weights.length * LANES];
    }

    static void find(Rows rows, float[] weights, float[] in, int stride, float[] medians, int[] holders) {
        VectorMedians search = new VectorMedians(rows);
        for (int i = rows.from(); i < rows.to(); i++) {
            search.start = rows.offsets()[i];
            search.count = rows.offsets()[i + 1] - search.start;
            search.half = ScalarMedians.toWholeWeights(weights, search.start, search.count, search.weights);
            for (int c = 0; c < stride; c += LANES) {
                boolean open = search.load(in, stride, c);
                while (open) {
                    open = search.narrow();
                }
                search.store(medians, holders, i * stride + c);
            }
        }
    }

    /** Reads the keys of a vector of columns and bounds them. Returns whether the bounds differ in any lane. */
    private boolean load(float[] in, int stride, int column) {
        IntVector least = broadcast(INTS, Integer.MAX_VALUE);
        IntVector most = broadcast(INTS, Integer.MIN_VALUE);
        for (int k = 0; k < count; k++) {
            IntVector bits = FloatVector.fromArray(SPECIES, in, columns[start + k] * stride + column)
                    .reinterpretAsInts();
            IntVector key = bits.lanewise(XOR, bits.lanewise(ASHR, 31).lanewise(LSHR, 1));
            key.intoArray(keys, k * LANES);
            least = least.min(key);
            most = most.max(key);
        }
        least.intoArray(low, 0);
        most.intoArray(high, 0);
        return least.compare(LT, most).anyTrue();
    }

    /** Moves one bound of each lane past the midpoint. Returns whether the bounds still differ in any lane. */
    private boolean narrow() {
        IntVector least = fromArray(INTS, low, 0);
        IntVector most = fromArray(INTS, high, 0);
        IntVector middle = least.lanewise(XOR, least.lanewise(ASHR, 31).lanewise(LSHR, 1))
                .reinterpretAsFloats()
                .add(most.lanewise(XOR, most.lanewise(ASHR, 31).lanewise(LSHR, 1))
                        .reinterpretAsFloats())
                .mul(0.5f)
                .reinterpretAsInts();
        // Held above the lower bound, so that each pass excludes a value whatever the floats are.
        IntVector pivot = middle.lanewise(XOR, middle.lanewise(ASHR, 31).lanewise(LSHR, 1))
                .max(least.add(1))
                .min(most);
        // Measured from the far side of the circle of ints, the pivot is least and the key just under it is greatest.
        IntVector origin = pivot.add(Integer.MIN_VALUE);
        IntVector nextAbove = broadcast(INTS, Integer.MAX_VALUE);
        IntVector nextBelow = broadcast(INTS, Integer.MIN_VALUE);
        IntVector zero = IntVector.zero(INTS);
        IntVector below = zero;
        for (int k = 0; k < count; k++) {
            IntVector key = fromArray(INTS, keys, k * LANES);
            IntVector offset = key.sub(origin);
            nextAbove = nextAbove.min(offset);
            nextBelow = nextBelow.max(offset);
            below = below.add(zero.blend(broadcast(INTS, weights[k]), pivot.compare(GT, key)));
        }
        VectorMask<Integer> tooLight = below.compare(LT, broadcast(INTS, half));
        IntVector raised = least.blend(nextAbove.add(origin), tooLight).max(least);
        IntVector lowered =
                nextBelow.add(origin).blend(most, tooLight).max(raised).min(most);
        raised.intoArray(low, 0);
        lowered.intoArray(high, 0);
        return raised.compare(LT, lowered).anyTrue();
    }

    private void store(float[] medians, int[] holders, int at) {
        IntVector median = fromArray(INTS, low, 0);
        IntVector holder = IntVector.zero(INTS);
        for (int k = 0; k < count; k++) {
            holder = holder.blend(
                    broadcast(INTS, columns[start + k]),
                    fromArray(INTS, keys, k * LANES).compare(EQ, median));
        }
        holder.intoArray(holders, at);
        median.lanewise(XOR, median.lanewise(ASHR, 31).lanewise(LSHR, 1))
                .reinterpretAsFloats()
                .intoArray(medians, at);
    }
}

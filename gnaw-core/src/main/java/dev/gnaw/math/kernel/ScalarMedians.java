package dev.gnaw.math.kernel;

import dev.gnaw.math.kernel.Kernels.Rows;
import java.util.Arrays;

/** Weighted medians by sorting. Values and weights become integers, so that any search finds the same median. */
final class ScalarMedians {
    private static final float UNIT_WEIGHT = 1 << 30;

    private ScalarMedians() {}

    static void find(Rows rows, float[] weights, float[] in, int stride, float[] medians, int[] holders) {
        int[] whole = new int[rows.longest()];
        long[] order = new long[whole.length];
        for (int i = rows.from(); i < rows.to(); i++) {
            int start = rows.offsets()[i];
            int count = rows.offsets()[i + 1] - start;
            int half = toWholeWeights(weights, start, count, whole);
            for (int c = 0; c < stride; c++) {
                for (int k = 0; k < count; k++) {
                    int bits = Float.floatToRawIntBits(in[rows.columns()[start + k] * stride + c]);
                    order[k] = (long) (bits ^ (bits >> 31 >>> 1)) << 32 | k;
                }
                Arrays.sort(order, 0, count);
                int at = 0;
                for (int passed = whole[(int) order[0]]; passed < half; passed += whole[(int) order[at]]) {
                    at++;
                }
                while (at + 1 < count && order[at + 1] >> 32 == order[at] >> 32) {
                    at++;
                }
                int holder = rows.columns()[start + (int) order[at]];
                holders[i * stride + c] = holder;
                medians[i * stride + c] = in[holder * stride + c];
            }
        }
    }

    /** Writes a row's weights in fixed point, and returns half of their sum, rounded up. */
    static int toWholeWeights(float[] weights, int start, int count, int[] whole) {
        int total = 0;
        for (int k = 0; k < count; k++) {
            whole[k] = (int) (weights[start + k] * UNIT_WEIGHT);
            total += whole[k];
        }
        return (total + 1) / 2;
    }
}

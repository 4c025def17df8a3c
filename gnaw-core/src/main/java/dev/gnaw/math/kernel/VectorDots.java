package dev.gnaw.math.kernel;

import static dev.gnaw.math.kernel.VectorKernels.LANES;
import static dev.gnaw.math.kernel.VectorKernels.SPECIES;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.gnaw.math.kernel.Kernels.Rows;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** The dot products and squared distances along sparse entries, for {@link VectorKernels}. */
final class VectorDots {
    private static final int WIDTH = Kernels.WIDTH;

    /** The entries whose sixteen running sums are held at a time. */
    private static final int CHUNK = 64;

    private VectorDots() {}

    /** A chunk runs on across rows, so that short rows too have many loads under way at once. */
    static void add(Rows rows, float[] left, float[] right, int stride, boolean distances, float[] sums) {
        int first = rows.offsets()[rows.from()];
        int last = rows.offsets()[rows.to()];
        int[] lefts = new int[Math.min(CHUNK, last - first)];
        int[] rights = new int[lefts.length];
        float[] lanes = new float[lefts.length * WIDTH];
        for (int start = first, i = rows.from(); start < last; start += CHUNK) {
            int count = Math.min(CHUNK, last - start);
            for (int at = 0; at < count; at++) {
                while (rows.offsets()[i + 1] <= start + at) {
                    i++;
                }
                lefts[at] = i * stride;
                rights[at] = rows.columns()[start + at] * stride;
            }
            Arrays.fill(lanes, 0);
            for (int c = 0; c < stride; c += LANES) {
                addColumns(left, lefts, right, rights, count, c, distances, lanes);
            }
            for (int at = 0; at < count; at++) {
                sums[start + at] += ScalarKernels.fold(lanes, at * WIDTH);
            }
        }
    }

    private static void addColumns(
            float[] left,
            int[] lefts,
            float[] right,
            int[] rights,
            int count,
            int c,
            boolean distances,
            float[] lanes) {
        for (int at = 0; at < count; at++) {
            int own = at * WIDTH + (c & (WIDTH - 1));
            FloatVector sum = fromArray(SPECIES, lanes, own);
            FloatVector x = fromArray(SPECIES, left, lefts[at] + c);
            FloatVector y = fromArray(SPECIES, right, rights[at] + c);
            if (distances) {
                FloatVector difference = x.sub(y);
                difference.fma(difference, sum).intoArray(lanes, own);
            } else {
                x.fma(y, sum).intoArray(lanes, own);
            }
        }
    }
}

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

    static void add(Rows rows, float[] left, float[] right, int stride, boolean distances, float[] sums) {
        float[] lanes = new float[Math.min(CHUNK, rows.longest()) * WIDTH];
        for (int i = rows.from(); i < rows.to(); i++) {
            for (int start = rows.offsets()[i]; start < rows.offsets()[i + 1]; start += CHUNK) {
                int end = Math.min(start + CHUNK, rows.offsets()[i + 1]);
                for (int lane = 0; lane < WIDTH; lane += LANES) {
                    int c = lane;
                    for (; c + 3 * WIDTH < stride; c += 4 * WIDTH) {
                        addFour(rows.columns(), start, end, left, i * stride + c, right, c, stride, distances, lanes);
                    }
                    for (; c < stride; c += WIDTH) {
                        addOne(rows.columns(), start, end, left, i * stride + c, right, c, stride, distances, lanes);
                    }
                }
                for (int e = start; e < end; e++) {
                    sums[e] += ScalarKernels.fold(lanes, (e - start) * WIDTH);
                }
                Arrays.fill(lanes, 0, (end - start) * WIDTH, 0);
            }
        }
    }

    private static void addFour(
            int[] columns,
            int start,
            int end,
            float[] left,
            int at,
            float[] right,
            int c,
            int stride,
            boolean distances,
            float[] lanes) {
        FloatVector x0 = fromArray(SPECIES, left, at);
        FloatVector x1 = fromArray(SPECIES, left, at + WIDTH);
        FloatVector x2 = fromArray(SPECIES, left, at + 2 * WIDTH);
        FloatVector x3 = fromArray(SPECIES, left, at + 3 * WIDTH);
        for (int e = start; e < end; e++) {
            int other = columns[e] * stride + c;
            int own = (e - start) * WIDTH + (c & (WIDTH - 1));
            FloatVector sum = fromArray(SPECIES, lanes, own);
            FloatVector y0 = fromArray(SPECIES, right, other);
            FloatVector y1 = fromArray(SPECIES, right, other + WIDTH);
            FloatVector y2 = fromArray(SPECIES, right, other + 2 * WIDTH);
            FloatVector y3 = fromArray(SPECIES, right, other + 3 * WIDTH);
            if (distances) {
                FloatVector d0 = x0.sub(y0);
                FloatVector d1 = x1.sub(y1);
                FloatVector d2 = x2.sub(y2);
                FloatVector d3 = x3.sub(y3);
                d3.fma(d3, d2.fma(d2, d1.fma(d1, d0.fma(d0, sum)))).intoArray(lanes, own);
            } else {
                x3.fma(y3, x2.fma(y2, x1.fma(y1, x0.fma(y0, sum)))).intoArray(lanes, own);
            }
        }
    }

    private static void addOne(
            int[] columns,
            int start,
            int end,
            float[] left,
            int at,
            float[] right,
            int c,
            int stride,
            boolean distances,
            float[] lanes) {
        FloatVector x0 = fromArray(SPECIES, left, at);
        for (int e = start; e < end; e++) {
            int other = columns[e] * stride + c;
            int own = (e - start) * WIDTH + (c & (WIDTH - 1));
            FloatVector sum = fromArray(SPECIES, lanes, own);
            FloatVector y0 = fromArray(SPECIES, right, other);
            if (distances) {
                FloatVector d0 = x0.sub(y0);
                d0.fma(d0, sum).intoArray(lanes, own);
            } else {
                x0.fma(y0, sum).intoArray(lanes, own);
            }
        }
    }
}

package dev.gnaw.math.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.RandomMatrices;
import dev.gnaw.math.Sparsity;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The vector kernels give the scalar twin's bits, at sizes on both sides of every unrolled step. */
class KernelsTest {
    private static final int[] ROWS = {1, 3, 4, 5, 9, 263};
    private static final int DEPTH = 37;

    private final SplittableRandom random = new SplittableRandom(1);

    static IntStream strides() {
        return IntStream.of(1, 2, 3, 4, 5, 7, 8, 9, 17).map(vectors -> vectors * Kernels.WIDTH);
    }

    @ParameterizedTest
    @MethodSource("strides")
    void multiply(int stride) {
        for (int rows : ROWS) {
            int depth = 150;
            int side = Kernels.padded(Math.max(rows, depth));
            float[] a = floats(side * side);
            float[] b = floats(depth * stride);
            for (Kernels.Panel panel :
                    List.of(new Kernels.Panel(a, side, false, 0, depth), new Kernels.Panel(a, side, true, 5, depth))) {
                assertTwins((rows + 1) * stride, (kernels, c) -> kernels.multiply(panel, b, c, stride, 0, rows));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("strides")
    void sparseProducts(int stride) {
        for (int columns : ROWS) {
            Sparsity entries = RandomMatrices.sparse(DEPTH, columns, random).sparsity();
            Kernels.Rows rows = entries.range(2, DEPTH - 1);
            float[] w = floats(entries.size());
            float[] left = floats(DEPTH * stride);
            float[] right = floats(columns * stride);
            assertTwins(left.length, (kernels, out) -> kernels.gather(rows, w, right, out, stride));
            for (int from : new int[] {0, Kernels.WIDTH}) {
                assertTwins(right.length, (kernels, out) -> kernels.scatter(rows, w, left, out, stride, from, stride));
            }
            assertTwins(w.length, (kernels, out) -> kernels.addDots(rows, left, right, stride, out));
            assertTwins(w.length, (kernels, out) -> kernels.addSquaredDistances(rows, left, right, stride, out));
        }
    }

    @ParameterizedTest
    @CsvSource({"1,1000", "2,1000", "7,2", "64,1000", "64,3", "200,1e30"})
    void mediansWithTiesAndOutliers(int count, float levels) {
        int stride = 2 * Kernels.WIDTH;
        Kernels.Rows rows =
                new Kernels.Rows(new int[] {0, count}, IntStream.range(0, count).toArray(), 0, 1);
        float[] in = RandomMatrices.dense(count, stride, random)
                .map(x -> Math.rint(x * levels))
                .data();
        in[0] = Float.NaN;
        in[1] = Float.NEGATIVE_INFINITY;
        in[2] = Float.MAX_VALUE;
        for (int spread = 0; spread < 2; spread++) {
            float[] w = new float[count];
            for (int e = 0; e < count; e++) {
                w[e] = (1 + spread * (e - (count - 1) / 2f) / count) / count;
            }
            int[] sorted = new int[stride];
            int[] bisected = new int[stride];
            assertTwins(
                    stride,
                    (kernels, out) -> kernels.medians(
                            rows, w, in, stride, out, kernels instanceof ScalarKernels ? sorted : bisected));
            assertThat(bisected).isEqualTo(sorted);
        }
    }

    @ParameterizedTest
    @CsvSource({"1,16", "4,48", "8,64", "16,80", "32,160"})
    void attention(int heads, int stride) {
        Sparsity entries = RandomMatrices.sparse(DEPTH, DEPTH, random).sparsity();
        Kernels.Rows rows = entries.range(0, DEPTH);
        float[] w = RandomMatrices.dense(1, entries.size(), random)
                .map(x -> Math.max(x, 0))
                .data();
        IntStream.range(0, DEPTH).forEach(i -> w[entries.start(i)] = 1);
        AttentionInputs in =
                new AttentionInputs(heads, 0.2f, w, scores(heads), scores(heads), floats(DEPTH * stride), stride);
        float[] out = floats(DEPTH * stride);
        float[] gradient = floats(out.length);
        assertTwins(out.length, (kernels, y) -> kernels.attend(rows, in, y));
        float[][][] sums = new float[2][4][out.length + w.length];
        List<Kernels> twins = List.of(new ScalarKernels(), new VectorKernels());
        for (int twin = 0; twin < 2; twin++) {
            float[][] s = sums[twin];
            twins.get(twin).attendBackward(rows, in, out, gradient, new AttentionInputs.Sums(s[0], s[1], s[2], s[3]));
        }
        assertThat(sums[1]).isDeepEqualTo(sums[0]);
    }

    private float[] scores(int heads) {
        DenseMatrix scores = RandomMatrices.dense(DEPTH, heads, random);
        return DenseMatrix.tabulate(DEPTH, Kernels.padded(heads), (i, t) -> 30 * scores.get(i, t % heads))
                .data();
    }

    @ParameterizedTest
    @MethodSource("strides")
    void rowOperations(int length) {
        int at = Kernels.WIDTH;
        float[] x = floats(length + 2 * at);
        float[] gate = floats(x.length);
        gate[at] = 0;
        assertTwins(x.length, (kernels, y) -> kernels.addScaled(0.3f, x, 2 * at, y, at, length));
        assertTwins(x.length, (kernels, y) -> kernels.gate(gate, 0.2f, x, y, at, at + length));
        int[] masks = random.ints(length / Kernels.WIDTH, 0, 1 << Kernels.WIDTH).toArray();
        assertTwins(x.length, (kernels, y) -> kernels.scaleOrClear(masks, 1.5f, y, at));
        assertTwins(2 * length, (kernels, y) -> kernels.addToRows(x, y, length, 1, 2));
        assertTwins(x.length, (kernels, y) -> kernels.addProduct(x, 2 * at, gate, 0, y, at, length));
        assertTwins(x.length, (kernels, y) -> kernels.scaleEach(x, 2 * at, y, at, length));

        assertTwins(x.length, (kernels, y) -> kernels.scale(0.3f, y, at, length));
        assertTwins(x.length, (kernels, y) -> {
            kernels.addScaled(100, x, 0, y, 0, length);
            kernels.exponentiate(y, 0, y.length, 30);
        });
        assertTwins(x.length, (kernels, y) -> y[0] = kernels.dot(x, 2 * at, y, at, length));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 8, 9, 16, 17, 47})
    void theLargestElementIgnoresThePaddingAndTheExcludedOne(int count) {
        DenseMatrix negative = RandomMatrices.dense(2, count, random).map(x -> -1 - Math.abs(x));
        IntStream.range(-1, count).forEach(excluded -> {
            float largest = (float) IntStream.range(0, count)
                    .filter(column -> column != excluded)
                    .mapToDouble(column -> negative.get(1, column))
                    .max()
                    .orElse(Double.NEGATIVE_INFINITY);
            assertThat(List.of(new ScalarKernels(), new VectorKernels()))
                    .extracting(kernels -> kernels.largest(negative.data(), negative.stride(), count, excluded))
                    .containsOnly(largest);
        });
    }

    private void assertTwins(int length, BiConsumer<Kernels, float[]> operation) {
        float[] scalar = floats(length);
        float[] vector = scalar.clone();
        operation.accept(new ScalarKernels(), scalar);
        operation.accept(new VectorKernels(), vector);
        assertThat(vector).isEqualTo(scalar);
    }

    private float[] floats(int count) {
        return RandomMatrices.dense(1, count, random).toArray();
    }
}

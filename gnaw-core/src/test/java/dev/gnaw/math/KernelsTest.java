package dev.gnaw.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The vector kernels give the scalar twin's bits, at sizes on both sides of every unrolled step. */
class KernelsTest {
    private static final int[] ROWS = {1, 3, 4, 5, 9};
    private static final int DEPTH = 37;

    private final SplittableRandom random = new SplittableRandom(1);

    static IntStream strides() {
        return IntStream.of(1, 2, 3, 4, 5, 7, 8, 9, 17).map(vectors -> vectors * Kernels.WIDTH);
    }

    @ParameterizedTest
    @MethodSource("strides")
    void multiply(int stride) {
        for (int rows : ROWS) {
            float[] a = floats((rows + 1) * DEPTH);
            float[] b = floats(DEPTH * stride);
            for (Kernels.Panel panel :
                    List.of(new Kernels.Panel(a, DEPTH, 1, 0, DEPTH), new Kernels.Panel(a, 1, rows + 1, 5, 30))) {
                assertTwins((rows + 2) * stride, (kernels, c) -> kernels.multiply(panel, b, c, stride, 1, rows + 1));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("strides")
    void gatherAndScatter(int stride) {
        for (int columns : ROWS) {
            Sparsity entries = RandomMatrices.sparse(DEPTH, columns, random).sparsity();
            float[] w = floats(entries.size());
            float[] in = floats(DEPTH * stride);
            assertTwins(DEPTH * stride, (kernels, out) -> kernels.gather(entries, w, in, out, stride, 2, DEPTH - 1));
            for (int from : new int[] {0, Kernels.WIDTH}) {
                assertTwins(
                        columns * stride,
                        (kernels, out) -> kernels.scatter(entries, w, DEPTH - 1, in, out, stride, from, stride));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"1,7", "8,8", "3,5", "4,64", "17,1", "40,3", "2,23"})
    void gatherAndScatterByHead(int heads, int width) {
        Sparsity entries = RandomMatrices.sparse(DEPTH, DEPTH, random).sparsity();
        DenseMatrix w = RandomMatrices.dense(entries.size(), heads, random);
        DenseMatrix in = RandomMatrices.dense(DEPTH, heads * width, random);
        DenseMatrix scalar = RandomMatrices.dense(DEPTH, heads * width, random);
        DenseMatrix vector = scalar.copy();
        new ScalarKernels().gatherHeads(entries, w, in, scalar, 2, DEPTH - 1);
        new VectorKernels().gatherHeads(entries, w, in, vector, 2, DEPTH - 1);
        new ScalarKernels().scatterHeads(entries, w, in, scalar, 0, in.stride());
        new VectorKernels().scatterHeads(entries, w, in, vector, 0, in.stride());
        assertThat(vector).isEqualTo(scalar);
    }

    @ParameterizedTest
    @MethodSource("strides")
    void rowOperations(int length) {
        int at = Kernels.WIDTH;
        float[] x = floats(length + 2 * at);
        float[] gate = floats(x.length);
        gate[at] = 0;
        assertTwins(x.length, (kernels, y) -> kernels.addScaled(0.3f, x, 2 * at, y, at, length));
        assertTwins(x.length, (kernels, y) -> kernels.gate(gate, 0.2f, y, at, at + length));
        assertTwins(x.length, (kernels, y) -> kernels.addProduct(x, 2 * at, gate, 0, y, at, length));
        assertTwins(x.length, (kernels, y) -> kernels.raise(x, 2 * at, y, at, length));
        assertTwins(x.length, (kernels, y) -> kernels.scaleEach(x, 2 * at, y, at, length));

        assertTwins(x.length, (kernels, y) -> kernels.scale(0.3f, y, at, length));
        assertTwins(x.length, (kernels, y) -> {
            kernels.addScaled(100, x, 0, y, 0, length);
            kernels.exponentiate(y, 30);
        });
        assertTwins(x.length, (kernels, y) -> y[0] = kernels.dot(x, 2 * at, y, at, length));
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

package dev.gnaw.autodiff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Normalisation;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The soft top-k and the soft median, against their definitions. */
class RelaxationsTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final int[] offsets = {0, 7, 8, 11, 20};
    private final int[] counts = {3, 1, 5, 4};

    /** Each column holds spaced values in a random order, so that a small step changes no ranking. */
    private DenseMatrix spaced(int rows, int columns, double gap) {
        int[][] orders = Stream.generate(() -> Selection.shuffled(Selection.range(rows), random))
                .limit(columns)
                .toArray(int[][]::new);
        return DenseMatrix.tabulate(rows, columns, (i, j) -> gap * (orders[j][i] - rows / 2.0));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 1, 100})
    void topKIsTheSumOfRepeatedSoftmaxes(double gap) {
        DenseMatrix scores = spaced(20, 1, gap);
        double[][] expected = new double[20][1];
        for (int i = 0; i < counts.length; i++) {
            double[] left = Arrays.copyOfRange(scores.transpose().values(0), offsets[i], offsets[i + 1]);
            for (int round = 0; round < Math.min(counts[i], left.length); round++) {
                double[] p = Literal.softmax(left);
                for (int j = 0; j < p.length; j++) {
                    expected[offsets[i] + j][0] += p[j];
                }
                left[Selection.argMax(p)] = Double.NEGATIVE_INFINITY;
            }
        }
        Literal.assertClose(TopK.relaxed(Tensor.of(scores), offsets, counts).value(), expected, 1e-5);
    }

    @Test
    void topKHasItsGradient() {
        FiniteDifferences.check(
                spaced(20, 1, 0.1), x -> TopK.relaxed(x, offsets, counts).scaled(4));
    }

    /** Six rows over nine nodes, each summing to 1. */
    private SparseMatrix weights() {
        DenseMatrix raw =
                DenseMatrix.tabulate(6, 9, (i, j) -> i == j || random.nextBoolean() ? random.nextDouble(0.1, 1) : 0);
        return (SparseMatrix) Normalisation.L1.apply(SparseMatrix.ofRows(6, 9, raw::row));
    }

    private static Tensor pool(SparseMatrix weights, Tensor messages, double temperature) {
        BitSet all = new BitSet();
        all.set(0, weights.rows());
        return new MedianPooling(weights, temperature).apply(messages, all);
    }

    @Test
    void rowsPooledApartHaveTheBitsOfTheWhole() {
        SparseMatrix weights = weights();
        MedianPooling remembering = new MedianPooling(weights, 0.5);
        for (DenseMatrix messages : List.of(spaced(9, 20, 0.3), spaced(9, 20, 0.3))) {
            DenseMatrix whole = pool(weights, Tensor.of(messages), 0.5).value();
            for (int i = 0; i < weights.rows(); i++) {
                int[] row = {i};
                BitSet wanted = BitSet.valueOf(new long[] {1L << i | 1});
                assertThat(MedianPooling.row(weights.row(i), messages, 0.5))
                        .isEqualTo(whole.select(row))
                        .isEqualTo(remembering
                                .apply(Tensor.of(messages), wanted)
                                .value()
                                .select(row));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.5, 5})
    void theSoftMedianFollowsItsThreeSteps(double temperature) {
        SparseMatrix weights = weights();
        DenseMatrix messages = spaced(9, 4, 0.3);
        double[][] expected = Arrays.stream(Literal.of(weights))
                .map(row -> softMedian(row, Literal.of(messages), temperature))
                .toArray(double[][]::new);
        Literal.assertClose(pool(weights, Tensor.of(messages), temperature).value(), expected, 1e-4);
    }

    private static double[] softMedian(double[] a, double[][] x, double temperature) {
        double[] median = Arrays.stream(Literal.transpose(x))
                .mapToDouble(column -> Arrays.stream(column)
                        .filter(value -> IntStream.range(0, a.length)
                                        .mapToDouble(v -> column[v] <= value ? a[v] : 0)
                                        .sum()
                                >= 0.5)
                        .min()
                        .orElseThrow())
                .toArray();
        double[] s = Literal.softmax(Arrays.stream(Literal.plus(x, -1, new double[][] {median}))
                .mapToDouble(offset ->
                        -Math.sqrt(Arrays.stream(offset).map(d -> d * d).sum())
                                / (temperature * Math.sqrt(offset.length)))
                .toArray());
        double[][] shares = Literal.tabulate(1, a.length, (i, v) -> s[v] * a[v]);
        return Literal.times(Literal.map(shares, share -> share / Literal.sum(shares[0])), x)[0];
    }

    @Test
    void aHotSoftMedianIsTheWeightedMean() {
        SparseMatrix weights = weights();
        DenseMatrix messages = spaced(9, 4, 0.3);
        Literal.assertClose(pool(weights, Tensor.of(messages), 1e9).value(), Literal.of(weights.times(messages)), 1e-5);
    }

    @Test
    void theSoftMedianHasItsGradient() {
        MedianPooling pooling = new MedianPooling(weights(), 0.5);
        BitSet wanted = BitSet.valueOf(new long[] {0b111011});
        FiniteDifferences.check(
                spaced(9, 4, 0.3),
                x -> pooling.apply(x, wanted).select(wanted.stream().toArray()));
    }
}

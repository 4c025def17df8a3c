package dev.gnaw.autodiff;

import static dev.gnaw.autodiff.FiniteDifferences.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.RandomMatrices;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every operation of the tape, against finite differences. */
class GradientsTest {
    private static final int NODES = 5;

    /** Self-loops first, and not symmetric, so that a mix-up of rows and columns shows. */
    private static final Sparsity ENTRIES =
            new Sparsity(new int[] {0, 3, 5, 9, 10, 12}, new int[] {0, 1, 4, 1, 2, 2, 0, 1, 3, 3, 4, 2}, NODES);

    private final SplittableRandom random = new SplittableRandom(6);

    private DenseMatrix any(int rows, int columns) {
        return RandomMatrices.dense(rows, columns, random);
    }

    private DenseMatrix edgeWeights() {
        return any(1, ENTRIES.size()).map(x -> 1 + x / 2);
    }

    @Test
    void theCheckCatchesAWrongSlope() {
        assertThatThrownBy(() -> check(any(2, 3), x -> x.map(v -> v * v, v -> 2.02 * v)))
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void products() {
        check(any(5, 17), any(17, 3), Tensor::times);
        check(any(4, 4), x -> x.times(x));
        check(any(7, 3), Factor.of(RandomMatrices.sparse(6, 7, random))::times);
        check(any(3, 17), any(3, 17), Tensor::multiply);
        check(any(3, 17), any(3, 1), Tensor::scaleRows);
        check(any(3, 4), x -> x.scaled(-1.5));
    }

    @Test
    void sums() {
        check(any(3, 4), any(3, 4), Tensor::plus);
        check(any(3, 4), any(5, 4), (x, y) -> x.plusHead(0.3, y));
        check(any(3, 17), any(1, 17), Tensor::plusRow);
        check(any(5, 3), any(2, 3), Tensor::plusTail);
    }

    @Test
    void sumsRefuseMismatchedRows() {
        Tensor three = Tensor.of(any(3, 4));
        Tensor five = Tensor.of(any(5, 4));
        assertThatThrownBy(() -> three.plus(five)).hasMessage("cannot add 5 rows to 3");
        assertThatThrownBy(() -> five.plus(three)).hasMessage("cannot add 3 rows to 5");
        assertThatThrownBy(() -> five.plusHead(1, three)).hasMessage("cannot add 3 rows to 5");
    }

    @Test
    void rearrangements() {
        check(any(4, 3), x -> x.select(new int[] {3, 0, 3}));
        check(any(4, 3), x -> x.head(2));
        check(any(2, 17), Tensor::transpose);
    }

    @ParameterizedTest
    @EnumSource
    void activations(Activation activation) {
        check(any(3, 17).map(x -> 3 * x), activation::apply);
    }

    @Test
    void dropout() {
        check(any(3, 17), x -> Dropout.apply(x, 0.4, 9));
    }

    @Test
    void losses() {
        check(any(5, 3), x -> Losses.crossEntropy(x, new int[] {2, 0, 1, 2}));
        check(any(3, 1), x -> Losses.squaredError(x, new float[] {1, -2, 0}));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, NODES})
    void propagation(int rows) {
        check(edgeWeights(), any(NODES, 17), (w, x) -> Edges.propagate(ENTRIES, w, x, rows));
    }

    @Test
    void edgeValues() {
        check(any(NODES, 3), x -> Edges.dots(ENTRIES, x));
        check(edgeWeights(), w -> Edges.normalise(ENTRIES, w));
        check(edgeWeights(), w -> Edges.shares(ENTRIES, w, 0.1f));
        check(edgeWeights(), w -> Edges.shares(ENTRIES, w, 10));
        check(edgeWeights(), w -> Edges.take(w, new int[] {11, 0, 0, 5}));
    }

    @ParameterizedTest
    @CsvSource({"1,3", "1,5", "3,3", "8,5", "17,5"})
    void attention(int heads, int rows) {
        // With x = 1 or -1 in a node's row, every sum of scores lies far from the kink, on either side.
        DenseMatrix x =
                DenseMatrix.tabulate(NODES, 2, (i, j) -> j == 0 ? 2 * (i % 2) - 1 : random.nextDouble(-0.3, 0.3));
        DenseMatrix transform = any(2, 2 * heads).map(w -> 1 + w / 4);
        DenseMatrix source = any(heads, 2).map(a -> 0.5 + a / 8);
        DenseMatrix target = any(heads, 2).map(a -> a / 20);
        DenseMatrix weights = edgeWeights();
        Function<List<Tensor>, Tensor> layer =
                in -> new Attention(in.get(0), in.get(1), in.get(2), 0.2).apply(ENTRIES, in.get(3), in.get(4), rows);
        List<DenseMatrix> inputs = List.of(transform, source, target, weights, x);
        check(inputs, layer);

        DenseMatrix m = x.times(transform);
        DenseMatrix expected = DenseMatrix.tabulate(rows, 2 * heads, (i, c) -> {
            double sum = 0;
            double total = 0;
            for (int e = ENTRIES.start(i); e < ENTRIES.end(i); e++) {
                int j = ENTRIES.column(e);
                double score = 0;
                for (int own = c / 2 * 2, unit = 0; unit < 2; unit++) {
                    score += source.get(c / 2, unit) * m.get(j, own + unit)
                            + target.get(c / 2, unit) * m.get(i, own + unit);
                }
                double power = weights.get(0, e) * Math.exp(Math.max(score, 0.2 * score));
                sum += power * m.get(j, c);
                total += power;
            }
            return sum / total;
        });
        assertThat(layer.apply(inputs.stream().map(Tensor::of).toList()).value().data())
                .containsExactly(expected.data(), within(1e-5f));
    }

    @Test
    void aSparseFactorHasItsGradientBeforeAndAfterItKeepsItsTranspose() {
        SparseFactor factor = new SparseFactor(ENTRIES, edgeWeights().data(), 3);
        check(any(NODES, 17), factor::times);
        check(any(NODES, 17), factor::times);
    }

    @Test
    void fusedStepsGiveWhatTheirPartsGive() {
        DenseMatrix x = any(90, 33);
        assertThat(Dropout.afterRelu(Tensor.of(x), 0.4, 9).value())
                .isEqualTo(Dropout.apply(Tensor.of(x).leakyRelu(0), 0.4, 9).value());
        check(any(3, 17), v -> Dropout.afterRelu(v, 0.4, 9));
        check(any(3, 17), any(1, 17), (v, row) -> v.scaled(2).plusRowInPlace(row));
    }

    @Test
    void dropoutDropsItsShareAndKeepsTheMean() {
        float[] kept = Dropout.apply(Tensor.of(DenseMatrix.tabulate(400, 50, (i, j) -> 3)), 0.25, 1)
                .value()
                .toArray();
        assertThat(kept).containsOnly(0, 4);
        assertThat(SparseVector.of(kept).size()).isCloseTo(15_000, within(250));
    }
}

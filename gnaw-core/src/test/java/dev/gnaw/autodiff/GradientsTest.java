package dev.gnaw.autodiff;

import static dev.gnaw.autodiff.FiniteDifferences.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.RandomMatrices;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import java.util.SplittableRandom;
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
    @CsvSource({"1,3", "1,5", "3,3", "3,5"})
    void attention(int heads, int rows) {
        int entries = ENTRIES.start(rows);
        check(any(NODES, 2 * heads), any(heads, 2), Attention::scores);
        check(any(entries, heads), x -> x.leakyRelu(0.2));
        Tensor weights = Tensor.of(edgeWeights());
        // Sums lie on both sides of the kink, and never near it.
        DenseMatrix source = DenseMatrix.tabulate(NODES, heads, (i, j) -> (i % 2 - 0.5) * random.nextDouble(1, 2));
        DenseMatrix target = DenseMatrix.tabulate(rows, heads, (i, j) -> random.nextDouble(-0.4, 0.4));
        check(source, target, (s, t) -> Attention.shares(ENTRIES, weights, s, t, 0.2));
        check(edgeWeights(), source, (w, s) -> Attention.shares(ENTRIES, w, s, Tensor.of(target), 0.2));
        check(any(entries, heads), any(NODES, 2 * heads), (shares, x) -> Attention.aggregate(ENTRIES, rows, shares, x));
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

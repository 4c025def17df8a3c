package dev.gnaw.math;

import static dev.gnaw.math.RandomMatrices.dense;
import static dev.gnaw.math.RandomMatrices.sparse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatrixTest {
    private final SplittableRandom random = new SplittableRandom(2);

    @ParameterizedTest
    @CsvSource({"1,1,1", "3,17,7", "5,129,16", "33,15,33", "258,131,65", "7,300,130"})
    void productsAgreeWithPlainLoops(int rows, int depth, int columns) {
        for (Matrix left : List.of(dense(rows, depth, random), sparse(rows, depth, random))) {
            DenseMatrix right = dense(depth, columns, random);
            assertClose(left.times(right), product(left.toDense(), right));

            DenseMatrix tall = dense(rows, columns, random);
            DenseMatrix sum = dense(depth, columns, random);
            DenseMatrix added = product(left.toDense().transpose(), tall);
            DenseMatrix expected = DenseMatrix.tabulate(depth, columns, (i, j) -> sum.get(i, j) + added.get(i, j));
            left.addTransposeTimes(tall, sum);
            assertClose(sum, expected);
        }
    }

    @Test
    void largeProductsHaveTheSameBitsOnAnyNumberOfThreads() {
        DenseMatrix right = dense(500, 200, random);
        for (Matrix left : List.of(dense(500, 500, random), sparse(500, 500, random))) {
            Supplier<DenseMatrix> work = () -> {
                DenseMatrix sum = left.times(right);
                left.addTransposeTimes(right, sum);
                return sum;
            };
            assertThat(Parallel.withThreads(3, work)).isEqualTo(Parallel.withThreads(1, work));
            assertClose(left.times(right), product(left.toDense(), right));
        }
    }

    @ParameterizedTest
    @CsvSource({"100,7", "140,16"})
    void tallProductsAreRightOnAnyNumberOfThreads(int depth, int columns) {
        DenseMatrix left = dense(17_001, depth, random);
        DenseMatrix right = dense(depth, columns, random);
        assertClose(left.times(right), product(left, right));
        DenseMatrix tall = dense(left.rows(), columns, random).map(x -> x / 100);
        assertClose(left.transposeTimes(tall), product(left.transpose(), tall));
        assertThat(Parallel.withThreads(3, () -> left.transposeTimes(tall)))
                .isEqualTo(Parallel.withThreads(1, () -> left.transposeTimes(tall)));
    }

    @Test
    void sparseAndDenseMatricesRearrangeAlike() {
        SparseMatrix matrix = sparse(9, 20, random);
        DenseMatrix twin = matrix.toDense();
        int[] rows = {8, 0, 8, 3};
        List<SparseVector> more = List.of(matrix.row(2), SparseVector.EMPTY);
        assertThat(matrix.transpose().toDense()).isEqualTo(twin.transpose());
        assertThat(matrix.select(rows).toDense()).isEqualTo(twin.select(rows));
        assertThat(matrix.append(more).toDense()).isEqualTo(twin.append(more));
        assertThat(matrix.row(1).dot(matrix.row(4))).isCloseTo(twin.dot(1, twin, 4), within(1e-6));
    }

    @Test
    void columnSquaresAreTheDiagonalOfTheGramMatrix() {
        for (Matrix matrix : List.of(dense(9, 20, random), sparse(9, 20, random))) {
            DenseMatrix gram = product(matrix.toDense().transpose(), matrix.toDense());
            assertThat(matrix.columnSquares())
                    .containsExactly(
                            IntStream.range(0, 20)
                                    .mapToDouble(c -> gram.get(c, c))
                                    .toArray(),
                            within(1e-5));
        }
    }

    private static DenseMatrix product(DenseMatrix left, DenseMatrix right) {
        return DenseMatrix.tabulate(left.rows(), right.columns(), (i, j) -> {
            double sum = 0;
            for (int k = 0; k < right.rows(); k++) {
                sum += (double) left.get(i, k) * right.get(k, j);
            }
            return sum;
        });
    }

    /** Compares the padding too, which must stay zero. */
    private static void assertClose(DenseMatrix actual, DenseMatrix expected) {
        assertThat(actual.data().length).isEqualTo(expected.data().length);
        for (int at = 0; at < expected.data().length; at++) {
            assertThat(actual.data()[at]).isCloseTo(expected.data()[at], within(1e-4f));
        }
    }
}

package dev.gnaw.autodiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.RandomMatrices;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Checks the tape's gradients of a function against central differences. */
public final class FiniteDifferences {
    /** Large enough to rise above the rounding of floats. Keep the inputs further than this from any kink. */
    private static final float STEP = 1f / 256;

    private static final double TOLERANCE = 2e-3;

    private FiniteDifferences() {}

    public static void check(DenseMatrix x, UnaryOperator<Tensor> function) {
        check(List.of(x), inputs -> function.apply(inputs.get(0)));
    }

    public static void check(DenseMatrix x, DenseMatrix y, BiFunction<Tensor, Tensor, Tensor> function) {
        check(List.of(x, y), inputs -> function.apply(inputs.get(0), inputs.get(1)));
    }

    /** Checks every element of every input, through a random weighted sum of the outputs. */
    public static void check(List<DenseMatrix> inputs, Function<List<Tensor>, Tensor> function) {
        Tape tape = new Tape();
        List<Tensor> variables = inputs.stream().map(tape::variable).toList();
        Tensor output = function.apply(variables);
        SplittableRandom random = new SplittableRandom(0);
        DenseMatrix probe = RandomMatrices.dense(output.rows(), output.columns(), random);
        // A gradient is already waiting, as if another step had used the input: a pullback must add, not overwrite.
        variables.forEach(variable -> variable.gradient().add(1, variable.value()));
        tape.backward(output, probe);

        DoubleSupplier weightedSum = () -> dot(
                probe, function.apply(inputs.stream().map(Tensor::of).toList()).value());
        for (int input = 0; input < inputs.size(); input++) {
            DenseMatrix x = inputs.get(input);
            DenseMatrix expected = DenseMatrix.tabulate(x.rows(), x.columns(), (i, j) -> slope(x, i, j, weightedSum));
            double scale = Math.sqrt(dot(expected, expected) / expected.storedCount());
            assertThat(scale).as("the effect of input %d", input).isGreaterThan(10 * TOLERANCE);
            expected.add(1, x);
            assertThat(variables.get(input).gradient().data())
                    .as("the gradient of input %d, with its padding", input)
                    .containsExactly(expected.data(), within((float) (TOLERANCE * Math.max(1, scale))));
        }
    }

    private static double slope(DenseMatrix x, int row, int column, DoubleSupplier function) {
        float centre = x.get(row, column);
        x.set(row, column, centre + STEP);
        double above = function.getAsDouble();
        x.set(row, column, centre - STEP);
        double below = function.getAsDouble();
        x.set(row, column, centre);
        return (above - below) / (2 * STEP);
    }

    private static double dot(DenseMatrix a, DenseMatrix b) {
        return IntStream.range(0, a.data().length)
                .mapToDouble(i -> (double) a.data()[i] * b.data()[i])
                .sum();
    }
}

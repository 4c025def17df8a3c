package dev.gnaw.model.incremental;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.math.DenseMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * A row of numbers for each node, as a formula in that node's own rows of some {@link RowTable}s. It mirrors {@link
 * dev.gnaw.autodiff.Tensor}, but is evaluated one node at a time, and only where an edit has changed something.
 */
public class Rows {
    /** Writes a node's row over the only row of the output. */
    @FunctionalInterface
    public interface Formula {
        void write(int node, DenseMatrix output);
    }

    final int width;
    final List<RowTable> inputs;
    final Formula formula;

    Rows(int width, List<RowTable> inputs, Formula formula) {
        this.width = width;
        this.inputs = inputs;
        this.formula = formula;
    }

    /** Returns any formula in a node's degree and its own rows of these tables. */
    public static Rows of(int width, Formula formula, RowTable... inputs) {
        return new Rows(
                width,
                Arrays.stream(inputs).filter(table -> !table.isConstant()).toList(),
                formula);
    }

    /** Returns these rows after a change that is made in place. */
    public Rows then(Formula change) {
        return new Rows(width, inputs, (node, output) -> {
            formula.write(node, output);
            change.write(node, output);
        });
    }

    /** Multiplies each row by a number, which may depend on the node's present degree. */
    public Rows scaled(IntToDoubleFunction factor) {
        return then((node, output) -> output.scaleRow(0, (float) factor.applyAsDouble(node)));
    }

    public Rows plusRow(DenseMatrix row) {
        return then((node, output) -> output.addRow(0, 1, row, 0));
    }

    public Rows activated(Activation activation) {
        return then((node, output) -> activation.applyInPlace(output));
    }

    /** {@code this + scale other}. */
    public Rows plus(double scale, Rows other) {
        DenseMatrix term = new DenseMatrix(1, width);
        return new Rows(
                width,
                Stream.concat(inputs.stream(), other.inputs.stream()).distinct().toList(),
                (node, output) -> {
                    formula.write(node, output);
                    other.formula.write(node, term);
                    output.addRow(0, (float) scale, term, 0);
                });
    }

    public Rows times(DenseMatrix weights) {
        DenseMatrix left = new DenseMatrix(1, width);
        return new Rows(weights.columns(), inputs, (node, output) -> {
            formula.write(node, left);
            output.clearRow(0);
            output.addRowProduct(0, left, weights);
        });
    }
}

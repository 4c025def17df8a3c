package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.DenseProducts;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A matrix that knows how to pass a gradient back to the variables it came from. One made only of constants records
 * nothing, so prediction runs the same code as training at no extra cost.
 *
 * <p>An operation computes its value and names a pullback for each input: {@code Tensor.of(value).from(input, ...)}.
 */
public final class Tensor implements Factor {
    private final DenseMatrix value;
    private final Tape.@Nullable Slot slot;

    Tensor(DenseMatrix value, Tape.@Nullable Slot slot) {
        this.value = value;
        this.slot = slot;
    }

    /** A constant. */
    public static Tensor of(DenseMatrix value) {
        return new Tensor(value, null);
    }

    /** This value, as one that depends on the input. */
    public Tensor from(Tensor input, Pullback pullback) {
        if (input.slot == null) {
            return this;
        }
        Tape.Slot output = slot != null ? slot : new Tape.Slot(input.slot.tape, value);
        output.tape.record(output, input.slot, pullback);
        return new Tensor(value, output);
    }

    /** This value, as one that depends on all the inputs, to whose {@link #gradient gradients} one pullback adds. */
    Tensor from(List<Tensor> inputs, Consumer<DenseMatrix> pullback) {
        for (Tensor input : inputs) {
            if (input.slot != null) {
                Tape.Slot output = new Tape.Slot(input.slot.tape, value);
                output.tape.record(output, pullback);
                return new Tensor(value, output);
            }
        }
        return this;
    }

    /**
     * The result of an operation that keeps this shape. Its gradient is changed where it lies into this one's, which
     * spares the memory of a second. Further inputs may be named after this one.
     */
    public Tensor into(DenseMatrix result, Consumer<DenseMatrix> pullback) {
        if (slot == null) {
            return of(result);
        }
        Tape.Slot output = new Tape.Slot(slot.tape, result);
        slot.tape.recordInPlace(output, slot, pullback);
        return new Tensor(result, output);
    }

    public DenseMatrix value() {
        return value;
    }

    public int rows() {
        return value.rows();
    }

    public int columns() {
        return value.columns();
    }

    public boolean isVariable() {
        return slot != null;
    }

    /** What the tape's backward pass found. */
    public DenseMatrix gradient() {
        return Objects.requireNonNull(slot, "a constant has no gradient").gradient();
    }

    @Override
    public Tensor times(Tensor weights) {
        return headTimes(rows(), weights);
    }

    /** The product of the first rows, which are not copied. */
    Tensor headTimes(int rows, Tensor weights) {
        DenseMatrix left = value;
        DenseMatrix right = weights.value;
        DenseMatrix product = new DenseMatrix(rows, right.columns());
        left.addTimes(right, product);
        return of(product)
                .from(weights, (g, sum) -> DenseProducts.addTransposed(left, g, sum))
                .from(this, (g, sum) -> {
                    // Transposing is slow, so it is done to the smaller of the two.
                    if (g.rows() < right.rows() / 4) {
                        sum.add(1, right.times(g.transpose()).transpose());
                    } else {
                        g.addTimes(right.transpose(), sum);
                    }
                });
    }

    public Tensor plus(Tensor other) {
        return plus(1, other);
    }

    /**
     * {@code this + scale other}.
     *
     * @throws IllegalArgumentException if the shapes differ
     */
    public Tensor plus(double scale, Tensor other) {
        requireRows(other, other.rows() == rows());
        return plusHead(scale, other);
    }

    /**
     * {@code this + scale other}, with only the other's first rows, which are not copied.
     *
     * @throws IllegalArgumentException if the other has fewer rows
     */
    public Tensor plusHead(double scale, Tensor other) {
        requireRows(other, other.rows() >= rows());
        DenseMatrix total = value.copy();
        total.add((float) scale, other.value);
        return into(total, g -> {}).from(other, (g, sum) -> sum.add((float) scale, g));
    }

    private void requireRows(Tensor other, boolean fit) {
        if (!fit) {
            throw new IllegalArgumentException("cannot add " + other.rows() + " rows to " + rows());
        }
    }

    public Tensor scaled(double factor) {
        DenseMatrix scaled = value.copy();
        scaled.scale((float) factor);
        return into(scaled, g -> g.scale((float) factor));
    }

    /** Adds one row to every row. */
    public Tensor plusRow(Tensor row) {
        return plusRow(value.copy(), row);
    }

    /** As {@link #plusRow}, overwriting this value. That is safe for a product which nothing else has read. */
    public Tensor plusRowInPlace(Tensor row) {
        return plusRow(value, row);
    }

    private Tensor plusRow(DenseMatrix total, Tensor row) {
        total.addToRows(row.value);
        return into(total, g -> {}).from(row, (g, sum) -> sum.addRowProduct(0, DenseMatrix.ones(g.rows()), g));
    }

    /** The product, element by element. */
    public Tensor multiply(Tensor other) {
        DenseMatrix left = value;
        DenseMatrix right = other.value;
        DenseMatrix product = new DenseMatrix(rows(), columns());
        product.addProduct(left, right);
        return of(product)
                .from(this, (g, sum) -> sum.addProduct(g, right))
                .from(other, (g, sum) -> sum.addProduct(g, left));
    }

    /** Multiplies each row by its number in a column. */
    public Tensor scaleRows(Tensor column) {
        DenseMatrix rows = value;
        DenseMatrix scales = column.value;
        Pullback scale = (source, sum) -> rows.inBlocks((from, to) -> {
            for (int i = from; i < to; i++) {
                sum.addRow(i, scales.get(i, 0), source, i);
            }
        });
        DenseMatrix scaled = new DenseMatrix(rows(), columns());
        scale.add(rows, scaled);
        return of(scaled)
                .from(this, scale)
                .from(
                        column,
                        (g, sum) -> rows.inBlocks((from, to) -> {
                            for (int i = from; i < to; i++) {
                                sum.add(i, 0, g.dot(i, rows, i));
                            }
                        }));
    }

    /** Applies a function to each element. Its slope is given in terms of the argument. */
    public Tensor map(DoubleUnaryOperator function, DoubleUnaryOperator slope) {
        DenseMatrix x = value;
        return of(x.map(function)).from(this, (g, sum) -> sum.addProduct(g, x.map(slope)));
    }

    /** The given rows, in the given order. A row may be taken more than once. */
    public Tensor select(int[] rows) {
        return of(value.select(rows)).from(this, (g, sum) -> {
            for (int i = 0; i < rows.length; i++) {
                sum.addRow(rows[i], 1, g, i);
            }
        });
    }

    /** A column with the sum of each row. */
    public Tensor rowSums() {
        return times(of(DenseMatrix.tabulate(columns(), 1, (i, j) -> 1)));
    }

    /** The first rows, with rows of zeros where there are too few. */
    public Tensor head(int count) {
        return count == rows() ? this : of(value.resized(count)).from(this, (g, sum) -> sum.add(1, g));
    }

    /** Adds the other's rows to the last of these. */
    public Tensor plusTail(Tensor other) {
        int first = rows() - other.rows();
        DenseMatrix total = value.copy();
        for (int i = 0; i < other.rows(); i++) {
            total.addRow(first + i, 1, other.value, i);
        }
        return into(total, g -> {}).from(other, (g, sum) -> {
            for (int i = 0; i < sum.rows(); i++) {
                sum.addRow(i, 1, g, first + i);
            }
        });
    }

    public Tensor transpose() {
        return of(value.transpose()).from(this, (g, sum) -> sum.add(1, g.transpose()));
    }

    /** x where it is positive, and {@code slope x} elsewhere. */
    public Tensor leakyRelu(double slope) {
        DenseMatrix result = value.leakyRelu((float) slope);
        // Unless the slope is negative the result has x's signs, and x need not be kept.
        DenseMatrix signs = slope < 0 ? value : result;
        return into(result, g -> g.gate(signs, (float) slope));
    }
}

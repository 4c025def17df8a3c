package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records the operations on its variables, and plays them backwards once to find gradients. */
public final class Tape {
    private final Deque<Runnable> steps = new ArrayDeque<>();

    /** Where a tensor's gradient collects. It is apart from the value, so values that no step needs can be freed. */
    static final class Slot {
        final Tape tape;
        private final int rows;
        private final int columns;
        private @Nullable DenseMatrix gradient;

        Slot(Tape tape, DenseMatrix value) {
            this.tape = tape;
            this.rows = value.rows();
            this.columns = value.columns();
        }

        DenseMatrix gradient() {
            if (gradient == null) {
                gradient = new DenseMatrix(rows, columns);
            }
            return gradient;
        }
    }

    /** A value whose gradient is wanted. */
    public Tensor variable(DenseMatrix value) {
        return new Tensor(value, new Slot(this, value));
    }

    /** Finds the gradient of a single number. */
    public void backward(Tensor loss) {
        backward(loss, DenseMatrix.of(1, 1, 1));
    }

    /** Finds the gradient of a function of the output, given that function's own gradient. */
    public void backward(Tensor output, DenseMatrix gradient) {
        if (output.isVariable()) {
            output.gradient().add(1, gradient);
        }
        while (!steps.isEmpty()) {
            steps.pop().run();
        }
    }

    /** The output's gradient is turned into the input's where it lies, and then handed over. */
    void recordInPlace(Slot output, Slot input, Consumer<DenseMatrix> pullback) {
        steps.push(() -> {
            DenseMatrix gradient = output.gradient;
            if (gradient != null) {
                pullback.accept(gradient);
                output.gradient = null;
                if (input.gradient == null) {
                    input.gradient = gradient;
                } else {
                    input.gradient.add(1, gradient);
                }
            }
        });
    }

    void record(Slot output, Consumer<DenseMatrix> pullback) {
        steps.push(() -> {
            if (output.gradient != null) {
                pullback.accept(output.gradient);
            }
        });
    }

    void record(Slot output, Slot input, Pullback pullback) {
        record(output, gradient -> pullback.add(gradient, input.gradient()));
    }
}

package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;

/** The derivative of one operation with respect to one of its inputs. */
@FunctionalInterface
public interface Pullback {
    /** Adds the input's share to its sum, given the gradient of the operation's output. */
    void add(DenseMatrix gradient, DenseMatrix sum);
}

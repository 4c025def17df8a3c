package dev.gnaw.autodiff;

import dev.gnaw.math.Matrix;

/** The left side of a product with weights: a tensor, or constant features that may be sparse. */
@FunctionalInterface
public interface Factor {
    Tensor times(Tensor weights);

    static Factor of(Matrix constant) {
        return weights -> Tensor.of(constant.times(weights.value())).from(weights, constant::addTransposeTimes);
    }
}

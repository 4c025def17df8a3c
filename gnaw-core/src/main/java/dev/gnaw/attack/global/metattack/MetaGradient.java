package dev.gnaw.attack.global.metattack;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseMatrix;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The exact gradient, with respect to the normalised adjacency matrix, of a loss that is taken after training {@code Z =
 * Â Â X W1 W2} by gradient descent with momentum. It keeps each step's weights, and walks back through them.
 *
 * <p>Every step adds terms {@code <L, Â Â X V>} in which L lives on the training nodes, so their sum is one matrix of
 * features by training nodes, however many steps there are.
 */
final class MetaGradient {
    private static final float RATE = 0.1f;
    private static final float MOMENTUM = 0.9f;

    private final Matrix features;
    private final SparseMatrix normalised;
    private final SparseMatrix trainRows;
    private final int[] train;
    private final int[] labels;

    /** The two weight matrices, or anything of their shape. */
    record Weights(DenseMatrix first, DenseMatrix second) {
        Weights zeros() {
            return new Weights(
                    new DenseMatrix(first.rows(), first.columns()), new DenseMatrix(second.rows(), second.columns()));
        }

        /** {@code scale this + multiple other}. */
        Weights mixed(float scale, float multiple, Weights other) {
            Weights sum = zeros();
            sum.add(scale, this);
            sum.add(multiple, other);
            return sum;
        }

        void add(float multiple, Weights other) {
            first.add(multiple, other.first);
            second.add(multiple, other.second);
        }

        DenseMatrix product() {
            return first.times(second);
        }

        /** From a gradient for the product to the gradient for its factors. */
        Weights pullBack(DenseMatrix gradient) {
            return new Weights(gradient.times(second.transpose()), first.transposeTimes(gradient));
        }
    }

    /** One step of training: its weights, the training nodes' probabilities, and the gradient for the product. */
    private record Step(Weights weights, DenseMatrix probabilities, DenseMatrix residuals, DenseMatrix gradient) {}

    /** @param labels a class for every node */
    MetaGradient(Matrix features, SparseMatrix normalised, int[] train, int[] labels) {
        this.features = features;
        this.normalised = normalised;
        this.trainRows = normalised.select(train);
        this.train = train;
        this.labels = labels;
    }

    /** The loss is the mean cross-entropy of the given nodes after so many steps from these weights. */
    EdgeGradient of(Weights start, int steps, int[] judged) {
        Deque<Step> history = new ArrayDeque<>();
        Weights trained = train(start, steps, history);

        DenseMatrix mapped = features.times(trained.product());
        DenseMatrix once = normalised.times(mapped);
        DenseMatrix outer = SparseMatrix.identity(labels.length)
                .select(judged)
                .transposeTimes(residuals(probabilities(normalised.times(once).select(judged)), judged));
        DenseMatrix outerOnce = normalised.times(outer);
        Weights adjoint = trained.pullBack(features.transposeTimes(normalised.times(outerOnce)));

        DenseMatrix collected = features.times(unroll(history, adjoint));
        return new EdgeGradient(
                normalised,
                List.of(
                        new EdgeGradient.Term(outer, once),
                        new EdgeGradient.Term(outerOnce, mapped),
                        new EdgeGradient.Term(
                                SparseMatrix.identity(labels.length)
                                        .select(train)
                                        .transpose(),
                                normalised.times(collected)),
                        new EdgeGradient.Term(trainRows.transpose(), collected)));
    }

    private Weights train(Weights start, int steps, Deque<Step> history) {
        Weights weights = start;
        Weights velocity = start.zeros();
        for (int step = 0; step < steps; step++) {
            DenseMatrix probabilities = probabilities(forward(weights.product()));
            DenseMatrix residuals = residuals(probabilities, train);
            DenseMatrix gradient = backward(residuals);
            history.push(new Step(weights, probabilities, residuals, gradient));
            velocity = velocity.mixed(MOMENTUM, 1, weights.pullBack(gradient));
            weights = weights.mixed(1, -RATE, velocity);
        }
        return weights;
    }

    /** Carries the loss's gradient back through the steps, and returns the sum of their {@code V L^T}. */
    private DenseMatrix unroll(Deque<Step> history, Weights adjoint) {
        DenseMatrix sum = new DenseMatrix(features.columns(), train.length);
        Weights onVelocity = adjoint.zeros();
        for (Step step : history) {
            onVelocity = onVelocity.mixed(MOMENTUM, -RATE, adjoint);
            // The step's gradient enters the loss as <residuals, Â Â X direction>.
            DenseMatrix direction = onVelocity.first.times(step.weights.second);
            step.weights.first.addTimes(onVelocity.second, direction);
            DenseMatrix curvature = throughSoftmax(step.probabilities, forward(direction));
            direction.addTimes(step.residuals.transpose(), sum);
            step.weights.product().addTimes(curvature.transpose(), sum);
            adjoint.add(1, step.weights.pullBack(backward(curvature)));
            adjoint.add(1, onVelocity.pullBack(step.gradient));
        }
        return sum;
    }

    /** {@code Â Â X map}, at the training nodes. */
    private DenseMatrix forward(DenseMatrix map) {
        return trainRows.times(normalised.times(features.times(map)));
    }

    /** The transpose of {@link #forward}. */
    private DenseMatrix backward(DenseMatrix atTrainingNodes) {
        return features.transposeTimes(normalised.times(trainRows.transposeTimes(atTrainingNodes)));
    }

    private static DenseMatrix probabilities(DenseMatrix logits) {
        IntStream.range(0, logits.rows()).forEach(row -> Exponentials.softmaxInPlace(logits, row));
        return logits;
    }

    /** The gradient of the nodes' mean cross-entropy with respect to their logits. */
    private DenseMatrix residuals(DenseMatrix p, int[] nodes) {
        return DenseMatrix.tabulate(
                p.rows(), p.columns(), (i, c) -> (p.get(i, c) - (labels[nodes[i]] == c ? 1 : 0)) / nodes.length);
    }

    /** How the residuals change when the logits do. */
    private static DenseMatrix throughSoftmax(DenseMatrix p, DenseMatrix change) {
        DenseMatrix result = new DenseMatrix(p.rows(), p.columns());
        result.addProduct(p, change);
        for (int i = 0; i < p.rows(); i++) {
            result.addRow(i, -p.dot(i, change, i), p, i);
        }
        result.scale(1f / p.rows());
        return result;
    }
}

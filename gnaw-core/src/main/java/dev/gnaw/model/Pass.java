package dev.gnaw.model;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.autodiff.Dropout;
import dev.gnaw.autodiff.Factor;
import dev.gnaw.autodiff.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One forward pass: the graph, the weights and, in training, the randomness and any extra loss. */
public final class Pass {
    private final GraphView view;
    private final Function<String, Tensor> weights;
    private final @Nullable SplittableRandom random;
    private final List<Tensor> penalties = new ArrayList<>();

    private Pass(GraphView view, Function<String, Tensor> weights, @Nullable SplittableRandom random) {
        this.view = view;
        this.weights = weights;
        this.random = random;
    }

    public static Pass evaluating(GraphView view, Function<String, Tensor> weights) {
        return new Pass(view, weights, null);
    }

    static Pass training(GraphView view, Function<String, Tensor> weights, SplittableRandom random) {
        return new Pass(view, weights, random);
    }

    public GraphView view() {
        return view;
    }

    public Tensor weight(String name) {
        return weights.apply(name);
    }

    public boolean isTraining() {
        return random != null;
    }

    public Tensor dropout(Tensor x, double rate) {
        return random == null ? x : Dropout.apply(x, rate, random.nextLong());
    }

    /** Dropout after an activation. */
    Tensor dropout(Activation activation, Tensor x, double rate) {
        return random != null && activation == Activation.RELU
                ? Dropout.afterRelu(x, rate, random.nextLong())
                : dropout(activation.apply(x), rate);
    }

    /** The features of the first rows after dropout. Empty where none is dropped, as outside training. */
    public Optional<Factor> droppedFeatures(Normalisation normalisation, int rows, double rate) {
        return random == null || rate == 0
                ? Optional.empty()
                : Optional.of(
                        Factor.of(Dropout.apply(view.featureMatrix(normalisation, rows), rate, random.nextLong())));
    }

    /** Adds a term to the training loss. Outside training it is not even computed. */
    public void penalise(Function<SplittableRandom, Tensor> penalty) {
        if (random != null) {
            penalties.add(penalty.apply(random));
        }
    }

    Tensor withPenalties(Tensor loss) {
        return penalties.stream().reduce(loss, Tensor::plus);
    }
}

package dev.gnaw.model;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.autodiff.Factor;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The shape that most networks share: a stack of layers with an activation and dropout between them. */
public record Layers(
        @Setting("width of each hidden layer") int hidden,
        @Setting("number of layers") int layers,

        @Setting("share of hidden units dropped in training")
        double dropout,

        @Setting("function between layers") Activation activation,
        @Setting("scaling of each node's input features") Normalisation normalize) {
    /** The parameters of the layer with this number, counted from 1. */
    @FunctionalInterface
    public interface Shape {
        List<Parameter> of(int layer, int inputs, int outputs);
    }

    /** The output of the layer with this number, for the nodes within so many hops of the focus. */
    @FunctionalInterface
    public interface Step {
        Tensor apply(int layer, Input input, int hops);
    }

    /** What a layer reads, and, after the first layer, what that was before dropout. */
    public record Input(Factor factor, Optional<Supplier<Tensor>> undropped) implements Factor {
        /** Computed on demand, since training fuses the activation with dropout. */
        public Optional<Tensor> hidden() {
            return undropped.map(Supplier::get);
        }

        @Override
        public Tensor times(Tensor weights) {
            return factor.times(weights);
        }
    }

    public Layers {
        Settings.requireBetween("hidden", hidden, 1, 4096);
        Settings.requireBetween("layers", layers, 1, 64);
        Settings.requireBetween("dropout", dropout, 0, 0.99);
    }

    /** Two layers with ReLU and dropout 0.5. */
    public static Layers ofWidth(int hidden) {
        return new Layers(hidden, 2, 0.5, Activation.RELU, Normalisation.NONE);
    }

    public List<Parameter> parameters(int features, int classes, Shape shape) {
        return IntStream.rangeClosed(1, layers)
                .mapToObj(layer -> shape.of(layer, layer == 1 ? features : hidden, layer == layers ? classes : hidden))
                .flatMap(List::stream)
                .toList();
    }

    /** Runs layers that each reach one hop. */
    public Tensor run(Pass pass, Step step) {
        return run(pass, pass.view().within(layers), step);
    }

    /** Runs the layers on the features of the first rows. */
    public Tensor run(Pass pass, int rows, Step step) {
        Tensor output = step.apply(
                1, new Input(w -> pass.view().features(normalize, rows).times(w), Optional.empty()), layers - 1);
        for (int layer = 2; layer <= layers; layer++) {
            Tensor before = output;
            Input input =
                    new Input(pass.dropout(activation, before, dropout), Optional.of(() -> activation.apply(before)));
            output = step.apply(layer, input, layers - layer);
        }
        return output;
    }

    /** One layer row by row, given its number and a way to multiply its input by a weight matrix. */
    @FunctionalInterface
    public interface RowStep {
        Rows apply(int layer, Function<DenseMatrix, Rows> inputTimes);
    }

    /** Runs the layers row by row. */
    public Rows rows(IncrementalNetwork graph, RowStep step) {
        Rows output =
                step.apply(1, weights -> graph.features(normalize, weights).rows());
        for (int layer = 2; layer <= layers; layer++) {
            output = step.apply(layer, output.activated(activation)::times);
        }
        return output;
    }
}

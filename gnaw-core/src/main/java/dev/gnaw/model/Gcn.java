package dev.gnaw.model;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Factor;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.model.incremental.TwoLayerGcn;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.List;
import java.util.Optional;

/**
 * The graph convolutional network of Kipf and Welling (2017). A layer is {@code Â H W + b}. The defaults are PyTorch
 * Geometric's; the authors' own code is {@code bias=false:input-dropout=0.5}.
 */
public record Gcn(
        Layers shape,
        @Setting("whether each layer adds a bias") boolean bias,

        @Setting("share of input features dropped in training")
        double inputDropout,

        Training training)
        implements Architecture {
    public Gcn {
        Settings.requireBetween("input-dropout", inputDropout, 0, 0.99);
    }

    /** With biases, and no dropout on the input. */
    public Gcn(Layers shape, Training training) {
        this(shape, true, 0, training);
    }

    public static Gcn defaults() {
        return new Gcn(Layers.ofWidth(16), Training.defaults());
    }

    /** The name of a layer's weight matrix. Layers count from 1. */
    public static String weightName(int layer) {
        return "conv" + layer + ".lin.weight";
    }

    public static String biasName(int layer) {
        return "conv" + layer + ".bias";
    }

    public static List<Parameter> layerParameters(int layer, int inputs, int outputs) {
        return List.of(Parameter.weight(weightName(layer), inputs, outputs), Parameter.bias(biasName(layer), outputs));
    }

    /** One layer, over the given weights of the view's entries. */
    public static Tensor layer(Pass pass, int layer, Factor input, Tensor edgeWeights, int rows) {
        Tensor messages = input.times(pass.weight(weightName(layer)));
        return Edges.propagate(pass.view().entries(), edgeWeights, messages, rows)
                .plusRowInPlace(pass.weight(biasName(layer)));
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return shape.parameters(
                features,
                classes,
                bias
                        ? Gcn::layerParameters
                        : (layer, inputs, outputs) -> List.of(Parameter.weight(weightName(layer), inputs, outputs)));
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        return shape.run(pass, (layer, input, hops) -> {
            Tensor weights = pass.weight(weightName(layer));
            Tensor output = input.factor() instanceof Tensor hidden
                    ? view.convolve(hidden, weights, hops)
                    : firstLayer(pass, input, weights, hops);
            return bias ? output.plusRowInPlace(pass.weight(biasName(layer))) : output;
        });
    }

    /** {@code Â X W}. The product {@code Â X} can be kept between passes unless X has a new mask in each. */
    private Tensor firstLayer(Pass pass, Factor features, Tensor weights, int hops) {
        GraphView view = pass.view();
        Optional<Factor> dropped = pass.droppedFeatures(shape.normalize(), view.within(hops + 1), inputDropout);
        if (dropped.isPresent()) {
            return view.convolve(dropped.get().times(weights), hops);
        }
        return view.aggregatedFeatures(GraphView.Aggregation.CONVOLUTION, shape.normalize(), hops)
                .map(convolved -> convolved.times(weights))
                .orElseGet(() -> view.convolve(features.times(weights), hops));
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        return Optional.of(shape.rows(
                graph,
                (layer, inputTimes) -> graph.convolve(inputTimes.apply(network.weight(weightName(layer))))
                        .plusRow(biasOf(network, layer))));
    }

    @Override
    public Optional<TwoLayerGcn> twoLayerGcn(Network network) {
        if (shape.layers() != 2 || shape.normalize() != Normalisation.NONE) {
            return Optional.empty();
        }
        return Optional.of(new TwoLayerGcn(
                network.weight(weightName(1)),
                biasOf(network, 1),
                shape.activation(),
                network.weight(weightName(2)),
                biasOf(network, 2)));
    }

    private DenseMatrix biasOf(Network network, int layer) {
        return bias
                ? network.weight(biasName(layer))
                : new DenseMatrix(1, network.weight(weightName(layer)).columns());
    }
}

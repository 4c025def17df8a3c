package dev.gnaw.model;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Factor;
import dev.gnaw.autodiff.Tensor;
import java.util.List;
import java.util.Optional;

/** The graph convolutional network of Kipf and Welling (2017). A layer is {@code Â H W + b}. */
public record Gcn(Layers shape, Training training) implements Architecture {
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

    static List<Parameter> layerParameters(int layer, int inputs, int outputs) {
        return List.of(Parameter.weight(weightName(layer), inputs, outputs), Parameter.bias(biasName(layer), outputs));
    }

    /** One layer, over the given weights of the view's entries. */
    static Tensor layer(Pass pass, int layer, Factor input, Tensor edgeWeights, int rows) {
        Tensor messages = input.times(pass.weight(weightName(layer)));
        return Edges.propagate(pass.view().entries(), edgeWeights, messages, rows)
                .plusRow(pass.weight(biasName(layer)));
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return shape.parameters(features, classes, Gcn::layerParameters);
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        Optional<Factor> convolved = view.convolvedFeatures(shape.normalize(), shape.layers() - 1);
        return shape.run(
                pass,
                (layer, input, hops) -> layer == 1 && convolved.isPresent()
                        ? convolved.get().times(pass.weight(weightName(1))).plusRow(pass.weight(biasName(1)))
                        : layer(pass, layer, input, view.normalised(), view.within(hops)));
    }
}

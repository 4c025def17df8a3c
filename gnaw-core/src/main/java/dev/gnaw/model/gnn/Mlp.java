package dev.gnaw.model.gnn;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Network;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Training;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.Rows;
import java.util.List;
import java.util.Optional;

/** A multilayer perceptron. It ignores the edges, and so shows what accuracy is left without them. */
public record Mlp(Layers shape, Training training) implements Architecture {
    public static Mlp defaults() {
        return new Mlp(Layers.ofWidth(16), Training.defaults());
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return shape.parameters(
                features,
                classes,
                (layer, inputs, outputs) -> List.of(
                        Parameter.weight("lin" + layer + ".weight", inputs, outputs),
                        Parameter.bias("lin" + layer + ".bias", outputs)));
    }

    @Override
    public Tensor logits(Pass pass) {
        return logits(pass, pass.view().within(0));
    }

    /** Returns the outputs of the view's first rows. */
    public Tensor logits(Pass pass, int rows) {
        return shape.run(
                pass,
                rows,
                (layer, input, hops) -> input.times(pass.weight("lin" + layer + ".weight"))
                        .plusRow(pass.weight("lin" + layer + ".bias")));
    }

    @Override
    public boolean ignoresEdges() {
        return true;
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        Pass pass = Pass.evaluating(GraphView.of(graph.graph()), name -> Tensor.of(network.weight(name)));
        return Optional.of(graph.constant(logits(pass).value()).rows());
    }
}

package dev.gnaw.model.gnn;

import dev.gnaw.autodiff.Factor;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.GraphView.Aggregation;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Network;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Training;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.RowTable;
import dev.gnaw.model.incremental.Rows;
import java.util.List;
import java.util.Optional;

/** GraphSAGE (Hamilton et al., 2017) with no sampling. A layer is {@code mean of neighbours(H) Wl + b + H Wr}. */
public record Sage(Layers shape, Training training) implements Architecture {
    public static Sage defaults() {
        return new Sage(Layers.ofWidth(16), Training.defaults());
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return shape.parameters(
                features,
                classes,
                (layer, inputs, outputs) -> List.of(
                        Parameter.weight("conv" + layer + ".lin_l.weight", inputs, outputs),
                        Parameter.bias("conv" + layer + ".lin_l.bias", outputs),
                        Parameter.weight("conv" + layer + ".lin_r.weight", inputs, outputs)));
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        return shape.run(pass, (layer, input, hops) -> {
            String name = "conv" + layer;
            Tensor weights = pass.weight(name + ".lin_l.weight");
            Optional<Factor> kept =
                    layer == 1 ? view.aggregatedFeatures(Aggregation.MEAN, shape.normalize(), hops) : Optional.empty();
            return kept.map(mean -> mean.times(weights))
                    .orElseGet(() -> view.aggregate(Aggregation.MEAN, input.times(weights), hops))
                    .plusRowInPlace(pass.weight(name + ".lin_l.bias"))
                    .plusHead(1, input.times(pass.weight(name + ".lin_r.weight")));
        });
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        return Optional.of(shape.rows(graph, (layer, inputTimes) -> {
            String name = "conv" + layer;
            RowTable messages = graph.store(inputTimes.apply(network.weight(name + ".lin_l.weight")));
            RowTable own = graph.store(inputTimes.apply(network.weight(name + ".lin_r.weight")));
            return graph.sum(messages)
                    .rows()
                    .scaled(node -> 1.0 / Math.max(1, graph.edges().degree(node)))
                    .plusRow(network.weight(name + ".lin_l.bias"))
                    .plus(1, own.rows());
        }));
    }
}

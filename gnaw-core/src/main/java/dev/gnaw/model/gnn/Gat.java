package dev.gnaw.model.gnn;

import dev.gnaw.autodiff.Attention;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Network;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Training;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.RowTable;
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.List;
import java.util.Optional;

/**
 * The graph attention network of Veličković et al. (2018), as PyTorch Geometric's {@code GATConv} computes it, with no
 * dropout on the attention. Hidden layers have several heads of {@code hidden} units; the last has one.
 */
public record Gat(
        Layers shape,
        @Setting("attention heads in each hidden layer") int heads,

        @Setting("negative slope of the attention's leaky ReLU")
        double slope,

        Training training)
        implements Architecture {
    public Gat {
        Settings.requireBetween("heads", heads, 1, 64);
        Settings.requireBetween("slope", slope, 0, 1);
    }

    public static Gat defaults() {
        return new Gat(Layers.ofWidth(8), 8, 0.2, Training.defaults());
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return shape.parameters(features, classes, (layer, inputs, width) -> {
            int count = layer == shape.layers() ? 1 : heads;
            return List.of(
                    Parameter.weight(Gcn.weightName(layer), layer == 1 ? inputs : inputs * heads, count * width),
                    Parameter.weight("conv" + layer + ".att_src", count, width),
                    Parameter.weight("conv" + layer + ".att_dst", count, width),
                    Parameter.bias(Gcn.biasName(layer), count * width));
        });
    }

    /** Every layer keeps its messages and its output, with interleaved heads, and two scores for each node and head. */
    @Override
    public long bytesNeeded(Graph graph) {
        Footprint bytes = new Footprint(graph);
        return Architecture.super.bytesNeeded(graph)
                + shape.layers() * 4L * (bytes.nodeRows(heads * shape.hidden()) + bytes.nodeRows(heads));
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        Sparsity entries = view.entries();
        return shape.run(pass, (layer, input, hops) -> {
            Attention attention = new Attention(
                    pass.weight(Gcn.weightName(layer)),
                    pass.weight("conv" + layer + ".att_src"),
                    pass.weight("conv" + layer + ".att_dst"),
                    slope);
            Tensor bias = pass.weight(Gcn.biasName(layer));
            return averaged(attention.apply(entries, view.weights(), input, view.within(hops)), bias.columns())
                    .plusRowInPlace(bias);
        });
    }

    /** A user's layer whose bias is one head wide averages its heads instead of joining them. */
    private static Tensor averaged(Tensor joined, int width) {
        int count = joined.columns() / width;
        return count == 1 ? joined : joined.times(Tensor.of(meanOfHeads(count, width)));
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        return Optional.of(shape.rows(graph, (layer, inputTimes) -> {
            RowTable messages = graph.store(inputTimes.apply(network.weight(Gcn.weightName(layer))));
            Rows joined = RowAttention.over(
                    graph,
                    messages,
                    network.weight("conv" + layer + ".att_src"),
                    network.weight("conv" + layer + ".att_dst"),
                    slope);
            DenseMatrix bias = network.weight(Gcn.biasName(layer));
            int count = messages.values().columns() / bias.columns();
            return (count == 1 ? joined : joined.times(meanOfHeads(count, bias.columns()))).plusRow(bias);
        }));
    }

    private static DenseMatrix meanOfHeads(int count, int width) {
        return DenseMatrix.tabulate(count * width, width, (i, j) -> i % width == j ? 1.0 / count : 0);
    }
}

package dev.gnaw.model.defence;

import dev.gnaw.InputException;
import dev.gnaw.autodiff.Activation;
import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Factor;
import dev.gnaw.autodiff.Losses;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.Selection;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.GraphView.WeightedEntries;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Network;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.Training;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * SimP-GCN (Jin et al., 2021). Each node learns how far to trust the graph, and how far a second graph that joins it to
 * the nodes with the most similar features. A side task keeps the first layer's output true to feature similarity.
 *
 * <p>The second graph is rebuilt from whatever graph the model is given, in time quadratic in the nodes. In the LPGIA
 * form fakes never enter it, and there is no activation.
 */
public record SimPGcn(
        @Setting("neighbours of each node in the feature graph")
        int neighbours,

        @Setting("weight of the learned self-loops") double gamma,
        @Setting("weight of the side task") double lambda,
        @Setting(Variant.HELP) Variant variant,
        Layers shape,
        Training training)
        implements Architecture {
    private static final int MOST_NODES = 100_000;
    private static final int PAIRS_AN_EPOCH = 10_000;

    public SimPGcn {
        Settings.requireBetween("neighbours", neighbours, 1, 1000);
        Settings.requireBetween("gamma", gamma, 0, 100);
        Settings.requireBetween("lambda", lambda, 0, 1000);
        Settings.requireBetween("layers", shape.layers(), 2, 64);
    }

    public static SimPGcn defaults() {
        return new SimPGcn(20, 0.1, 5, Variant.STANDARD, Layers.ofWidth(16), Training.defaults());
    }

    @Override
    public void check(Graph graph) {
        SimilarityFilter.requireFeatures(graph);
        InputException.require(
                graph.nodeCount() - graph.injectedCount() <= MOST_NODES,
                "it compares every two nodes, and is limited to %d of them",
                MOST_NODES);
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        List<Parameter> all = new ArrayList<>(shape.parameters(features, classes, (layer, inputs, outputs) -> {
            List<Parameter> own = new ArrayList<>(Gcn.layerParameters(layer, inputs, outputs));
            for (String gate : List.of("trust", "loop")) {
                own.add(new Parameter(gate + layer + ".weight", inputs, 1, -1, 1));
                own.add(Parameter.bias(gate + layer + ".bias", 1));
            }
            return own;
        }));
        all.add(Parameter.weight("pair.weight", shape.hidden(), 1));
        all.add(Parameter.bias("pair.bias", 1));
        return all;
    }

    /** Each layer has three branches, and the feature graph is held once for the graph and once for each view. */
    @Override
    public long bytesNeeded(Graph graph) {
        return 3 * Architecture.super.bytesNeeded(graph) + new Footprint(graph).nodeRows(8 * (neighbours + 10));
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        int nodes = view.entries().rows();
        Factor input = view.features(shape.normalize(), nodes);
        for (int layer = 1; layer < shape.layers(); layer++) {
            Tensor hidden = layer(pass, layer, input, nodes);
            Tensor dropped = pass.dropout(hidden, shape.dropout());
            if (layer == 1) {
                pass.penalise(random -> sideTask(pass, variant == Variant.LPGIA ? hidden : dropped, random));
            }
            input = dropped;
        }
        return layer(pass, shape.layers(), input, view.within(0));
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        return Optional.of(new SimPGcnRows(this, network, graph).logits());
    }

    Activation activation(int layer) {
        return variant == Variant.LPGIA || layer == shape.layers() ? Activation.NONE : shape.activation();
    }

    /** {@code s conv(Â) + (1 - s) conv(Â_f) + gamma K conv(I)}, with s and K learned for each node. */
    private Tensor layer(Pass pass, int layer, Factor input, int rows) {
        GraphView view = pass.view();
        WeightedEntries similar = view.derive(
                "nearest", () -> view.reorder(featureNeighbours(view).nearest()));
        Tensor messages = input.times(pass.weight(Gcn.weightName(layer)));
        UnaryOperator<Tensor> finish = x -> activation(layer).apply(x.plusRow(pass.weight(Gcn.biasName(layer))));
        Tensor byEdges = finish.apply(Edges.propagate(view.entries(), view.normalised(), messages, rows));
        Tensor byFeatures = finish.apply(Edges.propagate(similar.entries(), similar.weights(), messages, rows));
        Tensor trust =
                Activation.SIGMOID.apply(linear(pass, "trust" + layer, input).head(rows));
        Tensor loops = linear(pass, "loop" + layer, input).head(rows);
        return byFeatures
                .plus(byEdges.plus(-1, byFeatures).scaleRows(trust))
                .plus(gamma, finish.apply(messages.head(rows)).scaleRows(loops));
    }

    /** Regresses the cosine of sampled pairs on the absolute difference of their hidden rows. */
    private Tensor sideTask(Pass pass, Tensor hidden, SplittableRandom random) {
        GraphView view = pass.view();
        WeightedEntries pairs = view.derive(
                "extremes", () -> view.reorder(featureNeighbours(view).extremes()));
        Sparsity entries = pairs.entries();
        int[] owners = view.derive("pair owners", () -> entries.owners(entries.rows()));
        int[] drawn = Selection.sample(Selection.range(entries.size()), PAIRS_AN_EPOCH, random);
        Tensor difference = hidden.select(
                        Arrays.stream(drawn).map(e -> owners[e]).toArray())
                .plus(
                        -1,
                        hidden.select(Arrays.stream(drawn).map(entries::column).toArray()));
        Tensor absolute = difference.leakyRelu(-1);
        float[] cosines = Edges.take(pairs.weights(), drawn).value().toArray();
        return Losses.squaredError(linear(pass, "pair", absolute), cosines).scaled(lambda);
    }

    private FeatureNeighbours featureNeighbours(GraphView view) {
        return view.deriveFromGraph(this, this::featureNeighbours);
    }

    FeatureNeighbours featureNeighbours(Graph graph) {
        int among = graph.nodeCount() - (variant == Variant.LPGIA ? graph.injectedCount() : 0);
        return FeatureNeighbours.of(graph, among, neighbours);
    }

    private static Tensor linear(Pass pass, String name, Factor input) {
        return input.times(pass.weight(name + ".weight")).plusRow(pass.weight(name + ".bias"));
    }
}

package dev.gnaw.model.defence;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.MedianPooling;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Diffusion;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.SparseMatrix;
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
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * Soft Median GDC, from Geisler et al., "Robustness of Graph Neural Networks at Scale" (2021). Each layer takes a soft
 * median over a node's {@link Diffusion}, which is computed anew for every graph.
 *
 * <p>Keeping the largest entries of the diffusion has no gradient, and would hide absent edges from an attack. So edge
 * weights get the gradient that they would have in a plain, untruncated diffusion; the logits stay exact.
 */
public record SoftMedian(
        @Setting("lower is closer to the true median") double temperature,
        @Setting("teleport probability of the diffusion") double alpha,

        @Setting("entries kept in each row of the diffusion")
        int neighbours,

        Layers shape,
        Training training)
        implements Architecture {
    private static final int DIFFUSION_STEPS = 6;

    public SoftMedian {
        Settings.requireBetween("temperature", temperature, 1e-3, 1e9);
        Settings.requireBetween("alpha", alpha, 0.01, 1);
        Settings.requireBetween("neighbours", neighbours, 1, 4096);
    }

    public static SoftMedian defaults() {
        return new SoftMedian(0.5, 0.15, 64, Layers.ofWidth(64), new Training(OptionalInt.empty(), 50, 0.01, 1e-3));
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return shape.parameters(features, classes, Gcn::layerParameters);
    }

    /** The diffusion is held for the graph, and each layer keeps values along it. */
    @Override
    public long bytesNeeded(Graph graph) {
        return 2 * Architecture.super.bytesNeeded(graph)
                + new Footprint(graph).nodeRows(neighbours * (16 + 3 * shape.layers()));
    }

    @Override
    public boolean isSmoothInEdges() {
        return false;
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        int nodes = view.entries().rows();
        return shape.run(pass, nodes, (layer, input, hops) -> {
            Tensor messages = input.times(pass.weight(Gcn.weightName(layer)));
            Tensor pooled = pooling(view, layer)
                    .apply(view.inGraphOrder(messages), nodesRead(view, hops))
                    .select(view.nodes(hops == 0 ? view.within(0) : nodes));
            if (view.weights().isVariable()) {
                Tensor plain = diffuse(view, Tensor.of(messages.value()));
                pooled = pooled.plusHead(1, plain.plus(-1, Tensor.of(plain.value())));
            }
            return pooled.plusRowInPlace(pass.weight(Gcn.biasName(layer)));
        });
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        DiffusionRows diffusion = DiffusionRows.of(graph, alpha, neighbours);
        return Optional.of(shape.rows(
                graph,
                (layer, inputTimes) -> diffusion
                        .pool(graph.store(inputTimes.apply(network.weight(Gcn.weightName(layer)))), temperature)
                        .rows()
                        .plusRow(network.weight(Gcn.biasName(layer)))));
    }

    /** It is kept with the graph where it can be, so that training and validation share it. */
    private MedianPooling pooling(GraphView view, int layer) {
        Object key = List.of(this, "pooling", layer);
        Supplier<MedianPooling> fresh = () -> new MedianPooling(diffusion(view), temperature);
        return view.weights().isVariable() ? fresh.get() : view.deriveFromGraph(key, graph -> fresh.get());
    }

    /** The nodes that the focus reads through so many diffusions. */
    private BitSet nodesRead(GraphView view, int steps) {
        return view.derive(List.of(this, steps), () -> {
            if (steps > 0) {
                return diffusion(view).sparsity().columnsOf(nodesRead(view, steps - 1));
            }
            BitSet focus = new BitSet();
            Arrays.stream(view.nodes(view.within(0))).forEach(focus::set);
            return focus;
        });
    }

    private SparseMatrix diffusion(GraphView view) {
        return view.weights().isVariable()
                ? view.derive(this, () -> Diffusion.of(view.presentEdges(), alpha, neighbours))
                : view.deriveFromGraph(this, graph -> Diffusion.of(graph.adjacency(), alpha, neighbours));
    }

    /** Personalised PageRank as a random walk, whose rows sum to 1 as the diffusion's do. */
    private Tensor diffuse(GraphView view, Tensor messages) {
        Tensor walk = view.derive("walk", () -> Edges.shares(view.entries(), view.weights(), 1));
        Tensor spread = messages;
        for (int step = 0; step < DIFFUSION_STEPS; step++) {
            spread = Edges.propagate(view.entries(), walk, spread, messages.rows())
                    .scaled(1 - alpha)
                    .plus(alpha, messages);
        }
        return spread;
    }
}

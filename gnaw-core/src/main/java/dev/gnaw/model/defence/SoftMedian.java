package dev.gnaw.model.defence;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.MedianPooling;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Diffusion;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.GraphView.WeightedEntries;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Training;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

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

    /** The diffusion is held for the graph, and with its transpose for each view; each layer keeps values along it. */
    @Override
    public long bytesNeeded(Graph graph) {
        return 2 * Architecture.super.bytesNeeded(graph)
                + new Footprint(graph).nodeRows(neighbours * (16 + 3 * shape.layers()));
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        int nodes = view.entries().rows();
        return shape.run(pass, nodes, (layer, input, hops) -> {
            Tensor messages = input.times(pass.weight(Gcn.weightName(layer)));
            Tensor pooled = pooling(view, hops == 0 ? view.within(0) : nodes).apply(messages, temperature);
            if (view.weights().isVariable()) {
                Tensor plain = diffuse(view, Tensor.of(messages.value()));
                pooled = pooled.plusHead(1, plain.plus(-1, Tensor.of(plain.value())));
            }
            return pooled.plusRow(pass.weight(Gcn.biasName(layer)));
        });
    }

    private MedianPooling pooling(GraphView view, int rows) {
        return view.derive(List.of(this, rows), () -> {
            WeightedEntries diffusion = view.derive(this, () -> view.reorder(diffusion(view)));
            return new MedianPooling(
                    diffusion.entries(), diffusion.weights().value().data(), rows);
        });
    }

    private SparseMatrix diffusion(GraphView view) {
        if (!view.weights().isVariable()) {
            return view.deriveFromGraph(this, graph -> Diffusion.of(graph.adjacency(), alpha, neighbours));
        }
        Sparsity entries = view.entries();
        float[] weights = view.weights().value().data();
        SparseMatrix present = SparseMatrix.ofRows(entries.rows(), entries.rows(), i -> {
            int[] chosen = IntStream.range(entries.start(i) + 1, entries.end(i))
                    .filter(e -> weights[e] > 0)
                    .toArray();
            IntArrays.quickSort(chosen, (a, b) -> Integer.compare(entries.column(a), entries.column(b)));
            return new SparseVector(
                    Arrays.stream(chosen).map(entries::column).toArray(),
                    SparseVector.tabulate(chosen, e -> weights[e]).values());
        });
        return Diffusion.of(present, alpha, neighbours);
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

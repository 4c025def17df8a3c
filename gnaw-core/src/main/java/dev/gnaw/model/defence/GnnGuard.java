package dev.gnaw.model.defence;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.GraphView;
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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * GNNGuard (Zhang and Zitnik, 2020): a GCN in which each layer weighs an edge by the cosine of its ends' inputs.
 *
 * <p>The standard form is the one that its authors released: edges under the threshold are gone for good, and no
 * gradient passes through the cosines. The LPGIA form never removes an edge, and behaves much like a GCN.
 */
public record GnnGuard(
        @Setting("least cosine of an edge's ends") double threshold,
        @Setting(Variant.HELP) Variant variant,
        Layers shape,
        Training training)
        implements Architecture {
    static final String GATE = "gate";

    /** What the LPGIA form puts in place of a cosine under the threshold. */
    static final float FAINT = 1e-5f;

    static final float TINY = 1e-12f;

    public GnnGuard {
        Settings.requireBetween("threshold", threshold, 0, 1);
    }

    public static GnnGuard defaults() {
        return new GnnGuard(0.1, Variant.STANDARD, Layers.ofWidth(16), Training.defaults());
    }

    @Override
    public void check(Graph graph) {
        SimilarityFilter.requireFeatures(graph);
    }

    @Override
    public Optional<SimilarityFilter> filter() {
        return variant == Variant.STANDARD
                ? Optional.of(new SimilarityFilter(SimilarityFilter.Measure.COSINE, threshold))
                : Optional.empty();
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        List<Parameter> all = new ArrayList<>(shape.parameters(features, classes, Gcn::layerParameters));
        if (variant == Variant.LPGIA) {
            all.add(new Parameter(GATE, 1, 1, 0, 1));
        }
        return all;
    }

    /** Each layer keeps its own edge weights, and the steps that made them. */
    @Override
    public long bytesNeeded(Graph graph) {
        Footprint bytes = new Footprint(graph);
        return Architecture.super.bytesNeeded(graph)
                + shape.layers() * (bytes.entryValues(12) + 2 * bytes.nodeRows(shape.hidden()));
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        Deque<Tensor> factors = new ArrayDeque<>();
        // An edge's weight depends on its ends' other edges, so every layer but the last computes every row.
        int nodes = view.entries().rows();
        return shape.run(pass, nodes, (layer, input, hops) -> {
            factors.push(input.hidden()
                    .map(hidden -> laterFactors(pass, hidden, factors.element()))
                    .orElseGet(() -> view.derive(this, () -> firstFactors(view))));
            Tensor weights = Edges.normalise(view.entries(), view.weights().multiply(factors.element()));
            return Gcn.layer(pass, layer, input, weights, hops == 0 ? view.within(0) : nodes);
        });
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        return Optional.of(new GnnGuardRows(this, network, graph).logits());
    }

    /** What the first layer multiplies each entry's weight by. */
    private Tensor firstFactors(GraphView view) {
        SimilarityFilter.Similarity cosine =
                view.deriveFromGraph(this, graph -> SimilarityFilter.Measure.COSINE.on(graph.features()));
        if (variant == Variant.STANDARD) {
            return pruned(view, view.tabulate(0, (u, v) -> passing(cosine.between(u, v), 0)));
        }
        Sparsity entries = view.entries();
        float[] shares = sendersShares(view, view.tabulate(0, (u, v) -> passing(cosine.between(u, v), FAINT)))
                .value()
                .data();
        float[] sizes = Edges.rowSums(entries, view.weights().value().data());
        return Edges.tabulate(entries, (i, e) -> {
            float sender = sizes[entries.column(e)];
            return Exponentials.exp(e == entries.start(i) ? 1 / sender : shares[e] * (sender - 1) / sender);
        });
    }

    private Tensor laterFactors(Pass pass, Tensor hidden, Tensor previous) {
        GraphView view = pass.view();
        Sparsity entries = view.entries();
        if (variant == Variant.STANDARD) {
            float[] cosines =
                    cosines(entries, Tensor.of(hidden.value())).value().data();
            float[] before = previous.value().data();
            return pruned(
                    view,
                    Edges.tabulate(
                            entries, (i, e) -> e == entries.start(i) || before[e] == 0 ? 0 : passing(cosines[e], 0)));
        }
        Tensor cosines = cosines(entries, hidden).map(c -> passing(c, FAINT), c -> c >= threshold ? 1 : 0);
        Tensor own = sendersShares(view, cosines).map(GnnGuard::exp, GnnGuard::exp);
        Tensor remembered = Tensor.of(previous.value());
        // The gate is unconstrained, and could otherwise drive a weight below zero.
        return own.plus(remembered.plus(-1, own).scaleRows(pass.weight(GATE)))
                .map(w -> Math.max(w, FAINT), w -> w > FAINT ? 1 : 0);
    }

    /** exp of each surviving edge's share of its row, with a self-loop of 1 / (survivors + 1); 0 for the rest. */
    private static Tensor pruned(GraphView view, Tensor similarities) {
        Sparsity entries = view.entries();
        float[] s = similarities.value().data();
        Tensor present = Tensor.of(view.weights().value());
        float[] shares = Edges.shares(entries, similarities.multiply(present), TINY)
                .value()
                .data();
        float[] survivors = Edges.rowSums(
                entries,
                Edges.tabulate(entries, (i, e) -> s[e] > 0 ? 1 : 0)
                        .multiply(present)
                        .value()
                        .data());
        return Edges.tabulate(
                entries, (i, e) -> e == entries.start(i) ? exp(1 / (survivors[i] + 1)) : s[e] > 0 ? exp(shares[e]) : 0);
    }

    /** Each entry over the total of the node that sends along it. */
    private static Tensor sendersShares(GraphView view, Tensor similarities) {
        int[] mirror = view.derive("mirror", view.entries()::mirror);
        return Edges.take(
                Edges.shares(
                        view.entries(),
                        similarities.multiply(Tensor.of(view.weights().value())),
                        TINY),
                mirror);
    }

    private static Tensor cosines(Sparsity entries, Tensor x) {
        Tensor squares = x.multiply(x).rowSums();
        Tensor inverseLengths =
                squares.map(q -> q > TINY ? 1 / Math.sqrt(q) : 0, q -> q > TINY ? -0.5 / (q * Math.sqrt(q)) : 0);
        return Edges.dots(entries, x.scaleRows(inverseLengths));
    }

    double passing(double cosine, double otherwise) {
        return cosine >= threshold ? cosine : otherwise;
    }

    private static double exp(double x) {
        return Exponentials.exp((float) x);
    }
}

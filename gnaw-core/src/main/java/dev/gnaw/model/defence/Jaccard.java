package dev.gnaw.model.defence;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.model.Architecture;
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
import java.util.List;
import java.util.Optional;

/**
 * The defence of Wu et al., "Adversarial Examples on Graph Data" (2019): a GCN on the graph without its edges between
 * dissimilar nodes. It filters every graph that it is given, in training and in prediction.
 */
public record Jaccard(
        @Setting("least Jaccard similarity of an edge's ends; cosine unless features are 0/1")
        double threshold,

        Layers shape,
        Training training)
        implements Architecture {
    public Jaccard {
        Settings.requireBetween("threshold", threshold, 0, 1);
    }

    public static Jaccard defaults() {
        return new Jaccard(0.01, Layers.ofWidth(16), Training.defaults());
    }

    @Override
    public void check(Graph graph) {
        SimilarityFilter.requireFeatures(graph);
    }

    @Override
    public Optional<SimilarityFilter> filter() {
        return Optional.of(new SimilarityFilter(SimilarityFilter.Measure.JACCARD, threshold));
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return shape.parameters(features, classes, Gcn::layerParameters);
    }

    @Override
    public Tensor logits(Pass pass) {
        GraphView view = pass.view();
        Tensor weights = view.derive(this, () -> {
            PairTest survives = view.deriveFromGraph(this, filter().orElseThrow()::test);
            Tensor kept = view.tabulate(1, (u, v) -> survives.test(u, v) ? 1 : 0);
            return Edges.normalise(view.entries(), view.weights().multiply(kept));
        });
        return shape.run(pass, (layer, input, hops) -> Gcn.layer(pass, layer, input, weights, view.within(hops)));
    }

    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        return new Gcn(shape, training).rows(network, graph);
    }
}

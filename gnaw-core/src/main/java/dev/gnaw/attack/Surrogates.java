package dev.gnaw.attack;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Network;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.Training;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The models that an attacker trains for itself on one clean graph, each trained once. */
final class Surrogates {
    /** The papers' width. It would be a bottleneck for more classes than that, which get the wider one. */
    private static final int HIDDEN = 16;

    private static final int WIDE_HIDDEN = 64;

    private record Recipe(Activation activation, Optional<SimilarityFilter> pruning) {}

    private final Graph graph;
    private final Split split;
    private final long seed;
    private final Map<Recipe, List<Network>> trained = new HashMap<>();
    private @Nullable Network labeller;
    private @Nullable FeatureDomain domain;
    private long nanos;

    Surrogates(Graph graph, Split split, long seed) {
        this.graph = graph;
        this.split = split;
        this.seed = seed;
    }

    static Gcn architecture(Graph graph, Activation activation) {
        int hidden = graph.classCount() > HIDDEN ? WIDE_HIDDEN : HIDDEN;
        return new Gcn(new Layers(hidden, 2, 0.5, activation, Normalisation.NONE), Training.defaults());
    }

    /** The first so many GCNs of one recipe. */
    synchronized List<Network> train(Activation activation, int count, Optional<SimilarityFilter> pruning) {
        List<Network> members = trained.computeIfAbsent(new Recipe(activation, pruning), recipe -> new ArrayList<>());
        int have = members.size();
        if (have < count) {
            Graph pruned = pruning.map(filter -> filter.prune(graph)).orElse(graph);
            Gcn gcn = architecture(graph, activation);
            // On a large graph the kernels use every thread, and a second training would only double the memory.
            int atOnce = graph.isLarge() ? 1 : count;
            members.addAll(timed(() ->
                    Parallel.map(count - have, atOnce, i -> gcn.train(pruned, split, Seeds.derive(seed, have + i)))));
        }
        return List.copyOf(members.subList(0, count));
    }

    /** A GCN that learns from the validation labels too. Nothing is left to tell it when to stop. */
    synchronized Network labeller() {
        if (labeller == null) {
            Split allKnown = new Split(split.known(), new int[0], split.test());
            Gcn gcn = architecture(graph, Activation.RELU);
            labeller = timed(() -> gcn.train(graph, allKnown, Seeds.derive(seed, "labeller")));
        }
        return labeller;
    }

    private <T> T timed(Supplier<T> training) {
        long start = System.nanoTime();
        T result = training.get();
        nanos += System.nanoTime() - start;
        return result;
    }

    synchronized FeatureDomain domain() {
        if (domain == null) {
            domain = FeatureDomain.of(graph);
        }
        return domain;
    }

    synchronized double seconds() {
        return nanos / 1e9;
    }
}

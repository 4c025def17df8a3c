package dev.gnaw.attack;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.Training;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The models that an attacker trains for itself on one clean graph, each trained once. */
final class Surrogates {
    /** The papers' width. It would be a bottleneck for more classes than that, which get the wider one. */
    private static final int HIDDEN = 16;

    private static final int WIDE_HIDDEN = 64;

    /** Students learn from every node, so they differ little and a few are enough. */
    private static final int MOST_STUDENTS = 3;

    private record Recipe(Activation activation, @Nullable Model teacher, Optional<SimilarityFilter> pruning) {}

    private final Graph graph;
    private final Split split;
    private final long seed;
    private final Map<Recipe, List<Network>> trained = new HashMap<>();
    private @Nullable FeatureDomain domain;
    private long nanos;

    Surrogates(Graph graph, Split split, long seed) {
        this.graph = graph;
        this.split = split;
        this.seed = seed;
    }

    /** GCNs trained on the known labels or, given a teacher, on its predictions for all nodes. */
    synchronized List<Network> train(
            Activation activation, int wanted, @Nullable Model teacher, Optional<SimilarityFilter> pruning) {
        int count = teacher == null ? wanted : Math.min(wanted, MOST_STUDENTS);
        List<Network> members =
                trained.computeIfAbsent(new Recipe(activation, teacher, pruning), r -> new ArrayList<>());
        int have = members.size();
        if (have < count) {
            long start = System.nanoTime();
            Graph pruned = pruning.map(filter -> filter.prune(graph)).orElse(graph);
            Graph lessons = teacher == null
                    ? pruned
                    : pruned.withLabels(teacher.predict(graph).labels(), graph.classCount());
            Split parts =
                    teacher == null ? split : new Split(Selection.range(graph.nodeCount()), new int[0], new int[0]);
            int hidden = graph.classCount() > HIDDEN ? WIDE_HIDDEN : HIDDEN;
            Gcn gcn = new Gcn(new Layers(hidden, 2, 0.5, activation, Normalisation.NONE), Training.defaults());
            members.addAll(Parallel.map(count - have, i -> gcn.train(lessons, parts, Seeds.derive(seed, have + i))));
            nanos += System.nanoTime() - start;
        }
        return List.copyOf(members.subList(0, count));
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

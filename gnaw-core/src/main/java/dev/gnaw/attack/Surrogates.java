package dev.gnaw.attack;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Network;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.Prediction;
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
public final class Surrogates {
    /** The papers' width. It would be a bottleneck for more classes than that, which get the wider one. */
    private static final int HIDDEN = 16;

    private static final int WIDE_HIDDEN = 64;

    private record Recipe(Architecture architecture, Optional<SimilarityFilter> pruning) {}

    private final Graph graph;
    private final Split split;
    private final long seed;
    private final Map<Recipe, List<Network>> trained = new HashMap<>();
    private @Nullable Prediction guess;

    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Long> nanos = ThreadLocal.withInitial(() -> 0L);

    Surrogates(Graph graph, Split split, long seed) {
        this.graph = graph;
        this.split = split;
        this.seed = seed;
    }

    /** Returns the hidden units of a surrogate on this graph. */
    public static int width(Graph graph) {
        return graph.classCount() > HIDDEN ? WIDE_HIDDEN : HIDDEN;
    }

    /** Returns the papers' surrogate. */
    public static Gcn architecture(Graph graph, Activation activation) {
        return new Gcn(new Layers(width(graph), 2, 0.5, activation, Normalisation.NONE), Training.defaults());
    }

    /**
     * Returns the first so many networks of one kind.
     *
     * @param pruning a filter to apply to the graph that they are trained on
     */
    public List<Network> train(Architecture architecture, int count, Optional<SimilarityFilter> pruning) {
        return timed(() -> {
            List<Network> members =
                    trained.computeIfAbsent(new Recipe(architecture, pruning), recipe -> new ArrayList<>());
            int have = members.size();
            if (have < count) {
                Graph pruned = pruning.map(filter -> filter.prune(graph)).orElse(graph);
                // On a large graph the kernels use every thread, and a second training would only double the memory.
                int atOnce = graph.isLarge() ? 1 : count;
                members.addAll(Parallel.map(
                        count - have, atOnce, i -> architecture.train(pruned, split, Seeds.derive(seed, have + i))));
            }
            return List.copyOf(members.subList(0, count));
        });
    }

    /**
     * Returns the attacker's best guess at the true labels, from a GCN that learns from the validation labels too.
     * Nothing is left to tell it when to stop.
     */
    public Prediction guess() {
        return timed(() -> {
            if (guess == null) {
                Split allKnown = new Split(split.known(), new int[0], split.test());
                Gcn gcn = architecture(graph, Activation.RELU);
                guess = gcn.train(graph, allKnown, Seeds.derive(seed, "labeller"))
                        .predict(graph);
            }
            return guess;
        });
    }

    /** One training runs at a time. The wait for another thread's counts as training too. */
    private <T> T timed(Supplier<T> training) {
        long start = System.nanoTime();
        try {
            synchronized (this) {
                return training.get();
            }
        } finally {
            nanos.set(nanos.get() + System.nanoTime() - start);
        }
    }

    /** Returns the time that this thread has spent on training, so that it can be told apart from an attack's own. */
    public double seconds() {
        return nanos.get() / 1e9;
    }
}

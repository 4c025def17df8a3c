package dev.gnaw.attack;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Network;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.Training;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The models that an attacker trains for itself on one clean graph, each trained once. */
public final class Surrogates {
    /** The papers' width. It would be a bottleneck for more classes than that, which get the wider one. */
    private static final int HIDDEN = 16;

    private static final int WIDE_HIDDEN = 64;

    /** The cost of a pass from which a training takes seconds. */
    private static final long COSTLY = 1_000_000;

    private static final String HURRY = "epochs=60:patience=10:rate=0.04";

    /** A hurried surrogate learns from a sample of the labels beyond these, so that an epoch need not read the whole graph. */
    private static final int LEAST_LABELS = 6_000;

    private static final int LABELS_A_CLASS = 200;

    private record Recipe(Architecture architecture, Optional<SimilarityFilter> pruning, boolean sampled) {}

    private final Graph graph;
    private final Split split;
    private final long seed;
    private final Map<Recipe, List<Network>> trained = new HashMap<>();
    private final Lock lock = new ReentrantLock();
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
        return new Gcn(layers(graph, activation), Training.defaults());
    }

    private static Layers layers(Graph graph, Activation activation) {
        return new Layers(width(graph), 2, 0.5, activation, Normalisation.NONE);
    }

    /** Whether Gnaw's own attacks train fewer surrogates on this graph, and hurry them. */
    public static boolean areCostly(Graph graph) {
        return graph.passCost() > COSTLY;
    }

    /**
     * Returns the first so many networks of one kind.
     *
     * @param pruning a filter to apply to the graph that they are trained on
     */
    public List<Network> train(Architecture architecture, int count, Optional<SimilarityFilter> pruning) {
        return train(new Recipe(architecture, pruning, false), count);
    }

    /** The same for Gnaw's own attacks. A surrogate need not converge to point the right way, so a costly one hurries. */
    public List<Network> trainQuickly(
            BiFunction<Layers, Training, Architecture> kind, int count, Optional<SimilarityFilter> pruning) {
        return train(
                new Recipe(
                        quick(kind.apply(layers(graph, Activation.RELU), Training.defaults())),
                        pruning,
                        areCostly(graph)),
                count);
    }

    /** Returns a network that is trained on an attacked copy of the graph, in a hurry if that is costly. */
    public Network retrained(Architecture architecture, Graph attacked, long ownSeed) {
        return quick(architecture).train(attacked, sampled(split), ownSeed);
    }

    private Architecture quick(Architecture usual) {
        return areCostly(graph) ? Settings.with(usual, HURRY) : usual;
    }

    private List<Network> train(Recipe recipe, int count) {
        return timed(() -> {
            List<Network> members = trained.computeIfAbsent(recipe, key -> new ArrayList<>());
            int have = members.size();
            if (have < count) {
                Graph pruned = recipe.pruning.map(filter -> filter.prune(graph)).orElse(graph);
                Split labelled = recipe.sampled ? sampled(split) : split;
                // On a large graph the kernels use every thread, and a second training would only double the memory.
                int atOnce = graph.isLarge() ? 1 : count;
                members.addAll(Parallel.map(
                        count - have,
                        atOnce,
                        i -> recipe.architecture.train(pruned, labelled, Seeds.derive(seed, have + i))));
            }
            return List.copyOf(members.subList(0, count));
        });
    }

    /** Returns the split with no more labelled nodes than a surrogate needs. */
    private Split sampled(Split whole) {
        SplittableRandom random = Seeds.random(seed, "labelled");
        int most = Math.max(LEAST_LABELS, LABELS_A_CLASS * graph.classCount());
        return new Split(
                Selection.sample(whole.train(), most, random),
                Selection.sample(whole.validation(), most / 2, random),
                whole.test());
    }

    /**
     * Returns the attacker's best guess at the true labels, from a GCN that learns from the validation labels too.
     * Nothing is left to tell it when to stop.
     */
    public Prediction guess() {
        return timed(() -> {
            if (guess == null) {
                Split allKnown = new Split(split.known(), new int[0], split.test());
                guess = quick(architecture(graph, Activation.RELU))
                        .train(graph, sampled(allKnown), Seeds.derive(seed, "labeller"))
                        .predict(graph);
            }
            return guess;
        });
    }

    /** One training runs at a time. The wait for another thread's counts as training too. */
    private <T> T timed(Supplier<T> training) {
        long start = System.nanoTime();
        if (!lock.tryLock()) {
            Parallel.idle(lock::lock);
        }
        try {
            return training.get();
        } finally {
            lock.unlock();
            nanos.set(nanos.get() + System.nanoTime() - start);
        }
    }

    /** Returns the time that this thread has spent on training, so that it can be told apart from an attack's own. */
    public double seconds() {
        return nanos.get() / 1e9;
    }
}

package dev.gnaw.attack;

import dev.gnaw.InputException;
import dev.gnaw.attack.threat.FeatureDomain;
import dev.gnaw.attack.threat.Restrictions;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.incremental.TwoLayerGcn;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that an attacker knows: the graph with only its training and validation labels, its goal, its restrictions, and a
 * model. The model is the victim where the attacker holds it, and otherwise a surrogate.
 *
 * <p>Surrogates are trained when first asked for, and are shared by every {@code Knowledge} derived from this one.
 */
public final class Knowledge {
    private final Graph graph;
    private final Split split;
    private final Surrogates surrogates;
    private int[] labels;
    private Goal goal;
    private Restrictions restrictions = Restrictions.NONE;
    private @Nullable Model victim;
    private @Nullable ThreatModel threat;

    private Knowledge(Graph graph, Split split, Surrogates surrogates, int[] labels, Goal goal) {
        this.graph = graph;
        this.split = split;
        this.surrogates = surrogates;
        this.labels = labels;
        this.goal = goal;
    }

    public static Knowledge of(Graph graph, Split split) {
        return of(graph, split, 0);
    }

    /** Hides every label outside the training and validation nodes. The seed is for the surrogates. */
    public static Knowledge of(Graph graph, Split split, long seed) {
        Graph blind = graph.withLabelsOf(split.known());
        return new Knowledge(
                blind, split, new Surrogates(blind, split, seed), blind.labels(), Goal.accuracy(split.test()));
    }

    private Knowledge with(Consumer<Knowledge> change) {
        Knowledge copy = new Knowledge(graph, split, surrogates, labels, goal);
        copy.restrictions = restrictions;
        copy.victim = victim;
        copy.threat = threat;
        change.accept(copy);
        return copy;
    }

    /** For an attacker who holds the victim. */
    public Knowledge holding(Model model) {
        return with(copy -> copy.victim = model);
    }

    /** For an attacker with another goal than to lower the test accuracy. */
    public Knowledge pursuing(Goal other) {
        return with(copy -> copy.goal = other);
    }

    /**
     * For an attack that is to overturn these nodes.
     *
     * @throws InputException if there are none, or one is unknown or repeated
     */
    public Knowledge targeting(int... nodes) {
        InputException.require(nodes.length > 0, "there are no targets");
        IntOpenHashSet seen = new IntOpenHashSet();
        for (int node : nodes) {
            InputException.require(node >= 0 && node < graph.nodeCount(), "target %d is not in the graph", node);
            InputException.require(seen.add(node), "target %d is given twice", node);
        }
        return pursuing(new Goal(Aim.TARGETS, nodes, goal.rule()));
    }

    /** For an attacker who cannot make every edit. */
    public Knowledge restrictedTo(Restrictions others) {
        return with(copy -> copy.restrictions = others);
    }

    /** For the worst case: an attacker who knows every label. The {@link #graph} that models see stays without them. */
    public Knowledge revealing(int[] allLabels) {
        return with(copy -> copy.labels = allLabels.clone());
    }

    /**
     * Drops the victim unless this access allows it.
     *
     * @throws InputException if it asks for a victim and none is held
     */
    public Knowledge limitedTo(Access access) {
        if (access == Access.SURROGATE) {
            return with(copy -> copy.victim = null);
        }
        InputException.require(
                victim != null, "access=victim needs a victim to hold; give one, or use access=surrogate");
        return this;
    }

    /** Returns what an attack of this family may change at this budget. */
    public ThreatModel threatFor(Family family, Budget budget) {
        return new ThreatModel(family, budget, graph, goal, restrictions);
    }

    /** For one run of an attack. */
    public Knowledge under(ThreatModel other) {
        return with(copy -> copy.threat = other);
    }

    /** The graph, with the labels of the training and validation nodes only. */
    public Graph graph() {
        return graph;
    }

    public Split split() {
        return split;
    }

    public Goal goal() {
        return goal;
    }

    /** What the running attack may change. {@link Attack#run} sets it. */
    public ThreatModel threat() {
        return Objects.requireNonNull(threat, "an attack is started with run, which sets its threat model");
    }

    /** Returns the node's true class if the attacker knows it, and otherwise {@link Graph#UNLABELLED}. */
    public int label(int node) {
        return labels[node];
    }

    /** Whether it knows the true class of every node of its goal. */
    public boolean knowsGoalLabels() {
        return Arrays.stream(goal.nodes()).allMatch(node -> labels[node] != Graph.UNLABELLED);
    }

    /** Returns the known label of each node, and the predicted one where none is known. */
    public int[] labelsFilledBy(IntUnaryOperator prediction) {
        return IntStream.range(0, labels.length)
                .map(node -> labels[node] == Graph.UNLABELLED ? prediction.applyAsInt(node) : labels[node])
                .toArray();
    }

    public Optional<Model> victim() {
        return Optional.ofNullable(victim);
    }

    /** The model to attack: the victim if it is held, else the first surrogate. */
    public Model model() {
        return victim != null ? victim : network();
    }

    /** The model to take gradients from: the held victim if it offers them, else a surrogate. */
    public Network network() {
        return victim().flatMap(Model::network)
                .orElseGet(() -> gcns(1, filter()).get(0));
    }

    /** The held victim's rule for dropping edges. */
    public Optional<SimilarityFilter> filter() {
        return victim().flatMap(Model::filter);
    }

    /** Says which pairs the threat model allows, and the held victim would not simply ignore as an edge. */
    public PairTest candidatePairs() {
        return candidatePairs(filter());
    }

    /** The same for an attacker who expects this filter. */
    public PairTest candidatePairs(Optional<SimilarityFilter> expected) {
        ThreatModel rules = threat();
        PairTest survives = expected.map(filter -> filter.test(graph)).orElse(PairTest.ALL);
        return (u, v) -> rules.allows(u, v) && survives.test(u, v);
    }

    /**
     * Two-layer GCNs that stand for {@link #model()} where an attack needs that form: the victim if it is held and is
     * such a GCN, and otherwise surrogates, which the attack can anchor to the victim.
     */
    public List<TwoLayerGcn> standIns(int count) {
        return victim().flatMap(Model::twoLayerGcn)
                .map(List::of)
                .orElseGet(() -> gcns(count, Optional.empty()).stream()
                        .map(gcn -> gcn.twoLayerGcn().orElseThrow())
                        .toList());
    }

    public TwoLayerGcn standIn() {
        return standIns(1).get(0);
    }

    /** {@code Â Â X W}: a GCN that was trained without its activation, or a held GCN with its activation taken out. */
    public TwoLayerGcn linear() {
        return victim().flatMap(Model::twoLayerGcn)
                .or(() -> surrogates
                        .train(Surrogates.architecture(graph, Activation.NONE), 1, Optional.empty())
                        .get(0)
                        .twoLayerGcn())
                .orElseThrow()
                .linearised();
    }

    private List<Network> gcns(int count, Optional<SimilarityFilter> pruning) {
        return surrogates.train(Surrogates.architecture(graph, Activation.RELU), count, pruning);
    }

    /** The models that the attacker trains for itself. */
    public Surrogates surrogates() {
        return surrogates;
    }

    /** The limits on a fake's features. */
    public FeatureDomain domain() {
        return threat().domain();
    }
}

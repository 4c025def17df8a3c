package dev.gnaw.attack;

import dev.gnaw.InputException;
import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.TwoLayerGcn;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that an attacker knows: the graph with only its training and validation labels, the nodes to attack, and a model.
 * The model is the victim where the attacker holds it, and otherwise a surrogate.
 *
 * <p>Surrogates are trained when first asked for, and are shared by every {@code Knowledge} derived from this one.
 */
public final class Knowledge {
    private final Graph graph;
    private final Split split;
    private final int[] targets;
    private final Surrogates surrogates;
    private final @Nullable Model victim;

    private Knowledge(Graph graph, Split split, int[] targets, Surrogates surrogates, @Nullable Model victim) {
        this.graph = graph;
        this.split = split;
        this.targets = targets;
        this.surrogates = surrogates;
        this.victim = victim;
    }

    public static Knowledge of(Graph graph, Split split) {
        return of(graph, split, 0);
    }

    /** Hides every label outside the training and validation nodes. The seed is for the surrogates. */
    public static Knowledge of(Graph graph, Split split, long seed) {
        int[] known = new int[graph.nodeCount()];
        Arrays.fill(known, Graph.UNLABELLED);
        Arrays.stream(split.known()).forEach(node -> known[node] = graph.label(node));
        Graph blind = graph.withLabels(known, graph.classCount());
        return new Knowledge(blind, split, split.test(), new Surrogates(blind, split, seed), null);
    }

    /** For an attacker who holds the victim. */
    public Knowledge holding(Model model) {
        return new Knowledge(graph, split, targets, surrogates, model);
    }

    /** For an attack on these nodes instead of all test nodes. */
    public Knowledge targeting(int... nodes) {
        InputException.require(nodes.length > 0, "there are no targets");
        IntOpenHashSet seen = new IntOpenHashSet();
        for (int node : nodes) {
            InputException.require(node >= 0 && node < graph.nodeCount(), "target %d is not in the graph", node);
            InputException.require(seen.add(node), "target %d is given twice", node);
        }
        return new Knowledge(graph, split, nodes.clone(), surrogates, victim);
    }

    /** For the unrealistic attacker of many papers, who knows every label. */
    public Knowledge revealing(int[] allLabels) {
        return new Knowledge(graph.withLabels(allLabels, graph.classCount()), split, targets, surrogates, victim);
    }

    /** Drops the victim unless this access allows it. */
    public Knowledge limitedTo(Access access) {
        if (access == Access.SURROGATE) {
            return new Knowledge(graph, split, targets, surrogates, null);
        }
        InputException.require(
                victim != null, "access=victim needs a victim to hold; give one, or use access=surrogate");
        return this;
    }

    public Graph graph() {
        return graph;
    }

    public Split split() {
        return split;
    }

    /** The nodes whose classification is to be overturned. */
    public int[] targets() {
        return targets.clone();
    }

    public Optional<Model> victim() {
        return Optional.ofNullable(victim);
    }

    /** The model to attack: the victim if it is held, else the first surrogate. */
    public Model model() {
        return victim != null ? victim : network();
    }

    /** The model to take gradients from: {@link #model()}, or a surrogate if it is not a {@link Network}. */
    public Network network() {
        return victim instanceof Network network ? network : gcns(1, filter()).get(0);
    }

    /** Whether the victim is held, and has the form whose logits can be updated edit by edit. */
    public boolean holdsTwoLayerGcn() {
        return victim instanceof Network network && TwoLayerGcn.describes(network);
    }

    /** The held victim's rule for dropping edges. */
    public Optional<SimilarityFilter> filter() {
        return victim instanceof Network network ? network.architecture().filter() : Optional.empty();
    }

    /** Says which pairs of nodes the held victim would not simply ignore as an edge. */
    public PairTest survivors() {
        return filter().map(filter -> filter.test(graph)).orElse(PairTest.ALL);
    }

    /**
     * Two-layer GCNs that stand for {@link #model()} where an attack needs that form: the victim if it is held and is
     * such a GCN, and otherwise surrogates, which the attack can anchor to the victim.
     *
     * @param pruning a filter to apply to the graph that they are trained on
     */
    public List<TwoLayerGcn> standIns(int count, Optional<SimilarityFilter> pruning) {
        if (holdsTwoLayerGcn()) {
            return List.of(TwoLayerGcn.of(network()));
        }
        return gcns(count, pruning).stream().map(TwoLayerGcn::of).toList();
    }

    /** The hidden units of each surrogate on this graph. */
    public static int surrogateWidth(Graph graph) {
        return Surrogates.architecture(graph, Activation.RELU).shape().hidden();
    }

    public TwoLayerGcn standIn() {
        return standIns(1, Optional.empty()).get(0);
    }

    /** {@code Â Â X W}: a GCN that was trained without its activation, or a held GCN with its activation taken out. */
    public TwoLayerGcn linear() {
        if (holdsTwoLayerGcn()) {
            return standIn().linearised();
        }
        return TwoLayerGcn.of(
                        surrogates.train(Activation.NONE, 1, Optional.empty()).get(0))
                .linearised();
    }

    private List<Network> gcns(int count, Optional<SimilarityFilter> pruning) {
        return surrogates.train(Activation.RELU, count, pruning);
    }

    /** The attacker's best guess at the true labels. Unlike a surrogate, it need not be trained as the victim was. */
    public Prediction guess() {
        return surrogates.labeller().predict(graph);
    }

    /** The known label of each node, and the predicted one where none is known. */
    public int[] labelsFilledBy(IntUnaryOperator prediction) {
        return IntStream.range(0, graph.nodeCount())
                .map(node -> graph.label(node) == Graph.UNLABELLED ? prediction.applyAsInt(node) : graph.label(node))
                .toArray();
    }

    /** The limits on a fake's features. */
    public FeatureDomain domain() {
        return surrogates.domain();
    }

    /** The time spent so far on training surrogates, so that it can be told apart from the attacks' own. */
    public double surrogateSeconds() {
        return surrogates.seconds();
    }
}

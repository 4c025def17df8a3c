package dev.gnaw.attack.global.metattack;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.BestFlip;
import dev.gnaw.attack.FlipLog;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.global.GlobalAttack;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Parameter;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Meta-Self, from Zügner and Günnemann, "Adversarial Attacks on Graph Neural Networks via Meta Learning" (2019). Each
 * flip follows the exact gradient, through the whole of training, of the loss on the unlabelled nodes against their
 * predicted labels. It is a poisoning attack, and scores every pair, so a flip costs time quadratic in the nodes.
 *
 * <p>The paper trains for 100 steps. Fewer overfit less, and so stand better for a victim that stops early.
 */
public record Metattack(
        @Setting("steps of the training that is differentiated")
        int steps,

        @Setting("keep the degree statistic under 0.004") boolean unnoticeable,
        @Setting(LABELS_HELP) boolean labels,
        @Setting(Access.HELP) Access access)
        implements GlobalAttack {
    private static final int HIDDEN = 16;
    private static final int MOST_NODES = 20_000;
    private static final int MOST_FEATURES = 20_000;

    public Metattack {
        Settings.requireBetween("steps", steps, 1, 1000);
    }

    public static Metattack defaults() {
        return new Metattack(30, false, false, Access.SURROGATE);
    }

    /** Each flip scores every pair. */
    @Override
    public double relativeCost(Graph graph) {
        return (double) graph.nodeCount() * graph.nodeCount() / 50_000;
    }

    @Override
    public void check(Graph graph) {
        family().check(graph);
        InputException.require(
                graph.nodeCount() <= MOST_NODES && graph.featureCount() <= MOST_FEATURES,
                "it scores every pair of nodes, and is limited to %d nodes and %d features; use prbcd",
                MOST_NODES,
                MOST_FEATURES);
    }

    /** A few matrices of the nodes, or the features, by the training nodes, and each step's weights. */
    @Override
    public long bytesNeeded(Graph graph, Split split, int budget) {
        int features = graph.features().columns();
        return DenseMatrix.bytes(5L * graph.nodeCount() + features, split.train().length)
                + 2L
                        * steps
                        * DenseMatrix.bytes(
                                (long) features + split.train().length, Math.max(HIDDEN, graph.classCount()));
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int budget, long seed) {
        Graph graph = knowledge.graph();
        int[] classes = knowledge.labelsFilledBy(knowledge.model().predict(graph)::label);
        int[] train = knowledge.split().train();
        int[] judged = IntStream.range(0, classes.length)
                .filter(node -> Arrays.binarySearch(train, node) < 0)
                .toArray();

        // A held victim's filter decides which edges there are to train on, as well as which may be flipped.
        Adjacency edges = knowledge
                .filter()
                .map(filter -> filter.prune(graph))
                .orElse(graph)
                .adjacency();
        FlipLog log = new FlipLog(edges, knowledge.candidatePairs());
        for (int spent = 0; spent < budget && spent == log.size(); spent++) {
            BestFlip best = new BestFlip((u, v) -> log.isLegal(u, v) && (!unnoticeable || log.isUnnoticeable(u, v)));
            new MetaGradient(graph.features(), normalised(log.edges()), train, classes)
                    .of(start(graph, Seeds.derive(seed, spent)), steps, judged)
                    .forEachRow((row, node) -> best.offerGradient(node, row, log.edges()));
            best.get().ifPresent(log::add);
        }
        return log.toPerturbation();
    }

    /** Drawn anew for each flip, so that the flips do not suit one start alone. */
    private static MetaGradient.Weights start(Graph graph, long seed) {
        return new MetaGradient.Weights(
                Parameter.weight("first", graph.features().columns(), HIDDEN).draw(seed),
                Parameter.weight("second", HIDDEN, graph.classCount()).draw(seed));
    }

    static SparseMatrix normalised(EditableAdjacency edges) {
        return SparseMatrix.ofRows(edges.nodeCount(), edges.nodeCount(), u -> {
            int[] closed = edges.closedNeighbours(u);
            Arrays.sort(closed);
            return SparseVector.tabulate(closed, v -> 1 / Math.sqrt((edges.degree(u) + 1.0) * (edges.degree(v) + 1)));
        });
    }
}

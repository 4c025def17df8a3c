package dev.gnaw.attack.greedy;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.global.prbcd.BlockDescent;
import dev.gnaw.attack.global.prbcd.PairSampler;
import dev.gnaw.attack.search.Objective;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.incremental.IncrementalGcn;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.Arrays;
import java.util.Optional;

/**
 * Flips to start a search from, by a {@link BlockDescent}. On a dense graph or a deep network, many flips that each do
 * almost nothing can overturn a whole community together. A greedy step never sees that, and a gradient does.
 */
final class RelaxedStart {
    private static final int FEWEST_EPOCHS = 12;
    private static final int FEWEST_EPOCHS_ALONE = 20;
    private static final int MOST_EPOCHS = 160;

    /** Past so many flips, further epochs gain more than a search does in the same time. */
    private static final int MOST_SEARCHED = 200_000;

    /** In {@link Graph#passCost}: epochs that cost no more than this together are taken whether or not they pay. */
    private static final long TRIFLING_COST = 4_000_000;

    /** Further epochs would only fit the flips to what a stand-in, or one training, gets wrong. */
    private static final int MOST_LOOSE_EPOCHS = 24;

    /** In {@link Graph#passCost}, for all the epochs together. A loose descent gets half. */
    private static final long MOST_COST = 700_000_000;

    /** The descent goes on while the last half of its epochs has done this share of the damage. */
    private static final double WORTHWHILE = 0.06;

    /** With less, the descent would be too short to find more than the search's first filling. */
    private static final double LEAST_EFFORT = 0.1;

    private static final int PAIRS_A_FLIP = 10;
    private static final int SMALLEST_BLOCK = 10_000;

    /** The length of a step is this, over the root of the epochs so far. */
    private static final double STRIDE = 2;

    /** Given epochs enough, the objective's ramp narrows likewise, so that the descent first finds which way whole communities can be moved. */
    private static final double FIRST_WIDTH = 1.5;

    private static final double LAST_WIDTH = 0.3;

    /** On the very weights that will be measured. Elsewhere a node must fall well past the boundary, so there is no step. */
    private static final double STEP = 0.9;

    private final Opponent opponent;
    private final Knowledge knowledge;
    private final double effort;
    private final long seed;
    private final Optional<Network> victim;

    RelaxedStart(Opponent opponent, double effort, long seed) {
        this.effort = effort;
        this.seed = seed;
        this.opponent = opponent;
        this.knowledge = opponent.knowledge();
        this.victim = knowledge
                .victim()
                .flatMap(Model::network)
                .filter(network -> network.architecture().isSmoothInEdges());
    }

    static long bytesNeeded(int flips) {
        return BlockDescent.bytesNeeded(blockSize(flips));
    }

    private static int blockSize(int flips) {
        return BlockDescent.size(flips, PAIRS_A_FLIP, SMALLEST_BLOCK);
    }

    /** Whether the gradient is that of the model that the search is up against, and not a stand-in's for a held victim. */
    boolean isAimed() {
        return victim.isPresent() || !opponent.holdsVictim();
    }

    /** Whether no search is to follow. */
    boolean suffices() {
        return isAimed() && knowledge.threat().editLimit() > effort * MOST_SEARCHED && applies();
    }

    private boolean applies() {
        return knowledge.goal().aim() == Aim.ACCURACY
                && knowledge.threat().perNode().isEmpty()
                && effort >= LEAST_EFFORT;
    }

    /** Returns no flips for an attack on chosen nodes, or with a budget for each, where flips at those nodes do best. */
    Perturbation flips(boolean poisoning) {
        ThreatModel threat = knowledge.threat();
        if (!applies()) {
            return Perturbation.NONE;
        }
        PairSampler sampler =
                new PairSampler(knowledge, knowledge.candidatePairs(opponent.filter()), Seeds.random(seed, "relaxed"));
        DoubleList fallen = new DoubleArrayList();
        Network network = victim.orElseGet(() -> opponent.standIn().members().get(0));
        Objective objective = opponent.objective();
        boolean exact = victim.isPresent() && !poisoning;
        long cost = knowledge.graph().passCost();
        double most = effort * Math.min(exact ? MOST_EPOCHS : MOST_LOOSE_EPOCHS, MOST_COST / cost / (exact ? 1 : 2));
        double firstWidth = most < MOST_LOOSE_EPOCHS ? LAST_WIDTH : FIRST_WIDTH;
        BlockDescent descent = new BlockDescent(knowledge, sampler, network, logits -> {
            fallen.add(objective.fallen(logits));
            double width = Math.max(LAST_WIDTH, firstWidth / Math.sqrt(fallen.size()));
            return ascent(objective.eased(width, exact ? STEP : 0), logits, sampler);
        });
        while (fallen.size() < (exact && suffices() ? FEWEST_EPOCHS_ALONE : FEWEST_EPOCHS)
                || (fallen.size() < most && (fallen.size() * cost < TRIFLING_COST || pays(fallen)))) {
            descent.explore(blockSize(threat.editLimit()), stride(fallen.size()));
        }
        descent.settle(fallen.size() / 4, stride(fallen.size()));
        return Perturbation.ofFlips(
                descent.rounded().flips().stream().map(threat::oriented).toList());
    }

    /** Returns the gradient of the harm, and turns the sampler to the nodes at which one more edge would do most. */
    private DenseMatrix ascent(Objective objective, DenseMatrix logits, PairSampler sampler) {
        DenseMatrix gradient = objective.gradient(logits);
        Graph graph = knowledge.graph();
        sampler.favour(
                objective.nodes(),
                Arrays.stream(objective.nodes())
                        .mapToDouble(node ->
                                -gradient.get(node, objective.label(node)) * IncrementalGcn.scaleAt(graph.degree(node)))
                        .toArray());
        return gradient;
    }

    private static double stride(int epochs) {
        return STRIDE / Math.sqrt(Math.max(epochs, FEWEST_EPOCHS));
    }

    /** The count wavers from one epoch to the next, so the highest so far is what counts. */
    private static boolean pays(DoubleList fallen) {
        double most = highest(fallen);
        return most - highest(fallen.subList(0, fallen.size() / 2)) > WORTHWHILE * (most - fallen.getDouble(0));
    }

    private static double highest(DoubleList values) {
        return values.doubleStream().max().orElseThrow();
    }
}

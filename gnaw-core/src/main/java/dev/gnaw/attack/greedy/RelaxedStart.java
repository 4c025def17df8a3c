package dev.gnaw.attack.greedy;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.global.prbcd.BlockDescent;
import dev.gnaw.attack.global.prbcd.PairSampler;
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
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;

/**
 * Flips to start a search from, by a {@link BlockDescent}. On a dense graph or a deep network, many flips that each do
 * almost nothing can overturn a whole community together. A greedy step never sees that, and a gradient does.
 */
final class RelaxedStart {
    private static final int FEWEST_EPOCHS = 12;
    private static final int FEWEST_EPOCHS_ALONE = 20;
    private static final int MOST_EPOCHS = 160;

    /** Past so many flips a search would take longer than all the rest of an audit, and more epochs take its place. */
    private static final int MOST_SEARCHED = 2_000_000;

    /** In {@link Graph#passCost}: epochs that cost no more than this together are taken whether or not they pay. */
    private static final long TRIFLING_COST = 4_000_000;

    /** Further epochs would only fit the flips to what a stand-in, or one training, gets wrong. */
    private static final int MOST_LOOSE_EPOCHS = 24;

    /** In {@link Graph#passCost}, for all the epochs together. A loose descent gets half. */
    private static final long MOST_COST = 700_000_000;

    /** The descent goes on while the last half of its epochs has done this share of the damage. */
    private static final double WORTHWHILE = 0.08;

    /** With less, the descent would be too short to find more than the search's first filling. */
    private static final double LEAST_EFFORT = 0.1;

    private static final int PAIRS_A_FLIP = 10;
    private static final int SMALLEST_BLOCK = 10_000;

    /** The length of a step is this, over the root of the epochs so far. */
    private static final double STRIDE = 2;

    /** Given epochs enough the ramp narrows likewise. While it is wide, it shows which way communities can move. */
    private static final double FIRST_WIDTH = 1.5;

    private static final double LAST_WIDTH = 0.3;

    /** Only on the very weights that will be measured. Elsewhere a node must fall well past the boundary. */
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
        boolean exact = victim.isPresent() && !poisoning;
        long cost = knowledge.graph().passCost();
        double most = effort * Math.min(exact ? MOST_EPOCHS : MOST_LOOSE_EPOCHS, MOST_COST / cost / (exact ? 1 : 2));
        UnaryOperator<DenseMatrix> ascent = knowledge.knowsGoalLabels()
                ? ramp(exact ? STEP : 0, most >= MOST_LOOSE_EPOCHS, fallen::size)
                : expectation(network);
        BlockDescent descent = new BlockDescent(knowledge, sampler, network, logits -> {
            fallen.add(opponent.objective().fallen(logits));
            DenseMatrix gradient = ascent.apply(logits);
            favourSteepest(sampler, gradient);
            return gradient;
        });
        while (fallen.size() < (exact && suffices() ? FEWEST_EPOCHS_ALONE : FEWEST_EPOCHS)
                || (fallen.size() < most && (fallen.size() * cost < TRIFLING_COST || pays(fallen)))) {
            descent.explore(blockSize(threat.editLimit()), stride(fallen.size()));
        }
        descent.settle(fallen.size() / 4, stride(fallen.size()));
        return Perturbation.ofFlips(
                descent.rounded().flips().stream().map(threat::oriented).toList());
    }

    private UnaryOperator<DenseMatrix> ramp(double step, boolean narrowing, IntSupplier epoch) {
        return logits -> opponent.objective()
                .eased(Math.max(LAST_WIDTH, narrowing ? FIRST_WIDTH / Math.sqrt(epoch.getAsInt()) : 0), step)
                .gradient(logits);
    }

    /** Without the true classes it matters where a node is pushed to, which the search's objective does not see. */
    private UnaryOperator<DenseMatrix> expectation(Network network) {
        double temperature =
                BlockDescent.TEMPERATURE * network.predict(knowledge.graph()).spread();
        return ExpectedAccuracy.of(knowledge, knowledge.surrogates().guess().logits(), temperature)::descent;
    }

    /** Turns the sampler to the nodes at which one more edge would do most. */
    private void favourSteepest(PairSampler sampler, DenseMatrix gradient) {
        Graph graph = knowledge.graph();
        int[] nodes = opponent.objective().nodes();
        sampler.favour(
                nodes,
                Arrays.stream(nodes)
                        .mapToDouble(node -> gradient.maxExcept(node, -1) * IncrementalGcn.scaleAt(graph.degree(node)))
                        .toArray());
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

package dev.gnaw.attack.greedy;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.global.prbcd.BlockDescent;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Flips to start a search from, by a {@link BlockDescent}. On a dense graph or a deep network, many flips that each do
 * almost nothing can overturn a whole community together. A greedy step never sees that, and a gradient does.
 */
final class RelaxedStart {
    private static final int FEWEST_EPOCHS = 12;
    private static final int MOST_EPOCHS = 160;

    /** In {@link Graph#passCost}: epochs that cost no more than this together are taken whether or not they pay. */
    private static final long TRIFLING_COST = 4_000_000;

    /** Further epochs would only fit the flips to what a stand-in gets wrong. */
    private static final int MOST_EPOCHS_ON_A_STAND_IN = 24;

    /** In {@link Graph#passCost}, for all the epochs together. */
    private static final long MOST_COST = 700_000_000;

    /** The descent goes on while the last half of its epochs has done this share of the damage. */
    private static final double WORTHWHILE = 0.06;

    /** With less, the descent would be too short to find more than the search's first filling. */
    private static final double LEAST_EFFORT = 0.1;

    private static final int PAIRS_A_FLIP = 10;
    private static final int SMALLEST_BLOCK = 10_000;

    /** A step is this, over the root of the epochs so far. */
    private static final double STRIDE = 2.2;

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

    /** Returns no flips for an attack on chosen nodes, or with a budget for each, where flips at those nodes do best. */
    Perturbation flips() {
        return flips(early -> true);
    }

    /** The same, but it gives up if the flips after the fewest epochs fail the test. */
    Perturbation flips(Predicate<Perturbation> promising) {
        ThreatModel threat = knowledge.threat();
        if (knowledge.goal().aim() != Aim.ACCURACY || threat.perNode().isPresent() || effort < LEAST_EFFORT) {
            return Perturbation.NONE;
        }
        BlockDescent descent =
                descent(victim.orElseGet(() -> opponent.standIn().members().get(0)));
        long cost = knowledge.graph().passCost();
        double most = effort * Math.min(victim.isPresent() ? MOST_EPOCHS : MOST_EPOCHS_ON_A_STAND_IN, MOST_COST / cost);
        DoubleList expected = new DoubleArrayList();
        while (expected.size() < FEWEST_EPOCHS
                || (expected.size() < most && (expected.size() * cost < TRIFLING_COST || pays(expected)))) {
            expected.add(descent.explore(blockSize(threat.editLimit()), step(expected.size())));
            if (expected.size() == FEWEST_EPOCHS && !promising.test(descent.rounded())) {
                return Perturbation.NONE;
            }
        }
        descent.settle(expected.size() / 4, step(expected.size()));
        return Perturbation.ofFlips(
                descent.rounded().flips().stream().map(threat::oriented).toList());
    }

    private BlockDescent descent(Network network) {
        Prediction clean = network.predict(knowledge.graph());
        Prediction guess =
                knowledge.knowsGoalLabels() ? clean : knowledge.surrogates().guess();
        return new BlockDescent(
                knowledge,
                knowledge.candidatePairs(opponent.filter()),
                network,
                ExpectedAccuracy.of(knowledge, guess.logits(), BlockDescent.TEMPERATURE * clean.spread()),
                Seeds.random(seed, "relaxed"));
    }

    private static double step(int epochs) {
        return STRIDE / Math.sqrt(Math.max(epochs, FEWEST_EPOCHS));
    }

    /** The objective wavers from one epoch to the next, so the lowest so far is what counts. */
    private static boolean pays(DoubleList expected) {
        double lowest = lowest(expected);
        return lowest(expected.subList(0, expected.size() / 2)) - lowest
                > WORTHWHILE * (expected.getDouble(0) - lowest);
    }

    private static double lowest(DoubleList values) {
        return values.doubleStream().min().orElseThrow();
    }
}

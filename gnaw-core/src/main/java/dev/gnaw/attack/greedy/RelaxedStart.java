package dev.gnaw.attack.greedy;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.Surrogates;
import dev.gnaw.attack.global.prbcd.BlockDescent;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import java.util.Optional;

/**
 * Flips to start a search from, by a brief {@link BlockDescent}. On a dense graph or a deep network, many flips that each
 * do almost nothing can overturn a whole community together. A greedy step never sees that, and a gradient does.
 */
final class RelaxedStart {
    private static final int EPOCHS = 20;

    /** With less, the descent would be too short to find more than the search's first filling. */
    private static final double LEAST_EFFORT = 0.15;

    /** Up to this many times the epochs go to a network on which the search's own trials are dear. */
    private static final double MOST_WEIGHT = 3;

    private static final int PAIRS_A_FLIP = 10;
    private static final int SMALLEST_BLOCK = 10_000;
    private static final double STEP = 0.5;

    private final Opponent opponent;
    private final Knowledge knowledge;
    private final Optional<Network> victim;

    RelaxedStart(Opponent opponent) {
        this.opponent = opponent;
        this.knowledge = opponent.knowledge();
        this.victim = knowledge
                .victim()
                .flatMap(Model::network)
                .filter(network -> network.architecture().isSmoothInEdges());
    }

    static long bytesNeeded(int flips) {
        return descent(flips, EPOCHS).bytesNeeded();
    }

    private static BlockDescent descent(int flips, int epochs) {
        return new BlockDescent(BlockDescent.size(flips, PAIRS_A_FLIP, SMALLEST_BLOCK), epochs, STEP);
    }

    /** Whether the gradient is that of the model that the search is up against, and not a stand-in's for a held victim. */
    boolean isAimed() {
        return victim.isPresent() || !opponent.holdsVictim();
    }

    /** Returns no flips for an attack on chosen nodes, or with a budget for each, where flips at those nodes do best. */
    Perturbation flips(double effort, long seed) {
        ThreatModel threat = knowledge.threat();
        if (knowledge.goal().aim() != Aim.ACCURACY || threat.perNode().isPresent() || effort < LEAST_EFFORT) {
            return Perturbation.NONE;
        }
        Network network = victim.orElseGet(() -> opponent.standIn().members().get(0));
        PairTest survives =
                opponent.filter().map(rule -> rule.test(knowledge.graph())).orElse(PairTest.ALL);
        int budget = threat.editLimit();
        Perturbation rounded = descent(budget, (int) (EPOCHS * Math.sqrt(effort) * weight()))
                .run(
                        knowledge,
                        (u, v) -> threat.allows(u, v) && survives.test(u, v),
                        network,
                        objective(network),
                        budget,
                        Seeds.random(seed, "relaxed"))
                .rounded(budget);
        return Perturbation.ofFlips(
                rounded.flips().stream().map(threat::oriented).toList());
    }

    private ExpectedAccuracy objective(Network network) {
        Prediction clean = network.predict(knowledge.graph());
        Prediction guess =
                knowledge.knowsGoalLabels() ? clean : knowledge.surrogates().guess();
        return ExpectedAccuracy.of(knowledge, guess.logits(), BlockDescent.TEMPERATURE * clean.spread());
    }

    /** What a network keeps in memory stands for what a trial flip costs. On a small graph, epochs are cheap anyway. */
    private double weight() {
        Graph graph = knowledge.graph();
        double plain = (double) Gcn.defaults().bytesNeeded(graph);
        double dearness = victim.map(network -> network.architecture().bytesNeeded(graph) / plain)
                .orElse(1.0);
        return Math.min(MOST_WEIGHT, Math.max(Surrogates.areCostly(graph) ? 1 : 2, dearness));
    }
}

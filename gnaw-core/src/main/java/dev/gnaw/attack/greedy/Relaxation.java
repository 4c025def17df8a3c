package dev.gnaw.attack.greedy;

import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.global.prbcd.BlockDescent;
import dev.gnaw.attack.global.prbcd.PairSampler;
import dev.gnaw.attack.search.Objective;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.incremental.IncrementalGcn;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;

/**
 * A {@link BlockDescent} on one network, for as long as it pays.
 *
 * @param fewestEpochs that it takes, and a quarter more to settle
 */
record Relaxation(Opponent opponent, Network network, int fewestEpochs, double mostEpochs, long seed) {
    /** In {@link Graph#passCost}: epochs that cost no more than this together are taken whether or not they pay. */
    private static final long TRIFLING_COST = 4_000_000;

    private static final int PAIRS_A_FLIP = 10;
    private static final int SMALLEST_BLOCK = 10_000;

    /** The length of a step is this, over the root of the epochs so far, or of the first few. */
    private static final double STRIDE = 2;

    private static final int FIRST_FEW = 12;

    /** Given epochs enough the ramp narrows likewise. While it is wide, it shows which way communities can move. */
    private static final double FIRST_WIDTH = 1.5;

    private static final double LAST_WIDTH = 0.3;
    private static final int ENOUGH_TO_NARROW = 24;

    /**
     * What a descent follows.
     *
     * @param ascent from the logits and the epoch, counted from 1
     * @param worthwhile it goes on while the last half of its epochs has done this share of the harm
     */
    record Guide(
            ToDoubleFunction<DenseMatrix> harm,
            BiFunction<DenseMatrix, Integer, DenseMatrix> ascent,
            double worthwhile) {}

    static int blockSize(int flips) {
        return BlockDescent.size(flips, PAIRS_A_FLIP, SMALLEST_BLOCK);
    }

    /** The search's own objective, with this step. */
    Guide ramp(double step) {
        Objective objective = opponent.objective();
        double first = mostEpochs < ENOUGH_TO_NARROW ? LAST_WIDTH : FIRST_WIDTH;
        return new Guide(
                objective::fallen,
                (logits, epoch) -> objective
                        .eased(Math.max(LAST_WIDTH, first / Math.sqrt(epoch)), step)
                        .gradient(logits),
                0.08);
    }

    /** PRBCD's objective. Unlike the ramp, it sees that one wrong class may be likelier to be true than another. */
    Guide expectation() {
        Knowledge knowledge = opponent.knowledge();
        Prediction clean = network.predict(knowledge.graph());
        Prediction guess =
                knowledge.knowsGoalLabels() ? clean : knowledge.surrogates().guess();
        ExpectedAccuracy expected =
                ExpectedAccuracy.of(knowledge, guess.logits(), BlockDescent.TEMPERATURE * clean.spread());
        return new Guide(logits -> -expected.total(logits), (logits, epoch) -> expected.descent(logits), 0.05);
    }

    /** @param favouring whether pairs are drawn mostly where the gradient is steep, and not evenly */
    Perturbation flips(Guide guide, boolean favouring) {
        Knowledge knowledge = opponent.knowledge();
        PairSampler sampler =
                new PairSampler(knowledge, knowledge.candidatePairs(opponent.filter()), Seeds.random(seed, "relaxed"));
        DoubleList harms = new DoubleArrayList();
        BlockDescent descent = new BlockDescent(knowledge, sampler, network, logits -> {
            harms.add(guide.harm.applyAsDouble(logits));
            DenseMatrix gradient = guide.ascent.apply(logits, harms.size());
            if (favouring) {
                favourSteepest(sampler, gradient);
            }
            return gradient;
        });
        long cost = knowledge.graph().passCost();
        while (harms.size() < fewestEpochs
                || (harms.size() < mostEpochs
                        && (harms.size() * cost < TRIFLING_COST || pays(harms, guide.worthwhile)))) {
            descent.explore(blockSize(knowledge.threat().editLimit()), stride(harms.size()));
        }
        descent.settle(harms.size() / 4, stride(harms.size()));
        return Perturbation.ofFlips(descent.rounded().flips().stream()
                .map(knowledge.threat()::oriented)
                .toList());
    }

    /** Turns the sampler to the nodes at which one more edge would do most. */
    private void favourSteepest(PairSampler sampler, DenseMatrix gradient) {
        Graph graph = opponent.knowledge().graph();
        int[] nodes = opponent.knowledge().goal().nodes();
        sampler.favour(
                nodes,
                Arrays.stream(nodes)
                        .mapToDouble(node -> gradient.maxExcept(node, -1) * IncrementalGcn.scaleAt(graph.degree(node)))
                        .toArray());
    }

    private static double stride(int epochs) {
        return STRIDE / Math.sqrt(Math.max(epochs, FIRST_FEW));
    }

    /** The harm wavers from one epoch to the next, so the highest so far is what counts. */
    private static boolean pays(DoubleList harms, double worthwhile) {
        double most = highest(harms);
        return most - highest(harms.subList(0, harms.size() / 2)) > worthwhile * (most - harms.getDouble(0));
    }

    private static double highest(DoubleList values) {
        return values.doubleStream().max().orElseThrow();
    }
}

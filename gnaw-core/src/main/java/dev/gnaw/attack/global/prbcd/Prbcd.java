package dev.gnaw.attack.global.prbcd;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.global.GlobalAttack;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Prediction;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Projected randomised block coordinate descent, from Geisler et al., "Robustness of Graph Neural Networks at Scale"
 * (2021). It lowers the {@link ExpectedAccuracy} by a {@link BlockDescent}, and keeps the best of several roundings.
 * Time and memory an epoch are linear in the edges and the block.
 */
public record Prbcd(
        @Setting("pairs in the block; auto is 100 a flip, from 20000 to 2.5 million, and at least 4 a flip")
        OptionalInt block,

        @Setting("descent steps; the block is resampled in the first four fifths")
        int epochs,

        @Setting("how far the most promising pairs move in a step")
        double step,

        @Setting(LABELS_HELP) boolean labels,
        @Setting(Access.HELP) Access access)
        implements GlobalAttack {
    private static final int PAIRS_A_FLIP = 100;
    private static final int SMALLEST_BLOCK = 20_000;

    private static final int LARGEST_BLOCK = 50_000_000;
    private static final int ROUNDINGS = 10;

    public Prbcd {
        Settings.requireBetween("block", block.orElse(2), 2, LARGEST_BLOCK);
        Settings.requireBetween("epochs", epochs, 1, 100_000);
        Settings.requireBetween("step", step, 1e-6, 100);
    }

    public static Prbcd defaults() {
        return new Prbcd(OptionalInt.empty(), 125, 0.3, false, Access.VICTIM);
    }

    @Override
    public long bytesNeeded(Graph graph, Split split, int budget) {
        return GlobalAttack.super.bytesNeeded(graph, split, budget) + BlockDescent.bytesNeeded(blockSize(budget));
    }

    /** On a dense graph the block has far more pairs than the graph has edges, and each costs an epoch about as much. */
    @Override
    public double relativeCost(Graph graph) {
        return 2 + epochs * 0.4 * blockSize(graph.edgeCount() / 20) / graph.passCost();
    }

    private int blockSize(int budget) {
        return block.orElse(BlockDescent.size(budget, PAIRS_A_FLIP, SMALLEST_BLOCK));
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int budget, long seed) {
        int size = blockSize(budget);
        InputException.require(
                size >= 2L * budget, "a block of %d is too small for %d flips: it needs twice as many", size, budget);
        Prediction clean = knowledge.model().predict(knowledge.graph());
        ExpectedAccuracy objective =
                ExpectedAccuracy.of(knowledge, clean.logits(), BlockDescent.TEMPERATURE * clean.spread());
        SplittableRandom random = Seeds.random(seed, "prbcd");
        BlockDescent descent = new BlockDescent(
                knowledge,
                new PairSampler(knowledge, knowledge.candidatePairs(), random),
                knowledge.network(),
                objective::descent);
        int resampling = Math.max(1, epochs * 4 / 5);
        IntStream.range(0, resampling).forEach(epoch -> descent.explore(size, step));
        descent.settle(epochs - resampling, step);

        List<Perturbation> candidates = new ArrayList<>(List.of(descent.rounded()));
        IntStream.range(0, ROUNDINGS).forEach(i -> candidates.add(descent.drawn(random)));
        if (knowledge.network().twoLayerGcn().isEmpty()) {
            // A defence may mislead the gradient, so what works on a plain GCN is tried as well.
            candidates.add(perturb(knowledge.limitedTo(Access.SURROGATE), budget, seed));
        }
        return objective.mostHarmful(candidates, knowledge);
    }
}

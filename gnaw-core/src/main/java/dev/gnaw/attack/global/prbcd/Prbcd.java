package dev.gnaw.attack.global.prbcd;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.SoftFlips;
import dev.gnaw.attack.global.GlobalAttack;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Projected randomised block coordinate descent, from Geisler et al., "Robustness of Graph Neural Networks at Scale"
 * (2021). It relaxes the flips of a random block of pairs, descends on them, and keeps replacing the useless ones. Time
 * and memory an epoch are linear in the edges and the block.
 *
 * <p>It lowers the {@link ExpectedAccuracy}. The step is scaled by the gradient itself, so that the most promising pairs
 * move by a set amount whatever the graph, the model or the budget.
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
    private static final int AMPLE_BLOCK = 2_500_000;
    private static final int LARGEST_BLOCK = 50_000_000;
    private static final int ROUNDINGS = 10;
    /** As a share of the spread of the model's logits. */
    private static final double TEMPERATURE = 0.3;

    public Prbcd {
        Settings.requireBetween("block", block.orElse(2), 2, LARGEST_BLOCK);
        Settings.requireBetween("epochs", epochs, 1, 100_000);
        Settings.requireBetween("step", step, 1e-6, 100);
    }

    public static Prbcd defaults() {
        return new Prbcd(OptionalInt.empty(), 125, 0.3, false, Access.VICTIM);
    }

    /** Each pair has its key, its strength, two entries with their gradients, and a place in a hash set. */
    @Override
    public long bytesNeeded(Graph graph, Split split, int budget) {
        return GlobalAttack.super.bytesNeeded(graph, split, budget) + 160L * blockSize(budget);
    }

    private int blockSize(int budget) {
        return block.orElse((int)
                Math.max(SMALLEST_BLOCK, Math.min(Math.max(AMPLE_BLOCK, 4L * budget), (long) PAIRS_A_FLIP * budget)));
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int budget, long seed) {
        Prediction clean = knowledge.model().predict(knowledge.graph());
        ExpectedAccuracy objective = ExpectedAccuracy.of(knowledge, clean.logits(), TEMPERATURE * clean.spread());
        SplittableRandom random = Seeds.random(seed, "prbcd");
        Block relaxed = descend(knowledge, objective, budget, random);

        List<Perturbation> candidates = new ArrayList<>(List.of(relaxed.rounded(budget)));
        IntStream.range(0, ROUNDINGS).forEach(i -> candidates.add(relaxed.drawn(budget, random)));
        if (knowledge.network().twoLayerGcn().isEmpty()) {
            // A defence may mislead the gradient, so what works on a plain GCN is tried as well.
            candidates.add(perturb(knowledge.limitedTo(Access.SURROGATE), budget, seed));
        }
        return objective.mostHarmful(candidates, knowledge);
    }

    private Block descend(Knowledge knowledge, ExpectedAccuracy objective, int budget, SplittableRandom random) {
        int size = blockSize(budget);
        InputException.require(
                size >= 2L * budget, "a block of %d is too small for %d flips: it needs twice as many", size, budget);
        Network network = knowledge.network();
        GraphView whole = GraphView.of(knowledge.graph());
        PairSampler sampler = new PairSampler(knowledge, random);
        int resampling = Math.max(1, epochs * 4 / 5);
        Block current = Block.EMPTY;
        for (int epoch = 0; epoch < epochs; epoch++) {
            if (epoch < resampling) {
                current = current.resampled(size, sampler);
            }
            float[] gradients =
                    new SoftFlips(whole, current.pairs()).gradient(network, current.strengths(), objective::gradient);
            double learningRate = step / Math.sqrt(Math.max(0, epoch - resampling) + 1);
            current = current.moved(gradients, -learningRate / steepest(gradients, budget), budget);
        }
        return current;
    }

    /** The mean fall along the steepest pairs, as many as the budget. */
    private static double steepest(float[] gradients, int budget) {
        Selection.Best best = new Selection.Best(budget);
        for (int p = 0; p < gradients.length; p++) {
            if (gradients[p] < 0) {
                best.offer(p, -gradients[p]);
            }
        }
        return Arrays.stream(best.items())
                .mapToDouble(p -> -gradients[p])
                .average()
                .orElse(1);
    }
}

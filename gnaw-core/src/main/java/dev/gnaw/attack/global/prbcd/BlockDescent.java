package dev.gnaw.attack.global.prbcd;

import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.SoftFlips;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Network;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Lowers a network's expected accuracy by descending on the relaxed flips of a random block of pairs. A step is scaled by
 * the gradient itself, so that the most promising pairs move by a set amount whatever the graph, the model or the budget.
 */
public final class BlockDescent {
    /** Of the objective, as a share of the spread of the network's logits. */
    public static final double TEMPERATURE = 0.3;

    private static final int AMPLE_SIZE = 2_500_000;

    private final GraphView whole;
    private final PairSampler sampler;
    private final Network network;
    private final ExpectedAccuracy objective;
    private final int budget;
    private final SplittableRandom random;
    private Block block = Block.EMPTY;
    private double expected;

    public BlockDescent(
            Knowledge knowledge,
            PairTest candidates,
            Network network,
            ExpectedAccuracy objective,
            SplittableRandom random) {
        this.whole = GraphView.of(knowledge.graph());
        this.sampler = new PairSampler(knowledge, candidates, random);
        this.network = network;
        this.objective = objective;
        this.budget = knowledge.threat().editLimit();
        this.random = random;
    }

    /** Returns a block's size, with so many pairs for each flip. Past an ample size, four are enough. */
    public static int size(int flips, int pairsAFlip, int least) {
        return Math.toIntExact(Math.max(least, Math.min(Math.max(AMPLE_SIZE, 4L * flips), (long) pairsAFlip * flips)));
    }

    /** Each pair has its key, its strength, two entries with their gradients, and a place in a hash set. */
    public static long bytesNeeded(int size) {
        return 160L * size;
    }

    /** Replaces the useless pairs by new ones, up to this size, and takes a step. Returns the objective before it. */
    public double explore(int size, double step) {
        block = block.resampled(size, sampler);
        descend(step);
        return expected;
    }

    /** Takes so many ever shorter steps on the pairs that it has. */
    public void settle(int epochs, double step) {
        for (int epoch = 1; epoch <= epochs; epoch++) {
            descend(step / Math.sqrt(epoch));
        }
    }

    /** Returns the strongest pairs, as whole flips. */
    public Perturbation rounded() {
        return block.rounded(budget);
    }

    /** Returns flips that are drawn by their strengths. */
    Perturbation drawn() {
        return block.drawn(budget, random);
    }

    private void descend(double step) {
        float[] gradients = new SoftFlips(whole, block.pairs()).gradient(network, block.strengths(), this::gradient);
        block = block.moved(gradients, -step / steepest(gradients), budget);
    }

    private DenseMatrix gradient(DenseMatrix logits) {
        expected = objective.total(logits);
        return objective.gradient(logits);
    }

    /** The mean fall along the steepest pairs, as many as the budget. */
    private double steepest(float[] gradients) {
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

package dev.gnaw.attack.global.prbcd;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.SoftFlips;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Network;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * Harms a network by gradient steps on the relaxed flips of a random block of pairs. A step is scaled by the gradient
 * itself, so that the most promising pairs move by a set amount whatever the graph, the model or the budget.
 */
public final class BlockDescent {
    /** Of an expected accuracy that it lowers, as a share of the spread of the network's logits. */
    public static final double TEMPERATURE = 0.3;

    private static final int AMPLE_SIZE = 2_500_000;

    private final GraphView whole;
    private final PairSampler sampler;
    private final Network network;
    private final UnaryOperator<DenseMatrix> ascent;
    private final int budget;
    private Block block = Block.EMPTY;

    /** @param ascent is given the logits of each epoch, and returns the gradient of the harm in them */
    public BlockDescent(Knowledge knowledge, PairSampler sampler, Network network, UnaryOperator<DenseMatrix> ascent) {
        this.whole = GraphView.of(knowledge.graph());
        this.sampler = sampler;
        this.network = network;
        this.ascent = ascent;
        this.budget = knowledge.threat().editLimit();
    }

    /** Returns a block's size, with so many pairs for each flip. Past an ample size, four are enough. */
    public static int size(int flips, int pairsAFlip, int least) {
        return Math.toIntExact(Math.max(least, Math.min(Math.max(AMPLE_SIZE, 4L * flips), (long) pairsAFlip * flips)));
    }

    /** Each pair has its key, its strength, and two entries with their weights and gradients. */
    public static long bytesNeeded(int size) {
        return 128L * size;
    }

    /** Replaces the useless pairs by new ones, up to this size, and takes a step. */
    public void explore(int size, double step) {
        block = block.resampled(size, sampler);
        step(step);
    }

    /** Takes so many ever shorter steps on the pairs that it has. */
    public void settle(int epochs, double step) {
        for (int epoch = 1; epoch <= epochs; epoch++) {
            step(step / Math.sqrt(epoch));
        }
    }

    /** Returns the strongest pairs, as whole flips. */
    public Perturbation rounded() {
        return block.rounded(budget);
    }

    /** Returns flips that are drawn by their strengths. */
    Perturbation drawn(SplittableRandom random) {
        return block.drawn(budget, random);
    }

    private void step(double length) {
        float[] gradients = new SoftFlips(whole, block.pairs()).gradient(network, block.strengths(), ascent);
        // The mean rise along the steepest pairs, as many as the budget.
        double steepest = Arrays.stream(Selection.topPositive(gradients, budget))
                .mapToDouble(p -> gradients[p])
                .average()
                .orElse(1);
        block = block.moved(gradients, length / steepest, budget);
    }
}

package dev.gnaw.attack.global.prbcd;

import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.SoftFlips;
import dev.gnaw.graph.PairTest;
import dev.gnaw.math.Selection;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Network;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Descends on the relaxed flips of a random block of pairs, and keeps replacing the useless ones. The step is scaled by
 * the gradient itself, so that the most promising pairs move by a set amount whatever the graph, the model or the budget.
 *
 * @param size the pairs in the block
 * @param epochs the block is resampled in the first four fifths of them
 */
public record BlockDescent(int size, int epochs, double step) {
    /** Of the loss, as a share of the spread of the network's logits. */
    public static final double TEMPERATURE = 0.3;

    private static final int AMPLE_SIZE = 2_500_000;

    /** Returns so many pairs for each flip. Past an ample size, four are enough. */
    public static int size(int flips, int pairsAFlip, int least) {
        return Math.toIntExact(Math.max(least, Math.min(Math.max(AMPLE_SIZE, 4L * flips), (long) pairsAFlip * flips)));
    }

    /** Each pair has its key, its strength, two entries with their gradients, and a place in a hash set. */
    public long bytesNeeded() {
        return 160L * size;
    }

    /** Returns a block of candidate pairs that lowers the network's expected accuracy. */
    public Block run(
            Knowledge knowledge,
            PairTest candidates,
            Network network,
            ExpectedAccuracy objective,
            int budget,
            SplittableRandom random) {
        GraphView whole = GraphView.of(knowledge.graph());
        PairSampler sampler = new PairSampler(knowledge, candidates, random);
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

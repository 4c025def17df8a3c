package dev.gnaw.model.decision;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/**
 * Nodes in descending order of score, with equal scores grouped, and the metrics of that ranking as GADBench (Tang et
 * al., 2023) and scikit-learn define them. A metric is NaN where there is no positive, or no negative, to define it.
 */
public final class RankedScores {
    /** One distinct score, with the positives and negatives that have it or a higher one. */
    public record Cut(double score, long truePositives, long falsePositives) {
        public long flagged() {
            return truePositives + falsePositives;
        }
    }

    private static final Cut NOTHING_FLAGGED = new Cut(Double.POSITIVE_INFINITY, 0, 0);

    private final List<Cut> cuts = new ArrayList<>(List.of(NOTHING_FLAGGED));

    /** Takes each node's score, and says by its position whether it is a positive. */
    public RankedScores(double[] scores, IntPredicate isPositive) {
        int[] order = Selection.range(scores.length);
        IntArrays.quickSort(order, (a, b) -> Double.compare(scores[b], scores[a]));
        long positives = 0;
        for (int at = 0; at < order.length; at++) {
            positives += isPositive.test(order[at]) ? 1 : 0;
            if (at + 1 == order.length || scores[order[at + 1]] != scores[order[at]]) {
                cuts.add(new Cut(scores[order[at]], positives, at + 1 - positives));
            }
        }
    }

    /** Ranks the given rows of the logits, whose true classes are the labels. */
    public static RankedScores of(DenseMatrix logits, int[] rows, int[] labels, int positive) {
        DecisionRule rule = new DecisionRule(positive, 0);
        return new RankedScores(
                Arrays.stream(rows).mapToDouble(row -> rule.score(logits, row)).toArray(),
                at -> labels[at] == positive);
    }

    /** From the cut that flags nothing to the one that flags everything. */
    public List<Cut> cuts() {
        return Collections.unmodifiableList(cuts);
    }

    public long positives() {
        return cuts.get(cuts.size() - 1).truePositives;
    }

    public long negatives() {
        return cuts.get(cuts.size() - 1).falsePositives;
    }

    /** Returns the lowest cut whose score is at least the threshold. */
    public Cut at(double threshold) {
        return cuts.stream().takeWhile(cut -> cut.score >= threshold).reduce(NOTHING_FLAGGED, (higher, cut) -> cut);
    }

    /** Returns the chance that a positive outscores a negative, with a tie counting one half. */
    public double auroc() {
        return sum((above, cut) ->
                        (cut.falsePositives - above.falsePositives) * ((cut.truePositives + above.truePositives) / 2.0))
                / ((double) positives() * negatives());
    }

    /** Returns the average precision: steps, with no interpolation. */
    public double auprc() {
        return sum((above, cut) ->
                        (double) (cut.truePositives - above.truePositives) * cut.truePositives / cut.flagged())
                / positives();
    }

    /** Returns the share of positives among the k highest scores, as the mean over all orders of a tie. */
    public double recallAt(long k) {
        return sum((above, cut) -> {
                    long size = cut.flagged() - above.flagged();
                    long taken = Math.max(0, Math.min(size, k - above.flagged()));
                    return (double) taken * (cut.truePositives - above.truePositives) / size;
                })
                / positives();
    }

    /** Adds a term for each group of equal scores, given the cuts just above it and at it. */
    private double sum(ToDoubleBiFunction<Cut, Cut> term) {
        return IntStream.range(1, cuts.size())
                .mapToDouble(at -> term.applyAsDouble(cuts.get(at - 1), cuts.get(at)))
                .sum();
    }
}

package dev.gnaw.autodiff;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** G-NIA's relaxed choice of the k best: the sum of k softmaxes, each without the winners of those before it. */
public final class TopK {
    private TopK() {}

    /** Chooses within each stretch of a row-major tensor; stretch i holds the elements from {@code offsets[i]} on. */
    public static Tensor relaxed(Tensor scores, int[] offsets, int[] counts) {
        int columns = scores.columns();
        float[] flat = scores.value().toArray();
        List<Choice> choices = IntStream.range(0, counts.length)
                .mapToObj(i -> new Choice(Arrays.copyOfRange(flat, offsets[i], offsets[i + 1]), counts[i]))
                .toList();
        float[] chosen = new float[flat.length];
        for (int i = 0; i < counts.length; i++) {
            choices.get(i).spread(round -> 1, chosen, offsets[i]);
        }
        int rows = scores.rows();
        return Tensor.of(DenseMatrix.of(rows, columns, chosen)).from(scores, (gradient, sum) -> {
            // d/ds_j = sum over rounds of p_j (g_j - that round's mean of g)
            float[] g = gradient.toArray();
            float[] slopes = new float[g.length];
            for (int i = 0; i < counts.length; i++) {
                double[] means = choices.get(i).means(g, offsets[i]);
                choices.get(i).spread(round -> -means[round], slopes, offsets[i]);
            }
            for (int j = 0; j < slopes.length; j++) {
                slopes[j] += chosen[j] * g[j];
            }
            sum.add(1, DenseMatrix.of(rows, columns, slopes));
        });
    }

    /** The losers take part in every round in the same proportions, so they cost one pass, not k. */
    private static final class Choice {
        private final float[] scores;
        private final int[] winners;
        private final float[] losers;
        private final double[] totals;

        Choice(float[] scores, int count) {
            this.scores = scores;
            Selection.Best best = new Selection.Best(count);
            for (int j = 0; j < scores.length; j++) {
                best.offer(j, scores[j]);
            }
            winners = best.items();
            losers = new float[scores.length];
            float last = scores[winners[winners.length - 1]];
            for (int j = 0; j < scores.length; j++) {
                losers[j] = Exponentials.exp(scores[j] - last);
            }
            Arrays.stream(winners).forEach(j -> losers[j] = 0);
            totals = sums(j -> 1);
        }

        /** For each round, the sum of a value over those still in it, each weighted relative to the round's winner. */
        private double[] sums(IntToDoubleFunction value) {
            double running = 0;
            for (int j = 0; j < losers.length; j++) {
                running += losers[j] * value.applyAsDouble(j);
            }
            double[] sums = new double[winners.length];
            for (int round = winners.length - 1; round >= 0; round--) {
                running += value.applyAsDouble(winners[round]);
                sums[round] = running;
                running *= stepDown(round);
            }
            return sums;
        }

        double[] means(float[] values, int at) {
            double[] means = sums(j -> values[at + j]);
            Arrays.setAll(means, round -> means[round] / totals[round]);
            return means;
        }

        /** Writes, for each element, the sum over the rounds of its probability times the round's weight. */
        void spread(IntToDoubleFunction weight, float[] output, int at) {
            double running = 0;
            double[] ofWinners = new double[winners.length];
            for (int round = 0; round < winners.length; round++) {
                running = running * stepDown(round) + weight.applyAsDouble(round) / totals[round];
                ofWinners[round] = running;
            }
            for (int j = 0; j < losers.length; j++) {
                output[at + j] = (float) (running * losers[j]);
            }
            for (int round = 0; round < winners.length; round++) {
                output[at + winners[round]] = (float) ofWinners[round];
            }
        }

        /** The weight of a round's winner relative to the winner before it. */
        private double stepDown(int round) {
            return round == 0 ? 0 : Exponentials.exp(scores[winners[round]] - scores[winners[round - 1]]);
        }
    }
}

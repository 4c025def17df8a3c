package dev.gnaw.model.decision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.math.DenseMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankedScoresTest {
    private static RankedScores ranked(double[] scores, int[] labels) {
        return new RankedScores(scores, at -> labels[at] == 1);
    }

    /** AUROC and AUPRC are those of scikit-learn 1.9.1. */
    @Test
    void groupsTiesAsScikitLearnDoes() {
        RankedScores ranked =
                ranked(new double[] {0.9, 0.8, 0.8, 0.6, 0.6, 0.6, 0.3, 0.1}, new int[] {1, 1, 0, 1, 0, 0, 1, 0});
        assertThat(ranked.auroc()).isEqualTo(0.65625);
        assertThat(ranked.auprc()).isCloseTo(0.684524, within(1e-6));
        assertThat(ranked.recallAt(4)).isCloseTo(0.583333, within(1e-6));
    }

    @Test
    void equalScoresAreChance() {
        RankedScores ranked = ranked(new double[] {0.0, -0.0, 0.0, -0.0}, new int[] {1, 0, 1, 0});
        assertThat(List.of(ranked.auroc(), ranked.auprc(), ranked.recallAt(2))).containsOnly(0.5);
    }

    @Test
    void oneClassAloneDefinesNoAuroc() {
        assertThat(ranked(new double[] {1, 2}, new int[] {0, 0}).auroc()).isNaN();
        assertThat(ranked(new double[] {1, 2}, new int[] {1, 1}).auroc()).isNaN();
    }

    @Test
    void logitsThatRoundToCertaintyStillRank() {
        assertThat(RankedScores.of(DenseMatrix.of(2, 2, 0, 50, 0, 60), new int[] {0, 1}, new int[] {0, 1}, 1)
                        .auroc())
                .isOne();
    }

    @Test
    void agreesWithEachPositiveComparedToEveryNode() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 200; round++) {
            int nodes = random.nextInt(2, 40);
            double[] scores = random.ints(nodes, 0, random.nextInt(1, 30))
                    .asDoubleStream()
                    .toArray();
            int[] labels = IntStream.concat(IntStream.of(0, 1), random.ints(nodes - 2, 0, 2))
                    .toArray();
            double positives = Arrays.stream(labels).sum();
            int k = random.nextInt(1, nodes + 1);
            double auroc = 0;
            double auprc = 0;
            double recall = 0;
            for (int node = 0; node < nodes; node++) {
                if (labels[node] == 1) {
                    double[] above = new double[2];
                    double[] level = new double[2];
                    for (int other = 0; other < nodes; other++) {
                        above[labels[other]] += scores[other] > scores[node] ? 1 : 0;
                        level[labels[other]] += scores[other] == scores[node] ? 1 : 0;
                    }
                    auroc += 1 - (above[0] + level[0] / 2) / (nodes - positives);
                    auprc += (above[1] + level[1]) / (above[0] + above[1] + level[0] + level[1]);
                    recall += Math.max(0, Math.min(1, (k - above[0] - above[1]) / (level[0] + level[1])));
                }
            }
            RankedScores ranked = ranked(scores, labels);
            assertThat(new double[] {ranked.auroc(), ranked.auprc(), ranked.recallAt(k)})
                    .containsExactly(
                            new double[] {auroc / positives, auprc / positives, recall / positives}, within(1e-12));
        }
    }
}

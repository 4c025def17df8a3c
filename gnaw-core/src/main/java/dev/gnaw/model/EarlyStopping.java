package dev.gnaw.model;

import dev.gnaw.autodiff.Losses;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.model.decision.RankedScores;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the network that did best on the validation nodes, and counts the epochs since the last gain. Best is by
 * accuracy, or by a rare class's AUPRC, with ties told apart by the loss.
 */
final class EarlyStopping {
    /** Among more validation nodes, some epoch always turns one more, long after the network has stopped learning. */
    private static final int MANY_NODES = 10_000;

    /** There, a gain counts only if it is this share of all that the training has gained. */
    private static final double LEAST_GAIN = 1e-3;

    private record Score(Network network, double merit, float loss) {
        boolean beats(Score other) {
            return merit > other.merit || (merit == other.merit && loss < other.loss);
        }
    }

    private final int[] labels;
    private final float[] classWeights;
    private final OptionalInt rareClass;
    private @Nullable Score best;
    private double firstMerit;
    private double meritAtLastGain;
    private int waited;

    /** Takes the labels of the validation nodes. */
    EarlyStopping(int[] labels, float[] classWeights, OptionalInt rareClass) {
        this.labels = labels;
        this.classWeights = classWeights;
        this.rareClass = rareClass;
    }

    /** Takes one epoch's network, whose weights must not change again, and a view around the validation nodes. */
    void consider(Network network, GraphView view) {
        Score score = score(network, view);
        waited++;
        if (best == null) {
            firstMerit = score.merit;
            meritAtLastGain = score.merit;
        } else if (!score.beats(best)) {
            return;
        }
        best = score;
        if (labels.length <= MANY_NODES || score.merit - meritAtLastGain >= LEAST_GAIN * (score.merit - firstMerit)) {
            meritAtLastGain = score.merit;
            waited = 0;
        }
    }

    /** The epochs since the last gain. */
    int waited() {
        return waited;
    }

    Optional<Network> best() {
        return Optional.ofNullable(best).map(Score::network);
    }

    private Score score(Network network, GraphView view) {
        Tensor logits = network.logits(view);
        DenseMatrix values = logits.value();
        double merit = rareClass.isPresent()
                ? RankedScores.of(values, Selection.range(labels.length), labels, rareClass.getAsInt())
                        .auprc()
                : IntStream.range(0, labels.length)
                        .filter(row -> values.argMax(row) == labels[row])
                        .count();
        // With no rare node to validate on, the loss alone decides.
        return new Score(
                network,
                Double.isNaN(merit) ? 0 : merit,
                Losses.crossEntropy(logits, labels, classWeights).value().get(0, 0));
    }
}

package dev.gnaw.model.certified;

import dev.gnaw.InputException;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.EpochHook;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Training;
import dev.gnaw.model.gnn.Sage;
import java.util.Arrays;
import java.util.OptionalInt;

/**
 * What a teacher thinks of the nodes that a student learns from, with the true label for each training node.
 *
 * @param split its training nodes are those that are learnt from.
 * @param targets a row of probabilities for each of them, times the weight of its likeliest class, and summing to 1 in all
 */
record SoftLabels(Split split, DenseMatrix targets) {
    /** A student of a larger graph learns from a sample of it. */
    private static final int MOST_NODES = 20_000;

    /** The teacher's logits are multiplied by this. It is right more often than its probabilities say. */
    private static final float SHARPNESS = 2;

    /** Returns the usual teacher. A GCN drowns a node's own features among its neighbours', and misses a rare class. */
    static Architecture teacher(Training training) {
        return training.rareClass().isPresent()
                ? new Sage(Layers.ofWidth(16), new Training(OptionalInt.of(150), 25, 0.03, 5e-4, training.rareClass()))
                : Gcn.defaults();
    }

    /**
     * Asks the teacher about the graph.
     *
     * @throws InputException if its classes are not the graph's
     */
    static SoftLabels of(Model teacher, Graph graph, Split split, Training training, long seed) {
        DenseMatrix logits = teacher.predict(graph).logits();
        InputException.require(
                logits.columns() == graph.classCount(),
                "the teacher has %d classes, and the graph %d",
                logits.columns(),
                graph.classCount());
        int[] labelled = split.train();
        int[] sample = Selection.sample(Selection.range(graph.nodeCount()), MOST_NODES, Seeds.random(seed, "lesson"));
        Split lesson = new Split(sample, new int[0], new int[0]);
        int[] nodes = lesson.train();
        float[] classWeights = training.classWeights(graph, split);
        DenseMatrix targets = logits.select(nodes);
        targets.scale(SHARPNESS);
        double total = 0;
        for (int row = 0; row < nodes.length; row++) {
            Exponentials.softmaxInPlace(targets, row);
            if (Arrays.binarySearch(labelled, nodes[row]) >= 0) {
                targets.clearRow(row);
                targets.set(row, graph.label(nodes[row]), 1);
            }
            float weight = classWeights[targets.argMax(row)];
            targets.scaleRow(row, weight);
            total += weight;
        }
        targets.scale((float) (1 / total));
        return new SoftLabels(lesson, targets);
    }

    /** Trains for all its epochs: the validation nodes are learnt from like any other, and cannot say when to stop. */
    Network teach(Architecture student, Graph graph, long seed) {
        return student.training().fit(student.untrained(graph, seed), graph, split, this::loss, seed, EpochHook.NONE);
    }

    /** Returns the cross-entropy of these nodes' logits, which differs from the KL divergence by a constant. */
    Tensor loss(Tensor logits) {
        DenseMatrix residuals = logits.value().resized(targets.rows());
        double loss = 0;
        for (int row = 0; row < targets.rows(); row++) {
            float weight = sum(targets, row);
            float top = residuals.maxExcept(row, -1);
            loss += weight * (top + StrictMath.log(Exponentials.softmaxInPlace(residuals, row)))
                    - targets.dot(row, logits.value(), row);
            residuals.scaleRow(row, weight);
        }
        residuals.add(-1, targets);
        return Tensor.of(DenseMatrix.of(1, 1, (float) loss)).from(logits, (g, sum) -> sum.add(g.get(0, 0), residuals));
    }

    private static float sum(DenseMatrix matrix, int row) {
        float sum = 0;
        for (int c = 0; c < matrix.columns(); c++) {
            sum += matrix.get(row, c);
        }
        return sum;
    }
}

package dev.gnaw.attack;

import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The number of targets that a model is expected to classify correctly, to an attacker who knows neither their labels
 * nor the model's exact logits: the sum over targets t and classes c of {@code belief_tc softmax(logits_t / T)_c}.
 *
 * <p>Lowering it spends nothing on nodes that are probably wrong already, or that have already fallen. An instance
 * keeps working memory, and belongs to one thread.
 */
public final class ExpectedAccuracy {
    private static final double MOST_SMOOTHING = 0.8;

    /** Nodes that lie further away hardly change a belief. */
    private static final int SMOOTHING_STEPS = 8;

    /** Keeps a sum of exponentials finite. */
    private static final float LARGEST_LEAD = 60;

    private final DenseMatrix beliefs;
    private final int[] believed;
    /** Whether each belief is in one class alone, so that its row need not be fetched. */
    private final boolean certain;

    private final float sharpness;
    private final DenseMatrix powers;
    private final DenseMatrix ones;

    private ExpectedAccuracy(DenseMatrix beliefs, int[] believed, boolean certain, double temperature) {
        this.certain = certain;
        this.beliefs = beliefs;
        this.believed = believed;
        this.sharpness = (float) (1 / temperature);
        this.powers = new DenseMatrix(1, beliefs.columns());
        this.ones = DenseMatrix.ones(beliefs.columns());
    }

    /** Believes the labels that are known, and otherwise these predictions, smoothed with them over the graph. */
    public static ExpectedAccuracy of(Knowledge knowledge, DenseMatrix logits, double temperature) {
        Graph graph = knowledge.graph();
        DenseMatrix start = logits.copy();
        for (int node = 0; node < start.rows(); node++) {
            Exponentials.softmaxInPlace(start, node);
            setIfKnown(knowledge, start, node);
        }
        DenseMatrix smoothed = knowledge.knowsGoalLabels()
                ? start
                : LabelPropagation.smooth(graph.adjacency(), start, smoothing(graph), SMOOTHING_STEPS);
        DenseMatrix beliefs = new DenseMatrix(start.rows(), start.columns());
        int[] believed = new int[start.rows()];
        Arrays.fill(believed, Graph.UNLABELLED);
        for (int node : knowledge.goal().nodes()) {
            setIfKnown(knowledge, smoothed, node);
            // Smoothing leaves a node less sure than it should be; squaring takes that back.
            beliefs.addRow(node, smoothed, node, smoothed, node);
            beliefs.scaleRow(node, 1 / smoothed.dot(node, smoothed, node));
            believed[node] = beliefs.argMax(node);
        }
        return new ExpectedAccuracy(beliefs, believed, knowledge.knowsGoalLabels(), temperature);
    }

    /**
     * Neighbours are trusted as far as the known labels agree along edges beyond chance. Where they hardly do,
     * smoothing would blur every belief into the commonest class, and an attack could then raise the accuracy.
     */
    private static double smoothing(Graph graph) {
        double[] sizes = new double[graph.classCount()];
        Arrays.stream(graph.labels()).filter(label -> label != Graph.UNLABELLED).forEach(label -> sizes[label]++);
        double known = Arrays.stream(sizes).sum();
        double chance = Arrays.stream(sizes).map(size -> size * size).sum() / (known * known);
        double homophily = graph.homophily().orElse(1);
        return homophily > chance ? Math.min(MOST_SMOOTHING, (homophily - chance) / (1 - chance)) : 0;
    }

    private static void setIfKnown(Knowledge knowledge, DenseMatrix probabilities, int node) {
        if (knowledge.label(node) != Graph.UNLABELLED) {
            probabilities.clearRow(node);
            probabilities.set(node, knowledge.label(node), 1);
        }
    }

    /** Whether the node is a target. */
    public boolean counts(int node) {
        return node < believed.length && believed[node] != Graph.UNLABELLED;
    }

    /** A target's most likely true class. */
    public int believedLabel(int node) {
        return believed[node];
    }

    /** The chance that a target is truly of this class. */
    public float belief(int node, int label) {
        return label < beliefs.columns() ? beliefs.get(node, label) : 0;
    }

    /** The chance that a target is right, given a row that holds its logits. */
    public float of(int node, DenseMatrix logits, int row) {
        exponentiate(node, logits, row);
        return (certain ? powers.get(0, believed[node]) : powers.dot(0, beliefs, node)) / powers.dot(0, ones, 0);
    }

    public double total(DenseMatrix logits) {
        return IntStream.range(0, believed.length)
                .filter(this::counts)
                .mapToDouble(node -> of(node, logits, node))
                .sum();
    }

    /** The edits that leave the attacker's model, on a freshly built graph, with the lowest total. */
    public Perturbation mostHarmful(List<Perturbation> candidates, Knowledge knowledge) {
        double[] harm = candidates.stream()
                .mapToDouble(edits -> -total(knowledge
                        .model()
                        .predict(edits.applyTo(knowledge.graph()))
                        .logits()))
                .toArray();
        return candidates.get(Selection.argMax(harm));
    }

    /** Adds a multiple of the gradient of one target's chance, with respect to its logits, to a row of a sum. */
    private void addGradient(int node, DenseMatrix logits, int row, float multiple, DenseMatrix sum, int sumRow) {
        float chance = of(node, logits, row);
        powers.scale(multiple * sharpness / powers.dot(0, ones, 0));
        sum.addRow(sumRow, powers, 0, beliefs, node);
        sum.addRow(sumRow, -chance, powers, 0);
    }

    /** The negative gradient of {@link #total}. */
    public DenseMatrix descent(DenseMatrix logits) {
        DenseMatrix gradient = new DenseMatrix(logits.rows(), logits.columns());
        for (int node = 0; node < believed.length; node++) {
            if (counts(node)) {
                addGradient(node, logits, node, -1, gradient, node);
            }
        }
        return gradient;
    }

    private void exponentiate(int node, DenseMatrix logits, int row) {
        powers.clearRow(0);
        powers.addRow(0, sharpness, logits, row);
        powers.addRow(0, -sharpness * logits.get(row, believed[node]), ones, 0);
        powers.exponentiateRow(0, LARGEST_LEAD);
    }
}

package dev.gnaw.attack.search;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Goal;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.decision.DecisionRule;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The harm that a search raises: for each of the goal's nodes, a step at a margin of 0 and a smooth ramp around it, so
 * that an edit which overturns nobody yet still counts.
 *
 * <p>The ramp is narrower where the degree is higher, since an edit moves such a node less. A node that is a few edits
 * from falling is then worth about the same whatever its degree.
 */
public final class Objective {
    private static final int NOT_COUNTED = -1;
    private static final float LOW_TOP = 0.625f;

    private final DecisionRule rule;
    private final int[] nodes;
    private final int[] labels;
    private final float[] weights;
    private final float[] reaches;
    private final float sharpness;
    private final float step;

    /** Where a whole step ends. The ramp is at 0.5 on the boundary. */
    private final float top;

    private Objective(
            DecisionRule rule,
            int[] nodes,
            int[] labels,
            float[] weights,
            float[] reaches,
            float sharpness,
            float step,
            float top) {
        this.rule = rule;
        this.nodes = nodes;
        this.labels = labels;
        this.weights = weights;
        this.reaches = reaches;
        this.sharpness = sharpness;
        this.step = step;
        this.top = top;
    }

    /** Returns the objective of an attacker whose model has these clean logits, and decides by this rule. */
    public static Objective of(Knowledge knowledge, DenseMatrix clean, DecisionRule decides) {
        Goal goal = knowledge.goal();
        Graph graph = knowledge.graph();
        DecisionRule rule = goal.aim().needsPositiveClass() || clean.columns() == 2 ? decides : DecisionRule.ARGMAX;
        int[] labels = new int[graph.nodeCount()];
        float[] weights = new float[labels.length];
        Arrays.fill(labels, NOT_COUNTED);
        Optional<ExpectedAccuracy> beliefs = beliefs(knowledge, clean);
        for (int node : goal.nodes()) {
            int label = goal.aim() == Aim.HIDE ? rule.positive() : knowledge.label(node);
            weights[node] = 1;
            if (beliefs.isPresent()) {
                label = beliefs.get().believedLabel(node);
                weights[node] =
                        beliefs.get().belief(node, label) - beliefs.get().belief(node, rule.rival(clean, node, label));
            } else if (label == Graph.UNLABELLED) {
                label = rule.label(clean, node);
            }
            labels[node] = goal.concerns(label) ? label : NOT_COUNTED;
        }
        int[] nodes = Arrays.stream(goal.nodes())
                .filter(node -> labels[node] != NOT_COUNTED)
                .toArray();
        double margin = median(nodes, node -> Math.abs(rule.margin(clean, node, labels[node])));
        double degree = median(nodes, graph::degree);
        float[] reaches = new float[labels.length];
        for (int node : nodes) {
            reaches[node] = (float) (Math.max(margin, 1e-6) * Math.sqrt((degree + 1) / (graph.degree(node) + 1)));
        }
        return new Objective(rule, nodes, labels, weights, reaches, 1, 0, 1);
    }

    /** An attacker who lacks the labels spends nothing on nodes that are probably wrong already. */
    private static Optional<ExpectedAccuracy> beliefs(Knowledge knowledge, DenseMatrix clean) {
        if (knowledge.goal().aim() != Aim.ACCURACY || knowledge.knowsGoalLabels()) {
            return Optional.empty();
        }
        Prediction guess = knowledge.surrogates().guess();
        DenseMatrix both = guess.logits().copy();
        if (clean.columns() == both.columns()) {
            both.scale(0.5f);
            both.add((float) (0.5 * guess.spread() / new Prediction(knowledge.graph(), clean).spread()), clean);
        }
        return Optional.of(ExpectedAccuracy.of(knowledge, both, 1));
    }

    private static double median(int[] nodes, IntToDoubleFunction value) {
        double[] sorted = Arrays.stream(nodes).mapToDouble(value).sorted().toArray();
        return sorted.length == 0 ? 1 : sorted[sorted.length / 2];
    }

    /**
     * Returns the same objective with another shape.
     *
     * @param width of the ramp, as a share of the typical margin
     * @param stepShare how much of the ramp past the boundary is replaced by a step. Near 1, pushing a fallen node
     *     further is worth nothing, and an edit's other end goes to work on a node that needs several.
     */
    public Objective shaped(double width, double stepShare) {
        return new Objective(rule, nodes, labels, weights, reaches, (float) (1 / width), (float) stepShare, 1);
    }

    /**
     * The same with a step a quarter as high, for placing many edits by their gradient. A high one would spend them on
     * nodes that are about to fall, and would be blind to what they do together.
     */
    public Objective eased(double width, double stepShare) {
        return new Objective(rule, nodes, labels, weights, reaches, (float) (1 / width), (float) stepShare, LOW_TOP);
    }

    /** Returns the same objective with a ramp of one width for all nodes, whatever their degrees. */
    public Objective levelled() {
        float[] level = new float[reaches.length];
        Arrays.fill(level, (float) median(nodes, node -> reaches[node]));
        return new Objective(rule, nodes, labels, weights, level, sharpness, step, top);
    }

    /** The nodes that count. The array must not be written to. */
    public int[] nodes() {
        return nodes;
    }

    public DecisionRule rule() {
        return rule;
    }

    public boolean counts(int node) {
        return node < labels.length && labels[node] != NOT_COUNTED;
    }

    /** The class that a node is to lose. */
    public int label(int node) {
        return labels[node];
    }

    /** Returns the class that a node is nearest to getting instead. */
    public int rival(int node, DenseMatrix logits) {
        return rule.rival(logits, node, counts(node) ? labels[node] : rule.label(logits, node));
    }

    /** Returns the nodes by how close they are to falling: all of them, or only those that still stand. */
    public int[] nearestFirst(DenseMatrix logits, boolean all) {
        double[] nearness = Arrays.stream(nodes)
                .mapToDouble(node ->
                        all || stands(node, logits) ? -Math.abs(distance(node, logits)) : Double.NEGATIVE_INFINITY)
                .toArray();
        return Arrays.stream(Selection.descending(nearness))
                .map(at -> nodes[at])
                .toArray();
    }

    /** Returns how much each real node's harm has risen from some logits to others. */
    public double[] changes(DenseMatrix before, DenseMatrix after) {
        double[] changes = new double[labels.length];
        for (int node : nodes) {
            changes[node] = harm(node, after, node) - harm(node, before, node);
        }
        return changes;
    }

    /** Whether the node still has that class. */
    boolean stands(int node, DenseMatrix logits) {
        return rule.label(logits, node) == labels[node] || rule.margin(logits, node, labels[node]) > 0;
    }

    /** Returns about how many edits a node is from falling, in a unit that all nodes share. */
    double distance(int node, DenseMatrix logits) {
        return distance(node, rule.margin(logits, node, labels[node]));
    }

    double distance(int node, double margin) {
        return margin / reaches[node] / Math.max(weights[node], 0.01);
    }

    /** Returns one node's harm, from 0 to its weight, given a row that holds its logits. */
    public float harm(int node, DenseMatrix logits, int row) {
        return harm(node, (float) rule.margin(logits, row, labels[node]));
    }

    /** Returns one node's harm at this margin. */
    float harm(int node, float margin) {
        float x = margin / reaches[node];
        float smooth = ramp(x * sharpness);
        // Rounding differs between a model's own pass and ours, so a node has fallen only once it is clearly past.
        return weights[node] * (x < -1e-3f ? smooth + step * (top - smooth) : smooth);
    }

    /** Falls from 1 to 0. Its tail is heavy on the standing side, where it must still tell far nodes' edits apart. */
    private static float ramp(float x) {
        float far = 1 + Math.abs(x) / 2;
        float tail = 0.5f / (far * far);
        return x > 0 ? tail : 1 - 2 * tail * tail;
    }

    /** Returns how many nodes have fallen, each by its weight. */
    public double fallen(DenseMatrix logits) {
        return Arrays.stream(nodes)
                .filter(node -> !stands(node, logits))
                .mapToDouble(node -> weights[node])
                .sum();
    }

    boolean anyStands(DenseMatrix logits) {
        return Arrays.stream(nodes).anyMatch(node -> stands(node, logits));
    }

    /** Returns the harm of all the nodes. */
    public double total(DenseMatrix logits) {
        double total = 0;
        for (int node : nodes) {
            total += harm(node, logits, node);
        }
        return total;
    }

    /** Returns about how fast a node's harm rises as its margin falls, given a row that holds its logits. */
    public float slope(int node, DenseMatrix logits, int row) {
        float margin = (float) rule.margin(logits, row, labels[node]);
        float span = reaches[node] / sharpness / 2;
        return (harm(node, margin - span) - harm(node, margin + span)) / (2 * span);
    }

    /** Adds a multiple of the gradient of that harm, in the node's logits, to a row of a sum. */
    public void addGradient(int node, DenseMatrix logits, int row, float multiple, DenseMatrix sum, int sumRow) {
        float slope = multiple * slope(node, logits, row);
        sum.add(sumRow, labels[node], -slope);
        sum.add(sumRow, rule.rival(logits, row, labels[node]), slope);
    }

    /** Returns the gradient of the total in the logits. */
    public DenseMatrix gradient(DenseMatrix logits) {
        DenseMatrix gradient = new DenseMatrix(logits.rows(), logits.columns());
        gradient.inBlocks((from, to) -> IntStream.range(from, to)
                .filter(this::counts)
                .forEach(node -> addGradient(node, logits, node, 1, gradient, node)));
        return gradient;
    }
}

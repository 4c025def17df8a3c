package dev.gnaw.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Moments;
import dev.gnaw.math.Selection;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.model.decision.RankedScores;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A model's logits for every node of a graph, and the rule by which they become classes. */
public record Prediction(Graph graph, DenseMatrix logits, DecisionRule rule) {
    public Prediction {
        if (logits.rows() != graph.nodeCount()) {
            throw new IllegalArgumentException(logits.rows() + " rows of logits for " + graph.nodeCount() + " nodes");
        }
        for (float logit : logits.data()) {
            if (!Float.isFinite(logit)) {
                throw new InputException("the model's output is not finite; lower its rate or rescale the features");
            }
        }
    }

    /** Each node is put in the class with the largest logit. */
    public Prediction(Graph graph, DenseMatrix logits) {
        this(graph, logits, DecisionRule.ARGMAX);
    }

    /** The predicted class. */
    public int label(int node) {
        return rule.label(logits, node);
    }

    /** Returns these nodes ranked by their score for the rule's positive class. */
    public RankedScores ranked(int[] nodes) {
        return RankedScores.of(logits, nodes, graph.labelsOf(nodes), rule.positive());
    }

    public int[] labels() {
        return IntStream.range(0, logits.rows()).map(this::label).toArray();
    }

    public double[] probabilities(int node) {
        return Exponentials.softmax(logits.values(node));
    }

    /** The scale of the logits: the mean, over the nodes, of the standard deviation among a node's logits. */
    public double spread() {
        double total = 0;
        for (int node = 0; node < logits.rows(); node++) {
            total += Moments.of(logits.values(node)).deviation();
        }
        return Math.max(total / logits.rows(), Float.MIN_NORMAL);
    }

    public boolean isCorrect(int node) {
        return label(node) == graph.label(node);
    }

    /**
     * The true class's probability less the largest other one: from -1 to 1, and negative for a mistake. With a
     * threshold, the probabilities are taken with that threshold moved to one half.
     */
    public double margin(int node) {
        int truth = graph.label(node);
        if (rule.hasPositive()) {
            return StrictMath.tanh(rule.margin(logits, node, truth) / 2);
        }
        double[] p = probabilities(node);
        return p[truth] - p[Selection.argMaxExcept(p, truth)];
    }

    public double accuracy(int[] nodes) {
        return (double) Arrays.stream(nodes).filter(this::isCorrect).count() / nodes.length;
    }

    /**
     * The share of a node's neighbours that have the same second most likely class as it has, as a mean over the nodes
     * with an edge (Eq. 10 of LPGIA). It is 0 on a graph with no edges.
     */
    public double targetSimilarity() {
        int[] second = IntStream.range(0, logits.rows())
                .map(node -> Selection.argMaxExcept(logits.values(node), label(node)))
                .toArray();
        return IntStream.range(0, second.length)
                .filter(node -> graph.degree(node) > 0)
                .mapToDouble(node -> (double) Arrays.stream(graph.adjacency().neighbours(node))
                                .filter(neighbour -> second[neighbour] == second[node])
                                .count()
                        / graph.degree(node))
                .average()
                .orElse(0);
    }

    /** The mean F1 score of the classes that occur among these nodes' true or predicted labels. */
    public double macroF1(int[] nodes) {
        int[] hits = new int[Math.max(logits.columns(), graph.classCount())];
        int[] mentions = new int[hits.length];
        for (int node : nodes) {
            hits[label(node)] += isCorrect(node) ? 1 : 0;
            mentions[label(node)]++;
            mentions[graph.label(node)]++;
        }
        return IntStream.range(0, hits.length)
                .filter(c -> mentions[c] > 0)
                .mapToDouble(c -> 2.0 * hits[c] / mentions[c])
                .average()
                .orElseThrow();
    }

    /** Returns the largest change from one of these logits to another's, as a share of their {@link #spread}. */
    public double gapTo(DenseMatrix others) {
        float[] before = logits.data();
        float[] after = others.data();
        double gap = 0;
        for (int at = 0; at < before.length; at++) {
            gap = Math.max(gap, Math.abs(after[at] - before[at]));
        }
        return gap / spread();
    }
}

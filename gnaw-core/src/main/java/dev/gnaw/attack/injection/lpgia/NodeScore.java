package dev.gnaw.attack.injection.lpgia;

import dev.gnaw.graph.Adjacency;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** LPGIA's first step, with the alternatives of its Table VI: how valuable a node is to attack. */
public enum NodeScore {
    /** The paper's propagation score. */
    PROPAGATION,
    RANDOM,
    /** Low degrees first. */
    DEGREE,
    /** The homophily that one foreign neighbour takes away. */
    HOMOPHILY;

    public double[] of(Adjacency edges, int[] labels, int[] targetLabels, double beta, SplittableRandom random) {
        IntToDoubleFunction score = switch (this) {
            // Eq. 14
            case PROPAGATION ->
                node -> beta * homophilyLoss(edges, labels, node)
                        + (1 - beta) * reach(edges, labels, targetLabels, node);
            case RANDOM -> node -> random.nextDouble();
            case DEGREE -> node -> -edges.degree(node);
            case HOMOPHILY -> node -> homophilyLoss(edges, labels, node);
        };
        return IntStream.range(0, labels.length).mapToDouble(score).toArray();
    }

    /** Eq. 12: the fall in the share of neighbours with the node's own label, when it gains one without. */
    public static double homophilyLoss(int alike, double degree) {
        return degree == 0 ? 0 : alike / (degree * degree + degree);
    }

    private static double homophilyLoss(Adjacency edges, int[] labels, int node) {
        return homophilyLoss(count(edges, node, labels, labels[node]), edges.degree(node));
    }

    /** Eq. 13: the share of neighbours that could follow the node to its target label, less those already there. */
    private static double reach(Adjacency edges, int[] labels, int[] targetLabels, int node) {
        double degree = edges.degree(node);
        int wanted = targetLabels[node];
        return degree == 0
                ? 0
                : (count(edges, node, targetLabels, wanted) - count(edges, node, labels, wanted)) / degree;
    }

    /** How many of the node's neighbours have this label. */
    public static int count(Adjacency edges, int node, int[] labels, int label) {
        int count = 0;
        for (int neighbour : edges.neighbours(node)) {
            count += labels[neighbour] == label ? 1 : 0;
        }
        return count;
    }
}

package dev.gnaw.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseVector;
import java.util.Optional;
import java.util.stream.IntStream;

/** A defence's rule for edges: one between nodes whose features are less alike than the threshold is dropped. */
public record SimilarityFilter(Measure measure, double threshold) {
    /** How alike two rows of features are. Either is 0 where a row is empty. */
    public enum Measure {
        COSINE,
        /** The share of features, among those that either has, that both have. It needs 0/1 features. */
        JACCARD;

        /** From the rows' dot product and their squared lengths. */
        double of(double dot, double squareA, double squareB) {
            if (dot == 0) {
                return 0;
            }
            return this == COSINE ? dot / Math.sqrt(squareA * squareB) : dot / (squareA + squareB - dot);
        }

        public double of(SparseVector a, SparseVector b) {
            return of(a.dot(b), a.dot(a), b.dot(b));
        }

        public Similarity on(Matrix features) {
            double[] squares = IntStream.range(0, features.rows())
                    .mapToDouble(i -> features.dot(i, i))
                    .toArray();
            return (u, v) -> of(features.dot(u, v), squares[u], squares[v]);
        }
    }

    /** How alike two nodes are. */
    @FunctionalInterface
    public interface Similarity {
        double between(int u, int v);
    }

    /** Returns the filter that asks for this cosine, or none for 0. */
    public static Optional<SimilarityFilter> cosine(double threshold) {
        return Optional.of(new SimilarityFilter(Measure.COSINE, threshold)).filter(rule -> threshold > 0);
    }

    /** The filter as it applies to this graph: without 0/1 features, Jaccard's measure gives way to the cosine. */
    public SimilarityFilter on(Graph graph) {
        boolean binary = IntStream.range(0, graph.nodeCount()).allMatch(node -> {
            SparseVector row = graph.features().row(node);
            return IntStream.range(0, row.size()).allMatch(at -> row.value(at) == 1);
        });
        return binary ? this : new SimilarityFilter(Measure.COSINE, threshold);
    }

    public boolean passes(SparseVector a, SparseVector b) {
        return measure.of(a, b) >= threshold;
    }

    /** Says whether an edge between two of the graph's nodes would survive. */
    public PairTest test(Graph graph) {
        Similarity similarity = on(graph).measure.on(graph.features());
        return (u, v) -> similarity.between(u, v) >= threshold;
    }

    /** The graph without the edges that the filter drops. */
    public Graph prune(Graph graph) {
        return graph.withAdjacency(graph.adjacency().filter(test(graph)));
    }

    public static void requireFeatures(Graph graph) {
        InputException.require(
                graph.hasFeatures(), "this defence compares the nodes' features, and the graph has none");
    }
}

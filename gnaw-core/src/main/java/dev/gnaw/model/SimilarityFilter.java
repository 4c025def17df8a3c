package dev.gnaw.model;

import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.math.SparseVector;
import java.util.List;
import java.util.stream.IntStream;

/** A defence's rule for edges: one between nodes whose features are less alike than the threshold is dropped. */
public record SimilarityFilter(Measure measure, double threshold) {
    /** How alike two rows of features are. Either is 0 where a row is empty. */
    public enum Measure {
        COSINE,
        /** The share of features, among those that either has, that both have. */
        JACCARD;

        public double of(SparseVector a, SparseVector b) {
            double dot = a.dot(b);
            if (dot == 0) {
                return 0;
            }
            return this == COSINE ? dot / (a.norm() * b.norm()) : dot / (a.size() + b.size() - dot);
        }
    }

    /** The filter as it applies to this graph: Jaccard's measure needs 0/1 features, and gives way to the cosine. */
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
        SimilarityFilter filter = on(graph);
        List<SparseVector> rows = IntStream.range(0, graph.nodeCount())
                .mapToObj(graph.features()::row)
                .toList();
        return (u, v) -> filter.passes(rows.get(u), rows.get(v));
    }

    /** The graph without the edges that the filter drops. */
    public Graph prune(Graph graph) {
        return graph.withAdjacency(graph.adjacency().filter(test(graph)));
    }
}

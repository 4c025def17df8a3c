package dev.gnaw.audit.evidence;

import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.SimilarityFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The two things that someone who screens a graph looks at first.
 *
 * @param degrees of a graph's nodes, of an attack's fakes or, where it has none, of the nodes whose edges it changed
 * @param similarity the cosine between the features at the two ends of each edge, or of each added edge
 */
public record Appearance(Optional<Percentiles> degrees, Optional<Percentiles> similarity) {
    private static final int MOST_EDGES = 5_000;

    static Appearance of(Graph graph) {
        Sparsity entries = graph.adjacency().entries();
        int step = stepOver(entries.size());
        List<Flip> edges = new ArrayList<>();
        int entry = 0;
        for (int node = 0; node < graph.nodeCount(); node++) {
            for (; entry < entries.end(node); entry += step) {
                edges.add(new Flip(node, entries.column(entry)));
            }
        }
        return new Appearance(
                Percentiles.of(IntStream.range(0, graph.nodeCount()).mapToDouble(graph::degree)),
                similarity(graph, edges));
    }

    static Appearance ofEdits(Graph clean, Graph attacked, List<Flip> flips, List<Flip> added) {
        IntStream nodes = attacked.nodeCount() > clean.nodeCount()
                ? IntStream.range(clean.nodeCount(), attacked.nodeCount())
                : flips.stream()
                        .flatMapToInt(flip -> IntStream.of(flip.u(), flip.v()))
                        .distinct();
        int step = stepOver(added.size());
        List<Flip> sample = IntStream.iterate(0, at -> at < added.size(), at -> at + step)
                .mapToObj(added::get)
                .toList();
        return new Appearance(Percentiles.of(nodes.mapToDouble(attacked::degree)), similarity(attacked, sample));
    }

    /** Evenly spaced edges stand for all of them on a large graph. */
    private static int stepOver(int edges) {
        return 1 + edges / MOST_EDGES;
    }

    private static Optional<Percentiles> similarity(Graph graph, List<Flip> edges) {
        if (!graph.hasFeatures()) {
            return Optional.empty();
        }
        Matrix features = graph.features();
        return Percentiles.of(edges.stream()
                .mapToDouble(
                        edge -> SimilarityFilter.Measure.COSINE.of(features.row(edge.u()), features.row(edge.v()))));
    }
}

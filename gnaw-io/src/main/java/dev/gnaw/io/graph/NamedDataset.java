package dev.gnaw.io.graph;

import dev.gnaw.graph.Graph;
import java.net.URI;
import java.util.List;

/**
 * A published data set. The counts are those of its largest component.
 *
 * @param checksum the file's SHA-256 or its git blob id; empty where none is published, and the counts must do
 * @param sources where it is downloaded from, in order of preference
 */
public record NamedDataset(
        String name,
        String description,
        int nodes,
        int edges,
        int features,
        int classes,
        String fileName,
        String checksum,
        List<URI> sources) {
    public NamedDataset {
        sources = List.copyOf(sources);
    }

    boolean hasCountsOf(Graph graph) {
        return graph.nodeCount() == nodes
                && graph.edgeCount() == edges
                && graph.featureCount() == features
                && graph.classCount() == classes;
    }
}

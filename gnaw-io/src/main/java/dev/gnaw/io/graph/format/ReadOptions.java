package dev.gnaw.io.graph.format;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * What the user says about how to read a graph's own file.
 *
 * @param edgeColumns the two ends of an edge, or none to leave them to the header
 * @param bipartite whether the two ends have separate ids
 */
public record ReadOptions(Charset charset, List<String> edgeColumns, boolean bipartite) {
    public static final ReadOptions DEFAULT = new ReadOptions(StandardCharsets.UTF_8, List.of(), false);

    /** Returns whether the user has said what the ends are, and so whether they share their ids. */
    public boolean describesEnds() {
        return bipartite || !edgeColumns.isEmpty();
    }
}

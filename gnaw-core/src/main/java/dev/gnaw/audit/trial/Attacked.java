package dev.gnaw.audit.trial;

import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import java.util.List;
import java.util.Optional;

/**
 * An attacked graph, and how it came about.
 *
 * @param victims the names of the victims that it is tried on
 * @param targets the targets of a targeted attack, and otherwise empty
 * @param edits empty for a graph that was attacked elsewhere
 */
public record Attacked(
        String attack,
        String budget,
        List<String> victims,
        Graph graph,
        Split split,
        int[] targets,
        Optional<Perturbation> edits) {}

package dev.gnaw.graph;

import org.jspecify.annotations.Nullable;

/** A clean graph and edits to it. The attacked graph is built only if it is asked for, and then once. */
public final class EditedGraph {
    private final Graph clean;
    private final Perturbation edits;
    private @Nullable Graph graph;

    public EditedGraph(Graph clean, Perturbation edits) {
        this.clean = clean;
        this.edits = edits;
    }

    public Graph clean() {
        return clean;
    }

    public Perturbation edits() {
        return edits;
    }

    public Graph graph() {
        if (graph == null) {
            graph = edits.equals(Perturbation.NONE) ? clean : edits.applyTo(clean);
        }
        return graph;
    }
}

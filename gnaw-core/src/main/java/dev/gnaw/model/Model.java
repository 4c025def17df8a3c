package dev.gnaw.model;

import dev.gnaw.graph.Graph;

/** A trained node classifier. It keeps nothing of the graph that it was trained on. */
@FunctionalInterface
public interface Model {
    /** Classifies every node of the graph, from that graph alone. */
    Prediction predict(Graph graph);
}

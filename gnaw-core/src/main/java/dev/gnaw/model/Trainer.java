package dev.gnaw.model;

import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;

/** Makes a model from a graph. Poisoning is just training again on the attacked graph. */
@FunctionalInterface
public interface Trainer {
    /** The same arguments give the same model. Only training and validation labels may be read. */
    Model train(Graph graph, Split split, long seed);

    /** Throws an {@link dev.gnaw.InputException} if this graph cannot be used, before any work is done. */
    default void check(Graph graph) {}

    /** About the most memory that training or using the model takes, beyond the graph itself. */
    default long bytesNeeded(Graph graph) {
        return Gcn.defaults().bytesNeeded(graph);
    }
}

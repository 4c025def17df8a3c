package dev.gnaw.model;

import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import java.util.Optional;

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

    /** Whether its models read only each node's own features. */
    default boolean ignoresEdges() {
        return false;
    }

    /** Returns why its models cannot run on a graph with more nodes than they were trained on, if they cannot. */
    default Optional<String> refusesFakes() {
        return Optional.empty();
    }

    /** Whether it learns from its own guesses at unlabelled nodes, and so can memorise test nodes that it sees. */
    default boolean memorises() {
        return false;
    }

    /** Returns the kind of {@link Network} that its models are, if they are networks whose weights can be held. */
    default Optional<Architecture> architecture() {
        return Optional.empty();
    }

    /** Returns the rule by which its models drop edges before they read the graph. */
    default Optional<SimilarityFilter> filter() {
        return Optional.empty();
    }
}

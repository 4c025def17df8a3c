package dev.gnaw.model.certified;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;

/** An architecture that learns from a teacher's guesses at the unlabelled nodes. */
public interface Distilled extends Architecture {
    /**
     * Returns a network that has learnt from this teacher. The same arguments give the same weights.
     *
     * @throws InputException if the teacher's classes are not the graph's
     */
    @Override
    Network distil(Model teacher, Graph graph, Split split, long seed);

    /** Returns its own teacher: a GCN, or GraphSAGE for a rare class. */
    default Architecture teacher() {
        return SoftLabels.teacher(training());
    }

    /** Trains its own teacher first. */
    @Override
    default Network train(Graph graph, Split split, long seed) {
        check(graph);
        return distil(teacher().train(graph, split, seed), graph, split, seed);
    }

    @Override
    default long bytesNeeded(Graph graph) {
        return Math.max(teacher().bytesNeeded(graph), Architecture.super.bytesNeeded(graph));
    }

    @Override
    default boolean memorises() {
        return true;
    }
}

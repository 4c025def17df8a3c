package dev.gnaw.model;

import dev.gnaw.graph.Graph;

/** Is called before each epoch of a training, and chooses the graph that the epoch trains and validates on. */
@FunctionalInterface
public interface EpochHook {
    /** Leaves the graph as it is. */
    EpochHook NONE = (epoch, current, clean) -> clean;

    /**
     * Returns the clean graph, or one with the same first nodes. Returning the last one again saves work.
     *
     * @param epoch counted from 0
     * @param current the weights so far, which the next step overwrites
     */
    Graph graphFor(int epoch, Network current, Graph clean);
}

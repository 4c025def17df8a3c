package dev.gnaw.graph;

/** One step of an attack: an edge that is added or removed, or a feature that is changed. */
public sealed interface Edit permits Flip, FeatureChange {
    /** The node that makes the edit. */
    int source();

    /** The node at the other end, which for a change of features is the source again. */
    int target();
}

package dev.gnaw.io.graph.feature;

/** What a list of whole numbers in a cell stands for. */
public enum ListMeaning {
    /** One feature for each place in the list. */
    VECTORS,
    /** The positions of the features that are 1. */
    POSITIONS
}

package dev.gnaw.graph;

import java.io.Serializable;

/**
 * How the edges that a file lists differ from the undirected, simple graph that was made of them. Each edge of a format
 * that declares itself undirected counts as listed both ways.
 *
 * @param oneWay the pairs of nodes that are listed in one direction only
 * @param repeated the rows that repeat an earlier one, in the same direction
 * @param selfLoops the rows that join a node to itself
 * @param weighted whether any edge has a weight other than 1
 */
public record EdgeCleanup(int oneWay, int repeated, int selfLoops, boolean weighted) implements Serializable {
    /** Every edge was listed once in each direction. */
    public static final EdgeCleanup NONE = new EdgeCleanup(0, 0, 0, false);

    /** Returns whether a model that reads the file's edges as they are sees the same graph as Gnaw does. */
    public boolean isNone() {
        return equals(NONE);
    }
}

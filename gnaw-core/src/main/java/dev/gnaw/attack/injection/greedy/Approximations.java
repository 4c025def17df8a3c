package dev.gnaw.attack.injection.greedy;

import dev.gnaw.model.incremental.IncrementalGcn;

/**
 * What keeps a fake's cost from growing with the graph, its degrees and its classes.
 *
 * @param tolerance in logits; see {@link IncrementalGcn}
 * @param rivals a node waits under this many of its most likely wrong classes
 * @param drafts the classes for which a fake is planned in full
 * @param looksALink the most gains that are taken anew to choose one link
 * @param staleDegreeRatio all gains are taken anew once the fakes' degree has changed by more than this factor
 * @param hubDegree a node with more edges moves each neighbour so little that a gradient stands for them for a while
 */
record Approximations(
        double tolerance, int rivals, int drafts, int looksALink, double staleDegreeRatio, int hubDegree) {
    /** With several links for each node, communities fall together, often to a class that was near to none of them. */
    static Approximations usual(int links, int nodes) {
        return new Approximations(0.1, (int) Math.max(3, 2L * links / Math.max(1, nodes)), 3, 12, 1.25, 12);
    }

    static Approximations none(int classes) {
        return new Approximations(0, classes - 1, classes, Integer.MAX_VALUE, 0, Integer.MAX_VALUE);
    }
}

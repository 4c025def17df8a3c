package dev.gnaw.model.certified;

import dev.gnaw.model.Layers;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.Prediction;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A proof about one clean prediction, in evasion. A node keeps its class while fewer edits than its cost have an end at
 * it, whatever is done elsewhere and whatever features fakes have. No real node's features may change.
 *
 * @param costs for each node; 0 where nothing is proved
 * @param coversRemovals whether an edit may remove an edge too. If not, the proof holds only while none is removed.
 */
public record Certificate(int[] costs, boolean coversRemovals) {
    /** The cost of a node that no number of edits overturns. */
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** Returns the proof of a model that treats each node's features so, or none if a fake could shift them all. */
    static Optional<Certificate> of(Prediction clean, Layers shape, boolean coversRemovals, IntUnaryOperator cost) {
        return shape.normalize() == Normalisation.PYG
                ? Optional.empty()
                : Optional.of(new Certificate(
                        IntStream.range(0, clean.graph().nodeCount()).map(cost).toArray(), coversRemovals));
    }

    public int cost(int node) {
        return costs[node];
    }
}

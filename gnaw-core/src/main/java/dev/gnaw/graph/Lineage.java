package dev.gnaw.graph;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a graph remembers of the one that it was made from: which nodes it kept, and which way each new edge runs. A
 * model that has its own copy of the original, with directions and weights, needs both to follow.
 */
public final class Lineage implements Serializable {
    static final Lineage NONE = new Lineage(null, List.of());

    private static final long serialVersionUID = 1L;

    private final int @Nullable [] kept;
    private final List<Flip> flips;

    private Lineage(int @Nullable [] kept, List<Flip> flips) {
        this.kept = kept;
        this.flips = flips;
    }

    Lineage keeping(int[] nodes) {
        return new Lineage(Arrays.stream(nodes).map(this::original).toArray(), flips);
    }

    Lineage flipping(List<Flip> more) {
        return new Lineage(
                kept,
                Stream.concat(flips.stream(), more.stream().map(this::original)).toList());
    }

    /** Returns a node's number before any were left out, or -1 for a fake that was added since. */
    public int original(int node) {
        return kept == null ? node : node < kept.length ? kept[node] : -1;
    }

    /** Returns the same pair in the {@link #original} numbers. */
    public Flip original(Flip flip) {
        return new Flip(original(flip.source()), original(flip.target()));
    }

    /** The pairs that were flipped, each from its source, in the {@link #original} numbers. */
    public List<Flip> flips() {
        return flips;
    }
}

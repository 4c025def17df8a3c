package dev.gnaw.graph;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Adds the edge between two nodes if it is absent, and removes it if it is present. Two flips of one pair are equal
 * whichever end is the source: only a model that reads directions can tell them apart.
 */
public record Flip(int source, int target) implements Edit, Serializable {
    /** The lower of the two nodes. */
    public int u() {
        return Math.min(source, target);
    }

    /** The higher of the two nodes. */
    public int v() {
        return Math.max(source, target);
    }

    public Flip reversed() {
        return new Flip(target, source);
    }

    /** The pair as one number, ordered by u and then v. */
    public static long key(int u, int v) {
        return (long) Math.min(u, v) << 32 | Math.max(u, v);
    }

    public static Flip ofKey(long key) {
        return new Flip((int) (key >>> 32), (int) key);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Flip that && u() == that.u() && v() == that.v();
    }

    @Override
    public int hashCode() {
        return 1_000_003 * u() + v();
    }
}

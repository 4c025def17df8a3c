package dev.gnaw.graph;

/** Adds the edge between two nodes if it is absent, and removes it if it is present. The lower node is {@code u}. */
public record Flip(int u, int v) {
    public Flip {
        int lower = Math.min(u, v);
        v = Math.max(u, v);
        u = lower;
    }

    /** The pair as one number, ordered by u and then v. */
    public static long key(int u, int v) {
        return (long) Math.min(u, v) << 32 | Math.max(u, v);
    }

    public static Flip ofKey(long key) {
        return new Flip((int) (key >>> 32), (int) key);
    }
}

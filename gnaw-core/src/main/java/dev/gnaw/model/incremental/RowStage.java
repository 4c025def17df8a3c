package dev.gnaw.model.incremental;

/** One step of an {@link IncrementalNetwork}, with any state of its own beside its tables. */
public interface RowStage {
    /** Hears of a flip that has just been made. The sign is 1 for a new edge, and -1 for one that is gone. */
    default void flipped(int u, int v, int sign) {}

    /** Follows the flips and the earlier stages. Returns its operations on rows. */
    long update(float tolerance);

    default void commit() {}

    default void rollback() {}
}

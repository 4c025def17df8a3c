package dev.gnaw.io;

import dev.gnaw.InputException;

/** The most that a file may claim. Each claim is checked before memory is set aside for it. */
public final class Limits {
    public static final int NODES = 50_000_000;
    public static final int EDGES = 500_000_000;
    public static final int FEATURES = 10_000_000;
    public static final int CLASSES = 100_000;
    public static final int ARRAY_ELEMENTS = Integer.MAX_VALUE - 8;
    public static final int LINE_LENGTH = 1 << 24;
    public static final int ARCHIVE_MEMBERS = 10_000;
    public static final long UNPACKED_BYTES = 64L << 30;

    private static final long HEAP = Runtime.getRuntime().maxMemory();

    private Limits() {}

    /** Returns the count, or refuses it with a message such as "12 nodes are past the limit of 10". */
    public static int check(long count, int limit, String things) {
        if (count < 0 || count > limit) {
            throw new InputException(count
                    + (count < 0 ? " is no number of " + things : " " + things + " are past the limit of " + limit));
        }
        return (int) count;
    }

    /** Refuses what could not fit in the heap even if nothing else were there. */
    public static void checkMemory(long bytes, String what) {
        if (bytes > HEAP) {
            throw new InputException(what + " would take at least " + (bytes >> 20) + " MB of memory, and Java may use "
                    + (HEAP >> 20) + " MB");
        }
    }
}

package dev.gnaw.attack.search;

/**
 * What one search may spend.
 *
 * @param work the operations on rows
 * @param overtime further ones, which a search with full care spends for as long as they pay
 * @param queries the calls to the victim
 */
public record Effort(long work, long overtime, int queries) {
    private static final int AMPLE_WORK_AN_EDIT = 4_000;

    public Effort(long work, int queries) {
        this(work, 0, queries);
    }

    /** Returns how much care each of so many edits can get, from a fifth to 1. With less, trials are coarser. */
    double care(int edits) {
        return Math.max(0.2, Math.min(1, (double) work / AMPLE_WORK_AN_EDIT / Math.max(1, edits)));
    }
}

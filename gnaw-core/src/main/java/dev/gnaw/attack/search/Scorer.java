package dev.gnaw.attack.search;

import dev.gnaw.graph.Edit;
import dev.gnaw.math.DenseMatrix;
import java.util.List;

/** A model on a graph that is being edited, which says what each further edit would gain. */
interface Scorer {
    /** Hears how a scored edit changed the logits at one of its ends. The change is one row, and may be overwritten. */
    @FunctionalInterface
    interface Listener {
        Listener NONE = (node, other, change) -> {};

        void moved(int node, int other, DenseMatrix change);
    }

    /** The logits with the edits so far. */
    DenseMatrix logits();

    /** Makes gains count by this objective from now on. */
    void aim(Objective objective);

    /**
     * Returns what each edit would gain alone. An edit that is in place is scored as its removal.
     *
     * @param rounds how many edits may be scored for one node; those that do not fit get NaN
     */
    double[] gains(List<Edit> edits, int rounds, Listener listener);

    /** Returns what a scored edit gains after those that were toggled since, or NaN if that cannot be told cheaply. */
    double recheck(Edit edit, double scored);

    /** Makes an edit, or takes it back. The logits may wait for {@link #settle}. */
    void toggle(Edit edit);

    /** Brings the logits up to date. */
    void settle();

    /** Whether it may still ask the model. */
    boolean canSettle();

    /** Returns the share of its effort that it has spent. */
    double spent();

    /** Returns about how many edits it can score for each of so many nodes with this share of its effort. */
    double affords(double share, int nodes);
}

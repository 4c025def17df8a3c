package dev.gnaw.attack.search;

import dev.gnaw.graph.Edit;
import dev.gnaw.math.DenseMatrix;
import java.util.Optional;

/** A source of edits that might overturn a node. */
interface Proposals {
    /** An edit, and which of its source's strategies thought of it. */
    record Proposal(Edit edit, int strategy) {}

    /** Takes in the present logits and objective, before a wave of proposals. */
    default void refresh(DenseMatrix logits, Objective aimed) {}

    /** Hears how the logits at one end of a scored edit changed. The change is one row, and may be overwritten. */
    default void moved(int node, int other, DenseMatrix change) {}

    /** Returns an edit that the threat model allows, if one was found. */
    Optional<Proposal> propose(int node);

    /** Hears that a proposal was the best for its node. */
    default void won(int node, Proposal proposal) {}
}

package dev.gnaw.model.incremental;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;

/** A model's logits on a graph whose edges change. A flip costs only the rows that it reaches, and can be undone. */
public interface IncrementalLogits {
    /** The present logits, for reading. */
    DenseMatrix logits();

    /** Toggles a pair. The logits follow at the next {@link #update}. */
    void flip(int u, int v);

    /**
     * Brings the logits up to date, and returns the nodes whose logits have changed since the last commit.
     *
     * @param tolerance a row passes a change on only once that exceeds this share of a typical row's length. Changes
     *     wait, and are never lost. With 0 the logits are exact.
     */
    IndexSet update(float tolerance);

    void commit();

    /** Undoes every flip since the last commit, bit for bit. */
    void rollback();

    /** Returns the operations on rows so far: a measure of time that is the same on every machine. */
    long work();
}

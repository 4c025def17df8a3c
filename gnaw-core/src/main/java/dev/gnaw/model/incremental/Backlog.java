package dev.gnaw.model.incremental;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.UndoableRows;

/** For each node, a sum of the small changes that its row has not yet followed. A rollback restores it. */
public final class Backlog implements RowStage {
    private final UndoableRows sums;

    Backlog(int nodes) {
        sums = new UndoableRows(new DenseMatrix(nodes, 1));
    }

    /** Returns the node's sum with this change. */
    public float add(int node, float change) {
        sums.edit(node).add(node, 0, change);
        return sums.values().get(node, 0);
    }

    public void clear(int node) {
        sums.edit(node).set(node, 0, 0);
    }

    @Override
    public long update(float tolerance) {
        return 0;
    }

    @Override
    public void commit() {
        sums.commit();
    }

    @Override
    public void rollback() {
        sums.rollback();
    }
}

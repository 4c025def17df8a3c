package dev.gnaw.model.incremental;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.math.UndoableRows;

/** Rows that are stored, and kept up to date by an {@link IncrementalNetwork}. */
public final class RowTable {
    private final boolean constant;
    final UndoableRows stored;

    /** The nodes whose rows the present update has written. */
    final IndexSet written;

    RowTable(DenseMatrix values, boolean constant) {
        this.stored = new UndoableRows(values);
        this.written = new IndexSet(constant ? 0 : values.rows());
        this.constant = constant;
    }

    boolean isConstant() {
        return constant;
    }

    /** The present rows, for reading. */
    public DenseMatrix values() {
        return stored.values();
    }

    /** Returns the table as the start of a formula. */
    public Rows rows() {
        DenseMatrix values = values();
        return Rows.of(values.columns(), (node, output) -> output.setRow(0, values, node), this);
    }

    /** Returns the matrix, for writing to this one row. */
    DenseMatrix edit(int node) {
        written.add(node);
        return stored.edit(node);
    }
}

package dev.gnaw.math;

/** A matrix whose rows can be put back, bit for bit, as they were at the last commit. */
public final class UndoableRows {
    private final DenseMatrix matrix;
    private final IndexSet touched;
    private DenseMatrix saved;
    private boolean undoable = true;

    public UndoableRows(DenseMatrix matrix) {
        this.matrix = matrix;
        this.touched = new IndexSet(matrix.rows());
        this.saved = new DenseMatrix(1, matrix.columns());
    }

    /** The present values, for reading. */
    public DenseMatrix values() {
        return matrix;
    }

    /** The matrix, for writing to this one row. */
    public DenseMatrix edit(int row) {
        if (undoable && touched.add(row)) {
            if (touched.size() > saved.rows()) {
                saved = saved.resized(Math.min(matrix.rows(), 2 * saved.rows()));
            }
            saved.setRow(touched.size() - 1, matrix, row);
        }
        return matrix;
    }

    /** {@code this[row] += scale source[sourceRow]}. */
    public void addRow(int row, float scale, DenseMatrix source, int sourceRow) {
        edit(row).addRow(row, scale, source, sourceRow);
    }

    /** Adds a multiple of one row of the source to each of these. */
    public void addToRows(int[] rows, float scale, DenseMatrix source, int sourceRow) {
        matrix.prefetch(rows, rows.length);
        for (int row : rows) {
            addRow(row, scale, source, sourceRow);
        }
    }

    /** The rows written to since the last commit or rollback. */
    public IndexSet touched() {
        return touched;
    }

    /** Commits, and keeps no record of the edits until the next commit. */
    public void forgoUndo() {
        commit();
        undoable = false;
    }

    public void commit() {
        undoable = true;
        touched.clear();
    }

    public void rollback() {
        for (int at = 0; at < touched.size(); at++) {
            matrix.setRow(touched.get(at), saved, at);
        }
        touched.clear();
    }
}

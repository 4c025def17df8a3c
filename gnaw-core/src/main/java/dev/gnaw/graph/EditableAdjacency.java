package dev.gnaw.graph;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.math.SparseMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Edges that change one at a time, and can be put back. Only edited rows are stored apart from the original. */
public final class EditableAdjacency {
    private final Adjacency original;
    private final int[] @Nullable [] rows;
    private final IndexSet touched;

    /** For each touched node, its row at the last commit. */
    private final List<int[]> saved = new ArrayList<>();

    private int nodeCount;
    private int committedCount;

    public EditableAdjacency(Adjacency original, int capacity) {
        this.original = original;
        this.rows = new int[capacity][];
        this.touched = new IndexSet(capacity);
        this.nodeCount = original.nodeCount();
        this.committedCount = nodeCount;
    }

    /** The edges before any edit. */
    public Adjacency original() {
        return original;
    }

    public int nodeCount() {
        return nodeCount;
    }

    /** The most nodes that it can hold. */
    public int capacity() {
        return rows.length;
    }

    public int addNode() {
        rows[nodeCount] = new int[0];
        return nodeCount++;
    }

    public int degree(int node) {
        int[] row = rows[node];
        return row == null ? original.degree(node) : row.length;
    }

    /** The neighbours in ascending order. The array is shared and must not be written to; edits do not change it. */
    public int[] neighbours(int node) {
        int[] row = rows[node];
        if (row == null) {
            row = original.neighbours(node);
            rows[node] = row;
        }
        return row;
    }

    /** The same without remembering them, so that several threads may ask at once. */
    public int[] readNeighbours(int node) {
        int[] row = rows[node];
        return row == null ? original.neighbours(node) : row;
    }

    /** The node and its neighbours, in a new array. */
    public int[] closedNeighbours(int node) {
        int[] closed = Arrays.copyOf(neighbours(node), degree(node) + 1);
        closed[closed.length - 1] = node;
        return closed;
    }

    public boolean hasEdge(int u, int v) {
        return Arrays.binarySearch(neighbours(u), v) >= 0;
    }

    public void flip(int u, int v) {
        toggle(u, v);
        toggle(v, u);
    }

    private void toggle(int node, int neighbour) {
        int[] row = neighbours(node);
        if (touched.add(node)) {
            saved.add(row);
        }
        rows[node] = toggled(row, neighbour);
    }

    public void commit() {
        touched.clear();
        saved.clear();
        committedCount = nodeCount;
    }

    /** Undoes every edit since the last commit, and names each node once it has its old neighbours again. */
    public void rollback(IntConsumer restored) {
        for (int at = 0; at < touched.size(); at++) {
            rows[touched.get(at)] = saved.get(at);
            restored.accept(touched.get(at));
        }
        nodeCount = committedCount;
        commit();
    }

    private static int[] toggled(int[] row, int node) {
        int found = Arrays.binarySearch(row, node);
        int at = found < 0 ? -found - 1 : found;
        int[] result = Arrays.copyOf(row, row.length + (found < 0 ? 1 : -1));
        if (found < 0) {
            System.arraycopy(row, at, result, at + 1, row.length - at);
            result[at] = node;
        } else {
            System.arraycopy(row, at + 1, result, at, result.length - at);
        }
        return result;
    }

    /** Returns the sum of each node's neighbours' rows, over the edges as they were before any edit. */
    public DenseMatrix timesOriginal(DenseMatrix rows) {
        return SparseMatrix.ofOnes(original.entries()).times(rows);
    }
}

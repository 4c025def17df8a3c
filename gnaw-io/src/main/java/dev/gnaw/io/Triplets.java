package dev.gnaw.io;

import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.Sparsity;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.floats.FloatArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** Gathers the elements of a sparse matrix in any order. */
public final class Triplets {
    private final IntArrayList rows;
    private final IntArrayList columns;
    private final FloatArrayList values;

    /** Decides between two values for one place. */
    @FunctionalInterface
    public interface Merge {
        float of(float earlier, float later);
    }

    public Triplets() {
        this(0);
    }

    /** With room for so many elements. */
    public Triplets(int expected) {
        rows = new IntArrayList(expected);
        columns = new IntArrayList(expected);
        values = new FloatArrayList(expected);
    }

    public void add(int row, int column, float value) {
        rows.add(row);
        columns.add(column);
        values.add(value);
    }

    public SparseMatrix toMatrix(int rowCount, int columnCount, Merge merge) {
        int[] offsets = new int[rowCount + 1];
        rows.forEach(row -> offsets[row + 1]++);
        Arrays.parallelPrefix(offsets, Integer::sum);
        int[] next = offsets.clone();
        // The column above the order of arrival, so that sorting keeps repeats in their order.
        long[] keys = new long[rows.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[next[rows.getInt(i)]++] = (long) columns.getInt(i) << 32 | i;
        }
        int[] indices = new int[keys.length];
        float[] merged = new float[keys.length];
        int kept = 0;
        for (int row = 0; row < rowCount; row++) {
            int at = offsets[row];
            offsets[row] = kept;
            Arrays.sort(keys, at, next[row]);
            while (at < next[row]) {
                indices[kept] = (int) (keys[at] >> 32);
                float value = values.getFloat((int) keys[at++]);
                while (at < next[row] && keys[at] >> 32 == indices[kept]) {
                    value = merge.of(value, values.getFloat((int) keys[at++]));
                }
                merged[kept] = value;
                kept += value == 0 ? 0 : 1;
            }
        }
        offsets[rowCount] = kept;
        return new SparseMatrix(
                new Sparsity(offsets, IntArrays.trim(indices, kept), columnCount), FloatArrays.trim(merged, kept));
    }
}

package dev.gnaw.io;

import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.Sparsity;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.floats.FloatArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.Consumer;

/** Gathers the elements of a sparse matrix in any order. */
public final class Triplets {
    private final IntArrayList rows = new IntArrayList();
    private final IntArrayList columns = new IntArrayList();
    private final FloatArrayList values = new FloatArrayList();

    /** Decides between two values for one place. */
    @FunctionalInterface
    public interface Merge {
        float of(float earlier, float later);
    }

    /** Receives one element that is not zero. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int row, int column, float value);
    }

    public void add(int row, int column, float value) {
        rows.add(row);
        columns.add(column);
        values.add(value);
    }

    public SparseMatrix toMatrix(int rowCount, int columnCount, Merge merge) {
        return toMatrix(rowCount, columnCount, merge, visitor -> {
            for (int i = 0; i < rows.size(); i++) {
                visitor.visit(rows.getInt(i), columns.getInt(i), values.getFloat(i));
            }
        });
    }

    /** For elements that can be walked twice, and so need no memory beside the matrix. */
    public static SparseMatrix toMatrix(int rowCount, int columnCount, Merge merge, Consumer<Visitor> elements) {
        int[] offsets = new int[rowCount + 1];
        elements.accept((row, column, value) -> offsets[row + 1]++);
        Arrays.parallelPrefix(offsets, Integer::sum);
        int[] next = offsets.clone();
        int[] indices = new int[offsets[rowCount]];
        float[] merged = new float[indices.length];
        elements.accept((row, column, value) -> {
            indices[next[row]] = column;
            merged[next[row]++] = value;
        });
        int kept = 0;
        for (int row = 0; row < rowCount; row++) {
            int start = offsets[row];
            float[] own = Arrays.copyOfRange(merged, start, next[row]);
            // The column above the order of arrival, so that sorting keeps repeats in their order.
            long[] keys = new long[own.length];
            Arrays.setAll(keys, at -> (long) indices[start + at] << 32 | at);
            Arrays.sort(keys);
            offsets[row] = kept;
            for (int at = 0; at < keys.length; ) {
                indices[kept] = (int) (keys[at] >> 32);
                float value = own[(int) keys[at++]];
                while (at < keys.length && keys[at] >> 32 == indices[kept]) {
                    value = merge.of(value, own[(int) keys[at++]]);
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

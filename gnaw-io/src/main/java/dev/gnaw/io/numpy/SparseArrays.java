package dev.gnaw.io.numpy;

import dev.gnaw.io.FileException;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.Triplets;
import dev.gnaw.io.Triplets.Visitor;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.Sparsity;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A SciPy sparse matrix, stored as the arrays {@code data}, {@code indices}, {@code indptr} and {@code shape}. */
public final class SparseArrays {
    private final Npz npz;
    private final String prefix;
    private final int rows;
    private final int columns;

    /** The matrix whose arrays' names start with the prefix, such as {@code adj_}. */
    public SparseArrays(Npz npz, String prefix) {
        this.npz = npz;
        this.prefix = prefix;
        int[] shape = array("shape").ints();
        require(shape.length == 2 && shape[0] >= 0 && shape[1] >= 0, "shape is not that of a matrix");
        rows = Limits.check(shape[0], Limits.NODES, "rows");
        columns = Limits.check(shape[1], Limits.NODES, "columns");
    }

    public static boolean isIn(Npz npz, String prefix) {
        return Stream.of("data", "indices", "indptr").anyMatch(part -> npz.has(prefix + part));
    }

    public static void put(NpzWriter out, String prefix, Sparsity entries, IntToDoubleFunction value) {
        int rows = entries.rows();
        out.put(prefix + "data", Npy.floats(value, entries.size()))
                .put(prefix + "indices", Npy.ints(entries::column, entries.size()))
                .put(prefix + "indptr", Npy.ints(i -> i < rows ? entries.start(i) : entries.size(), rows + 1))
                .put(prefix + "shape", Npy.of(new int[] {rows, entries.columns()}));
    }

    public static void put(NpzWriter out, String prefix, Matrix matrix) {
        if (matrix instanceof SparseMatrix sparse) {
            put(out, prefix, sparse.sparsity(), sparse::value);
            return;
        }
        // A dense matrix may fill most of the heap, so its elements are walked, not copied.
        DenseMatrix dense = matrix.toDense();
        int[] offsets = new int[dense.rows() + 1];
        for (int i = 0; i < dense.rows(); i++) {
            offsets[i + 1] = offsets[i] + dense.row(i).size();
        }
        int size = offsets[dense.rows()];
        NonZeros values = new NonZeros(dense.data());
        NonZeros places = new NonZeros(dense.data());
        out.put(prefix + "data", Npy.floats(entry -> dense.data()[values.place(entry)], size))
                .put(prefix + "indices", Npy.ints(entry -> places.place(entry) % dense.stride(), size))
                .put(prefix + "indptr", Npy.ints(i -> offsets[i], offsets.length))
                .put(prefix + "shape", Npy.of(new int[] {dense.rows(), dense.columns()}));
    }

    private static final class NonZeros {
        private final float[] data;
        private int at;

        NonZeros(float[] data) {
            this.data = data;
        }

        /** Where the entry lies. Entries must be asked for in order. */
        int place(int entry) {
            at = entry == 0 ? 0 : at + 1;
            while (data[at] == 0) {
                at++;
            }
            return at;
        }
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    public int storedCount() {
        return array("data").size();
    }

    /** Visits the elements in their stored order, which may repeat a place. */
    public void forEach(Visitor visitor) {
        String format = npz.find(prefix + "format")
                .map(name -> String.join("", name.strings()))
                .orElse("csr");
        switch (format) {
            case "csr" -> compressed(rows, columns, visitor);
            case "csc" -> compressed(columns, rows, (column, row, value) -> visitor.visit(row, column, value));
            case "coo" -> coordinates(visitor);
            default ->
                require(
                        false,
                        "format is " + Notes.quote(format) + ", and Gnaw does not read SciPy's "
                                + format.toUpperCase(Locale.ROOT) + " layout; save the matrix again after .tocsr()");
        }
    }

    /** Repeated places add up, as in SciPy. */
    public Matrix toMatrix(boolean dense) {
        if (dense) {
            Limits.checkMemory(4L * rows * Math.max(columns, 16), "the matrix");
            DenseMatrix matrix = new DenseMatrix(rows, columns);
            forEach(matrix::add);
            return matrix;
        }
        Triplets triplets = new Triplets();
        forEach(triplets::add);
        return triplets.toMatrix(rows, columns, Float::sum);
    }

    private void compressed(int lines, int width, Visitor visitor) {
        int[] offsets = array("indptr").ints();
        int size = storedCount();
        require(array("indices").size() == size, "indices and " + prefix + "data differ in length");
        require(offsets.length == lines + 1, "indptr does not match " + prefix + "shape");
        require(
                offsets[0] == 0
                        && offsets[lines] == size
                        && IntStream.range(0, lines).allMatch(i -> offsets[i] <= offsets[i + 1]),
                "indptr does not rise from 0 to the " + size + " entries");
        array("indices").stream(indices -> array("data").stream(data -> {
            for (int line = 0; line < lines; line++) {
                for (int entry = offsets[line]; entry < offsets[line + 1]; entry++) {
                    visit(visitor, line, inRange(indices.nextInt(), width, "indices"), data.nextDouble());
                }
            }
            return size;
        }));
    }

    private void coordinates(Visitor visitor) {
        int[] rowOf = array("row").ints();
        int[] columnOf = array("col").ints();
        float[] data = array("data").floats();
        require(rowOf.length == data.length && columnOf.length == data.length, "row, col and data differ in length");
        for (int i = 0; i < data.length; i++) {
            visit(visitor, inRange(rowOf[i], rows, "row"), inRange(columnOf[i], columns, "col"), data[i]);
        }
    }

    private static void visit(Visitor visitor, int row, int column, double value) {
        if (value != 0) {
            visitor.visit(row, column, (float) value);
        }
    }

    private int inRange(int index, int length, String part) {
        if (index < 0 || index >= length) {
            require(false, part + " holds " + index + ", outside the shape (" + rows + ", " + columns + ")");
        }
        return index;
    }

    private NpyArray array(String part) {
        return npz.get(prefix + part);
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new FileException(npz.name(), prefix + problem);
        }
    }
}

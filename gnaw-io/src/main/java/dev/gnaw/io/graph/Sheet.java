package dev.gnaw.io.graph;

import dev.gnaw.graph.Graph;
import dev.gnaw.io.table.Column;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something about each node, as one file has it: columns, or a matrix of features.
 *
 * @param name the file, for messages
 * @param ids the column that says which node each row is about; with none, row i is about node i
 */
record Sheet(
        String name,
        int rows,
        @Nullable Column ids,
        List<Column> columns,
        @Nullable Features features) {
    /** What a matrix holds, which decides whether it may be rescaled. */
    enum Content {
        MEASUREMENTS,
        COUNTS,
        /** Gnaw wrote it, as its models read it. */
        PREPARED;

        static Content of(Matrix matrix) {
            return matrix instanceof SparseMatrix ? COUNTS : MEASUREMENTS;
        }
    }

    /** What a model reads. There are {@code names} only where the file calls the matrix's columns by words. */
    record Features(Matrix matrix, List<Graph.OneHot> categories, Content content, List<String> names) {
        Features(Matrix matrix, List<Graph.OneHot> categories, Content content) {
            this(matrix, categories, content, List.of());
        }

        Features with(Matrix other) {
            return new Features(other, categories, content, names);
        }
    }

    static Sheet of(String name, List<Column> columns) {
        return new Sheet(name, columns.get(0).size(), null, columns, null);
    }

    static Sheet of(String name, Matrix matrix) {
        return of(name, new Features(matrix, List.of(), Content.of(matrix)));
    }

    static Sheet of(String name, Features features) {
        return new Sheet(name, features.matrix().rows(), null, List.of(), features);
    }

    Sheet withIds(Column column) {
        return new Sheet(name, rows, column, columns, features);
    }

    /** The columns other than the ids. */
    @SuppressWarnings("ReferenceEquality")
    List<Column> attributes() {
        return columns.stream().filter(column -> column != ids).toList();
    }

    /** The given rows, where -1 gives an empty one. */
    Sheet select(int[] chosen) {
        if (Arrays.equals(chosen, Selection.range(rows))) {
            return this;
        }
        List<Column> selected =
                columns.stream().map(column -> column.select(chosen)).toList();
        Column selectedIds =
                ids == null ? null : columns.contains(ids) ? selected.get(columns.indexOf(ids)) : ids.select(chosen);
        return new Sheet(
                name, chosen.length, selectedIds, selected, features == null ? null : select(features, chosen));
    }

    private static Features select(Features features, int[] chosen) {
        Matrix matrix = features.matrix();
        Matrix selected = Arrays.stream(chosen).allMatch(row -> row >= 0)
                ? matrix.select(chosen)
                : SparseMatrix.ofRows(
                        chosen.length,
                        matrix.columns(),
                        at -> chosen[at] < 0 ? SparseVector.EMPTY : matrix.row(chosen[at]));
        return features.with(selected);
    }
}

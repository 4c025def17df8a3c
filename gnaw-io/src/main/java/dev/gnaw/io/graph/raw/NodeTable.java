package dev.gnaw.io.graph.raw;

import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Something about each node, as one file has it: columns, or a matrix of features.
 *
 * @param name the file, for messages
 * @param ids the column that says which node each row is about; with none, row i is about node i
 * @param classNames given where labels are positions in this list, which may then hold a class that no node has
 */
public record NodeTable(
        String name,
        int rows,
        @Nullable Column ids,
        List<Column> columns,
        @Nullable FeatureMatrix features,
        List<String> classNames) {
    public static NodeTable of(String name, List<Column> columns) {
        return new NodeTable(name, columns.get(0).size(), null, columns, null, List.of());
    }

    public static NodeTable of(String name, Matrix matrix) {
        return of(name, new FeatureMatrix(matrix, List.of(), FeatureMatrix.Content.of(matrix)));
    }

    public static NodeTable of(String name, FeatureMatrix features) {
        return new NodeTable(name, features.matrix().rows(), null, List.of(), features, List.of());
    }

    public NodeTable withIds(Column column) {
        return new NodeTable(name, rows, column, columns, features, classNames);
    }

    public NodeTable withClassNames(List<String> names) {
        return new NodeTable(name, rows, ids, columns, features, names);
    }

    public NodeTable withFirstRowAsHeader() {
        return of(name, columns.stream().map(Column::withFirstCellAsName).toList());
    }

    /** Returns the columns other than the ids and those that Neo4j is told to ignore. */
    public List<Column> attributes() {
        return columns.stream().filter(this::isAttribute).toList();
    }

    private boolean isAttribute(Column column) {
        return !column.equals(ids) && !ColumnRole.isIgnored(column.name());
    }

    public boolean isBlank(int row) {
        for (Column column : columns) {
            if (!column.get(row).isEmpty()) {
                return false;
            }
        }
        return features == null;
    }

    public NodeTable withoutBlankRows() {
        return select(IntStream.range(0, rows).filter(row -> !isBlank(row)).toArray());
    }

    /** Returns whether two rows say the same. */
    public boolean areAlike(int row, int other) {
        for (Column column : columns) {
            if (!column.get(row).equalsIgnoreCase(column.get(other))
                    && isAttribute(column)
                    && !column.is(ColumnRole.ROW_NUMBER)) {
                return false;
            }
        }
        return true;
    }

    /** Returns the first rows, with empty ones after the last. */
    public NodeTable resized(int count) {
        return select(
                IntStream.range(0, count).map(row -> row < rows ? row : -1).toArray());
    }

    /** Returns the given rows, where -1 gives an empty one. */
    public NodeTable select(int[] chosen) {
        if (Arrays.equals(chosen, Selection.range(rows))) {
            return this;
        }
        List<Column> selected =
                columns.stream().map(column -> column.select(chosen)).toList();
        Column selectedIds =
                ids == null ? null : columns.contains(ids) ? selected.get(columns.indexOf(ids)) : ids.select(chosen);
        return new NodeTable(
                name,
                chosen.length,
                selectedIds,
                selected,
                features == null ? null : features.select(chosen),
                classNames);
    }
}

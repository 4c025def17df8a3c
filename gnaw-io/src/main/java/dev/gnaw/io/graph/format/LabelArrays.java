package dev.gnaw.io.graph.format;

import dev.gnaw.graph.Dataset;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Limits;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Ids;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseVector;
import java.util.List;
import java.util.function.IntFunction;

/** Turns an array of labels into a column. */
final class LabelArrays {
    private LabelArrays() {}

    /** From a column of classes, a row of them, or a one-hot row for each node. */
    static NodeTable of(String name, Matrix matrix) {
        if (matrix.rows() == 1) {
            float[] labels = matrix.row(0).toArray(matrix.columns());
            return of(name, labels.length, node -> Float.toString(labels[node]));
        }
        return matrix.columns() == 1
                ? of(
                        name,
                        matrix.rows(),
                        node -> Float.toString(matrix.row(node).toArray(1)[0]))
                : of(name, matrix.rows(), node -> hot(name, matrix.row(node), node));
    }

    static NodeTable of(String name, int nodes, IntFunction<String> labels) {
        Column column = Column.of("label", nodes, labels, row -> name + ", row " + row);
        return NodeTable.of(name, List.of(column)).withClassNames(classNumbers(column));
    }

    private static String hot(String name, SparseVector row, int node) {
        if (row.size() > 1 || (row.size() == 1 && row.value(0) != 1)) {
            throw new FileException(name, "row " + node + " is not one-hot; Gnaw needs one class for each node");
        }
        return row.size() == 0 ? "" : Integer.toString(row.index(0));
    }

    /** Labels that count from 0 are positions in a model's output, as in PyG, even where some class has no node. */
    private static List<String> classNumbers(Column labels) {
        List<String> used = Categories.of(labels, Limits.CLASSES).map(Categories::names).orElse(List.of()).stream()
                .filter(label -> !label.equals("-1"))
                .toList();
        Ids numbers = new Ids(0, Math.min(Limits.CLASSES, 2 * used.size()));
        return used.contains("0") && used.stream().allMatch(label -> numbers.position(label) >= 0)
                ? Dataset.numbers(numbers.position(used.get(used.size() - 1)) + 1)
                : List.of();
    }
}

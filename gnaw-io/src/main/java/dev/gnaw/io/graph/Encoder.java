package dev.gnaw.io.graph;

import dev.gnaw.graph.Graph;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.Triplets;
import dev.gnaw.io.numpy.SparseArrays;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Turns columns into one matrix: numbers as they are, categories as one-hot columns, and lists as vectors or sets. */
final class Encoder {
    private static final int MOST_CATEGORIES = 10_000;

    private final int rows;
    private final boolean raw;
    private final Notes notes;
    private final List<Consumer<SparseArrays.Visitor>> blocks = new ArrayList<>();
    private final List<Graph.OneHot> categories = new ArrayList<>();
    private final List<String> filled = new ArrayList<>();
    private final List<String> encoded = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private int width;

    /** If {@code raw}, the user's own model will read the result, and no number is made up or rescaled. */
    Encoder(int rows, boolean raw, Notes notes) {
        this.rows = rows;
        this.raw = raw;
        this.notes = notes;
    }

    void add(Matrix matrix) {
        block(matrix.columns(), visitor -> {
            for (int row = 0; row < rows; row++) {
                SparseVector values = matrix.row(row);
                for (int at = 0; at < values.size(); at++) {
                    visitor.visit(row, values.index(at), values.value(at));
                }
            }
        });
    }

    void add(Column column) {
        names.add(column.name());
        Column.Kind kind = column.kind();
        if (kind == Column.Kind.LIST) {
            lists(column);
        } else if (kind == Column.Kind.TEXT || (kind == Column.Kind.NUMBER && FeatureColumns.isIdLike(column))) {
            oneHot(column);
        } else {
            numbers(column);
        }
    }

    Sheet.Features finish() {
        notes.addFor(
                names.stream().filter(name -> !name.equals(JsonSheet.VALUE)).toList(), "The features come from %s.");
        notes.addFor(encoded, "Encoded %s as one column for each value.");
        notes.addFor(filled, "Filled the empty cells of %s with the column's median.");
        long[] stored = {0};
        forEach((row, column, value) -> stored[0]++);
        Limits.checkMemory(8 * stored[0], "the features");
        if (2 * stored[0] > (long) rows * width) {
            DenseMatrix matrix = new DenseMatrix(rows, width);
            forEach(matrix::set);
            return new Sheet.Features(matrix, categories, false);
        }
        Triplets triplets = new Triplets();
        forEach(triplets::add);
        return new Sheet.Features(triplets.toMatrix(rows, width, (earlier, later) -> earlier), categories, false);
    }

    private void forEach(SparseArrays.Visitor visitor) {
        blocks.forEach(block -> block.accept(visitor));
    }

    /** Adds columns whose cells the block gives, counting from its own first column. */
    private void block(long columns, Consumer<SparseArrays.Visitor> block) {
        int first = width;
        width = Limits.check(first + columns, Limits.FEATURES, "features");
        blocks.add(visitor -> block.accept((row, column, value) -> {
            if (value != 0) {
                visitor.visit(row, first + column, value);
            }
        }));
    }

    private void numbers(Column column) {
        float[] values = new float[rows];
        int missing = 0;
        for (int row = 0; row < rows; row++) {
            values[row] = (float) column.number(row);
            if (Float.isNaN(values[row])) {
                refuseIfRaw(column, row);
                missing++;
            }
        }
        float fill = missing == 0 || missing == rows ? 0 : median(values, rows - missing);
        if (missing > 0) {
            filled.add(column.name());
        }
        block(
                1,
                visitor -> IntStream.range(0, rows)
                        .forEach(row -> visitor.visit(row, 0, Float.isNaN(values[row]) ? fill : values[row])));
    }

    /** The lower median, which is one of the values and so stays inside the column's domain. NaN sorts last. */
    private static float median(float[] values, int present) {
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(present - 1) / 2];
    }

    private void refuseIfRaw(Column column, int row) {
        if (raw) {
            throw column.fault(
                    row,
                    "is missing for a node, and Gnaw makes up no input for your own model; fill it as in training");
        }
    }

    private void oneHot(Column column) {
        Categories values = Categories.of(column, MOST_CATEGORIES)
                .orElseThrow(() ->
                        column.fault(0, "is one of more than " + MOST_CATEGORIES + " values, too many to encode"));
        categories.add(new Graph.OneHot(width, width + values.count()));
        encoded.add(column.name());
        int[] codes = values.codes();
        block(
                values.count(),
                visitor -> IntStream.range(0, rows)
                        .filter(row -> codes[row] >= 0)
                        .forEach(row -> visitor.visit(row, codes[row], 1)));
    }

    /** Lists of one length are vectors. Lists of whole numbers that differ in length name the features that are 1. */
    private void lists(Column column) {
        List<double[]> lists = IntStream.range(0, rows).mapToObj(column::list).toList();
        int length = lists.stream()
                .mapToInt(list -> list.length)
                .filter(size -> size > 0)
                .findFirst()
                .orElse(0);
        int odd = IntStream.range(0, rows)
                .filter(row -> lists.get(row).length != length && lists.get(row).length > 0)
                .findFirst()
                .orElse(-1);
        double highest = lists.stream().flatMapToDouble(Arrays::stream).max().orElse(0);
        boolean whole = lists.stream()
                .flatMapToDouble(Arrays::stream)
                .allMatch(value -> value >= 0 && value == Math.rint(value));
        // In JSON, where index lists are the custom, so are lists of one length in which no number ever repeats.
        boolean sets = column.name().equals(JsonSheet.VALUE)
                && highest >= length
                && lists.stream()
                        .allMatch(list -> Arrays.stream(list).distinct().count() == list.length);
        boolean flags = highest <= 1 && length > 2;
        String what = column.name().equals(JsonSheet.VALUE) ? "the JSON" : Notes.quote(column.name());
        if (whole && !flags && (odd >= 0 || sets)) {
            notes.add("Read each list in %s as the positions of the features that are 1.", what);
            block(
                    (long) Math.min(highest, Integer.MAX_VALUE) + 1,
                    visitor -> IntStream.range(0, rows)
                            .forEach(row -> Arrays.stream(lists.get(row))
                                    .forEach(index -> visitor.visit(row, (int) index, 1))));
            return;
        }
        if (odd >= 0) {
            throw column.fault(
                    odd,
                    "has " + Notes.count(lists.get(odd).length, "number") + ", where the first list has " + length);
        }
        notes.add("Read each list in %s as %s.", what, Notes.count(length, "feature"));
        IntStream.range(0, rows)
                .filter(row -> lists.get(row).length == 0)
                .findFirst()
                .ifPresent(row -> {
                    refuseIfRaw(column, row);
                    notes.add("Filled the empty lists in %s with zeros.", what);
                });
        block(length, visitor -> {
            for (int row = 0; row < rows; row++) {
                for (int at = 0; at < lists.get(row).length; at++) {
                    visitor.visit(row, at, (float) lists.get(row)[at]);
                }
            }
        });
    }
}

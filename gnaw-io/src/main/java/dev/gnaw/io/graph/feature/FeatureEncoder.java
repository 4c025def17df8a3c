package dev.gnaw.io.graph.feature;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.Triplets;
import dev.gnaw.io.graph.feature.FeatureEncoding.Kind;
import dev.gnaw.io.graph.feature.FeatureEncoding.Part;
import dev.gnaw.io.graph.format.JsonTable;
import dev.gnaw.io.graph.raw.FeatureMatrix;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import it.unimi.dsi.fastutil.floats.FloatArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns columns into one matrix: numbers as they are, categories as one-hot columns, and lists as vectors or sets. */
final class FeatureEncoder {
    private static final int MOST_CATEGORIES = 10_000;

    private final int rows;
    private final boolean raw;
    private final Notes notes;
    private final List<Consumer<Triplets.Visitor>> blocks = new ArrayList<>();
    private final List<Graph.OneHot> categories = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final List<String> filled = new ArrayList<>();
    private int width;

    /** If {@code raw}, the user's own model will read the result, and no number is made up or rescaled. */
    FeatureEncoder(int rows, boolean raw, Notes notes) {
        this.rows = rows;
        this.raw = raw;
        this.notes = notes;
    }

    void add(FeatureMatrix features) {
        add(features, partOf(features));
    }

    static Part partOf(FeatureMatrix features) {
        return new Part("", Kind.MATRIX, features.matrix().columns(), 0, features.names());
    }

    /** Named features go to the places that the part has for them. */
    void add(FeatureMatrix features, Part part) {
        Matrix matrix = features.matrix();
        boolean named = !part.values().isEmpty();
        InputException.require(
                named ? !features.names().isEmpty() : part.equals(partOf(features)),
                "the model was trained on %d %s features, and the graph has %d %s ones",
                part.width(),
                named ? "named" : "numbered",
                matrix.columns(),
                features.names().isEmpty() ? "numbered" : "named");
        int[] places = named ? places(features.names(), part, "the features") : Selection.range(part.width());
        block(part, visitor -> {
            for (int row = 0; row < rows; row++) {
                SparseVector values = matrix.row(row);
                for (int at = 0; at < values.size(); at++) {
                    visitor.visit(row, places[values.index(at)], values.value(at));
                }
            }
        });
    }

    /** In the way that the column's own cells call for. */
    void fit(Column column, @Nullable ListMeaning meaning) {
        Column.Kind kind = column.kind();
        if (kind == Column.Kind.LIST) {
            ListColumn lists = new ListColumn(column);
            lists(column, lists, lists.fit(meaning));
        } else if (kind == Column.Kind.TEXT || (kind == Column.Kind.NUMBER && column.isIdLike())) {
            Categories values = values(column);
            oneHot(values, new Part(column.name(), Kind.CATEGORY, values.names()));
        } else {
            float[] values = numbers(column);
            filled(values, new Part(column.name(), Kind.NUMBER, 1, median(values), List.of()));
        }
    }

    /** In the way that was found for another table. */
    void add(Column column, Part part) {
        switch (part.kind()) {
            case NUMBER -> filled(numbers(column), part);
            case CATEGORY -> oneHot(values(column), part);
            default -> lists(column, new ListColumn(column), part);
        }
    }

    List<Part> parts() {
        return parts;
    }

    FeatureMatrix finish() {
        notes.addFor(
                columns(part -> part.kind() != Kind.MATRIX && !part.column().equals(JsonTable.VALUE)),
                "The features come from %s.");
        notes.addFor(columns(part -> part.kind() == Kind.CATEGORY), "Encoded %s as one column for each value.");
        notes.addFor(filled, "Filled the empty cells of %s with the column's median.");
        long[] stored = {0};
        forEach((row, column, value) -> stored[0]++);
        Limits.checkMemory(8 * stored[0], "the features");
        if (2 * stored[0] > (long) rows * width) {
            DenseMatrix matrix = new DenseMatrix(rows, width);
            forEach(matrix::set);
            return new FeatureMatrix(matrix, categories, FeatureMatrix.Content.MEASUREMENTS);
        }
        return new FeatureMatrix(
                Triplets.toMatrix(rows, width, (earlier, later) -> earlier, this::forEach),
                categories,
                FeatureMatrix.Content.MEASUREMENTS);
    }

    private List<String> columns(Predicate<Part> test) {
        return parts.stream().filter(test).map(Part::column).toList();
    }

    private void forEach(Triplets.Visitor visitor) {
        blocks.forEach(block -> block.accept(visitor));
    }

    /** Adds the part's features, whose cells the block gives counting from 0. Cells outside the part are left out. */
    private void block(Part part, Consumer<Triplets.Visitor> block) {
        int first = width;
        width = Limits.check((long) first + part.width(), Limits.FEATURES, "features");
        parts.add(part);
        blocks.add(visitor -> block.accept((row, column, value) -> {
            if (value != 0 && column >= 0 && column < part.width()) {
                visitor.visit(row, first + column, value);
            }
        }));
    }

    /** NaN for an empty cell. */
    private float[] numbers(Column column) {
        float[] values = new float[rows];
        int missing = 0;
        for (int row = 0; row < rows; row++) {
            values[row] = (float) column.number(row);
            if (Float.isNaN(values[row])) {
                refuseIfRaw(column, row);
                missing++;
            }
        }
        if (missing > 0) {
            filled.add(column.name());
        }
        return values;
    }

    private void filled(float[] values, Part part) {
        block(
                part,
                visitor -> IntStream.range(0, rows)
                        .forEach(row -> visitor.visit(row, 0, Float.isNaN(values[row]) ? part.fill() : values[row])));
    }

    /** The lower median, which is one of the values and so stays inside the column's domain. NaN sorts last. */
    private static float median(float[] values) {
        float[] sorted = values.clone();
        FloatArrays.radixSort(sorted);
        int present = sorted.length;
        while (present > 0 && Float.isNaN(sorted[present - 1])) {
            present--;
        }
        return present == 0 ? 0 : sorted[(present - 1) / 2];
    }

    private void refuseIfRaw(Column column, int row) {
        if (raw) {
            throw column.fault(
                    row,
                    "is missing for a node, and Gnaw makes up no input for your own model; fill it as in training");
        }
    }

    private static Categories values(Column column) {
        return Categories.of(column, MOST_CATEGORIES)
                .orElseThrow(() ->
                        column.fault(0, "is one of more than " + MOST_CATEGORIES + " values, too many to encode"));
    }

    private void oneHot(Categories values, Part part) {
        categories.add(new Graph.OneHot(width, width + part.width()));
        int[] places = places(values.names(), part, Notes.quote(part.column()));
        int[] codes = values.codes();
        block(
                part,
                visitor -> IntStream.range(0, rows)
                        .filter(row -> codes[row] >= 0)
                        .forEach(row -> visitor.visit(row, places[codes[row]], 1)));
    }

    /** Where the part has each name, or -1. */
    private int[] places(List<String> names, Part part, String what) {
        int[] places = Categories.positions(names, part.values());
        List<String> unseen = IntStream.range(0, places.length)
                .filter(at -> places[at] < 0)
                .mapToObj(names::get)
                .toList();
        if (!unseen.isEmpty()) {
            notes.add("Left out %s in %s, which the model did not see in training.", Notes.list(unseen), what);
        }
        return places;
    }

    private void lists(Column column, ListColumn lists, Part part) {
        lists.check(part);
        String what = column.name().equals(JsonTable.VALUE) ? "the JSON" : Notes.quote(column.name());
        boolean positions = part.kind() == Kind.POSITIONS;
        if (positions) {
            notes.add("Read each list in %s as the positions of the features that are 1.", what);
            if (lists.highest() >= part.width()) {
                notes.add(
                        "Left out the positions from %d up in %s, which the model did not see in training.",
                        part.width(), what);
            }
        } else {
            notes.add("Read each list in %s as %s.", what, Notes.count(part.width(), "feature"));
            lists.firstRow(list -> list.length == 0).ifPresent(row -> {
                refuseIfRaw(column, row);
                notes.add("Filled the empty lists in %s with zeros.", what);
            });
        }
        block(part, visitor -> {
            for (int row = 0; row < rows; row++) {
                float[] list = lists.get(row);
                for (int at = 0; at < list.length; at++) {
                    visitor.visit(row, positions ? (int) list[at] : at, positions ? 1 : list[at]);
                }
            }
        });
    }
}

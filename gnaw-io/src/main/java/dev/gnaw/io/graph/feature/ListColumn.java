package dev.gnaw.io.graph.feature;

import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.feature.FeatureEncoding.Kind;
import dev.gnaw.io.graph.feature.FeatureEncoding.Part;
import dev.gnaw.io.graph.format.JsonTable;
import dev.gnaw.io.table.Column;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column with a list of numbers in each cell: a vector, or the positions of the features that are 1. */
final class ListColumn {
    private final Column column;
    private final List<float[]> lists;

    ListColumn(Column column) {
        this.column = column;
        this.lists = IntStream.range(0, column.size()).mapToObj(column::list).toList();
    }

    float[] get(int row) {
        return lists.get(row);
    }

    double highest() {
        return lists.stream().flatMapToDouble(ListColumn::numbers).max().orElse(0);
    }

    OptionalInt firstRow(Predicate<float[]> test) {
        return IntStream.range(0, lists.size())
                .filter(row -> test.test(get(row)))
                .findFirst();
    }

    /** Unless the user says what they are, lists of one length are vectors, and whole numbers in uneven lists are positions. */
    Part fit(@Nullable ListMeaning chosen) {
        int length = firstRow(list -> list.length > 0).stream()
                .map(row -> get(row).length)
                .sum();
        if ((chosen == null ? meaning(length) : chosen) == ListMeaning.VECTORS) {
            return new Part(column.name(), Kind.VECTOR, length);
        }
        return new Part(
                column.name(),
                Kind.POSITIONS,
                Limits.check((long) Math.min(highest(), Integer.MAX_VALUE) + 1, Limits.FEATURES, "features"));
    }

    private ListMeaning meaning(int length) {
        double highest = highest();
        boolean flags = highest <= 1 && length > 2;
        if (flags || firstWithoutPositions().isPresent()) {
            return ListMeaning.VECTORS;
        } else if (firstOfOtherLength(length).isPresent()) {
            return ListMeaning.POSITIONS;
        }
        // In JSON, lists of positions are as much the custom as vectors.
        if (column.name().equals(JsonTable.VALUE)
                && highest >= length
                && firstRow(list -> numbers(list).distinct().count() < list.length)
                        .isEmpty()) {
            throw column.fault(
                    firstRow(list -> list.length > 0).orElse(0),
                    "may be " + Notes.count(length, "feature")
                            + ", or the positions of the features that are 1; choose with"
                            + " --lists vectors or --lists positions");
        }
        return ListMeaning.VECTORS;
    }

    private static DoubleStream numbers(float[] list) {
        return IntStream.range(0, list.length).mapToDouble(at -> list[at]);
    }

    /** Refuses the first list that cannot be read as the part says. */
    void check(Part part) {
        if (part.kind() == Kind.POSITIONS) {
            firstWithoutPositions().ifPresent(row -> {
                throw column.fault(row, "is not a list of positions, which are whole numbers from 0 up");
            });
        } else {
            firstOfOtherLength(part.width()).ifPresent(row -> {
                throw column.fault(
                        row,
                        "has " + Notes.count(get(row).length, "number") + ", where each list needs " + part.width());
            });
        }
    }

    private OptionalInt firstWithoutPositions() {
        return firstRow(list -> numbers(list).anyMatch(value -> value < 0 || value != Math.rint(value)));
    }

    private OptionalInt firstOfOtherLength(int length) {
        return firstRow(list -> list.length > 0 && list.length != length);
    }
}

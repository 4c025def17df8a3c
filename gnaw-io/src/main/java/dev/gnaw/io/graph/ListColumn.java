package dev.gnaw.io.graph;

import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.Encoding.Kind;
import dev.gnaw.io.graph.Encoding.Part;
import dev.gnaw.io.table.Column;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A column with a list of numbers in each cell: a vector, or the positions of the features that are 1. */
final class ListColumn {
    private final Column column;
    private final List<double[]> lists;

    ListColumn(Column column) {
        this.column = column;
        this.lists = IntStream.range(0, column.size()).mapToObj(column::list).toList();
    }

    double[] get(int row) {
        return lists.get(row);
    }

    double highest() {
        return lists.stream().flatMapToDouble(Arrays::stream).max().orElse(0);
    }

    OptionalInt firstRow(Predicate<double[]> test) {
        return IntStream.range(0, lists.size())
                .filter(row -> test.test(get(row)))
                .findFirst();
    }

    /** Lists of one length are vectors. Lists of whole numbers that differ in length are positions. */
    Part fit() {
        int length = firstRow(list -> list.length > 0).stream()
                .map(row -> get(row).length)
                .sum();
        double highest = highest();
        // In JSON, where index lists are the custom, so are lists of one length in which no number ever repeats.
        boolean sets = column.name().equals(JsonSheet.VALUE)
                && highest >= length
                && lists.stream()
                        .allMatch(list -> Arrays.stream(list).distinct().count() == list.length);
        boolean flags = highest <= 1 && length > 2;
        return firstWithoutPositions().isEmpty()
                        && !flags
                        && (sets || firstOfOtherLength(length).isPresent())
                ? new Part(
                        column.name(),
                        Kind.POSITIONS,
                        Limits.check((long) Math.min(highest, Integer.MAX_VALUE) + 1, Limits.FEATURES, "features"))
                : new Part(column.name(), Kind.VECTOR, length);
    }

    /** Refuses the first list that cannot be read as the part says. */
    void check(Part part) {
        if (part.kind() == Kind.POSITIONS) {
            firstWithoutPositions().ifPresent(row -> {
                throw column.fault(row, "is not a list of positions, as the model was trained on");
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
        return firstRow(list -> Arrays.stream(list).anyMatch(value -> value < 0 || value != Math.rint(value)));
    }

    private OptionalInt firstOfOtherLength(int length) {
        return firstRow(list -> list.length > 0 && list.length != length);
    }
}

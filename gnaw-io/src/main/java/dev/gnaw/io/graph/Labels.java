package dev.gnaw.io.graph;

import dev.gnaw.io.FileException;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Notation;
import dev.gnaw.io.table.Role;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the column that holds the classes, and numbers them. */
final class Labels {
    /** More columns of small whole numbers than this are a bag of words, not rival classes. */
    private static final int MOST_RIVALS = 12;

    private static final int MOST_GUESSED_CLASSES = 100;

    private Labels() {}

    /**
     * The column whose name says so, or else the only one that could be. In a file of labels, there must be one.
     * Columns in {@code taken} have another use.
     */
    static Optional<Column> find(Sheet sheet, boolean fileOfLabels, List<Column> taken, Notes notes) {
        List<Column> columns = sheet.attributes().stream()
                .filter(column -> !taken.contains(column))
                .toList();
        if (fileOfLabels && columns.size() == 1) {
            return Optional.of(columns.get(0));
        }
        List<Column> candidates = named(columns);
        boolean guessed = candidates.isEmpty();
        if (guessed) {
            List<Column> plausible =
                    columns.stream().filter(Labels::isPlausible).toList();
            List<Column> words = plausible.stream()
                    .filter(column -> column.kind() != Column.Kind.NUMBER)
                    .toList();
            boolean numbersCount = fileOfLabels || columns.size() == 1 || !words.isEmpty();
            candidates = numbersCount && plausible.size() - words.size() <= MOST_RIVALS ? plausible : words;
        }
        if (candidates.size() > 1 || (candidates.isEmpty() && fileOfLabels)) {
            throw new FileException(
                    sheet.name(),
                    "cannot tell which of " + Notes.list(names(candidates.isEmpty() ? columns : candidates))
                            + " is the class; choose with --label-column");
        }
        if (guessed && !columns.isEmpty()) {
            notes.add(
                    candidates.isEmpty()
                            ? "Found no classes in %2$s; --label-column names their column."
                            : "Took %s of %s as the class; --label-column names another.",
                    Notes.list(names(candidates)),
                    sheet.name());
        }
        return candidates.stream().findFirst();
    }

    /** Gephi's Label is a caption, and y may be a coordinate, so the values must look like classes too. */
    static List<Column> named(List<Column> columns) {
        boolean hasX = columns.stream()
                .anyMatch(column -> column.name().equalsIgnoreCase("x") && column.kind() == Column.Kind.NUMBER);
        return columns.stream()
                .filter(column ->
                        column.is(Role.CLASS) && !(hasX && column.name().equalsIgnoreCase("y") && !isPlausible(column)))
                .filter(column -> Categories.of(
                                column, (int) Math.max(3, column.values().count() * 3 / 4))
                        .filter(values -> values.count() > 1 && fraction(column, values) < 0)
                        .filter(values -> values.count() < column.size() || !column.is(Role.CAPTION))
                        .isPresent())
                .toList();
    }

    private static boolean isPlausible(Column column) {
        return column.kind() != Column.Kind.LIST
                && Categories.of(column, Math.min(MOST_GUESSED_CLASSES, Math.max(3, column.size() / 4)))
                        .filter(values -> Arrays.stream(values.sizes())
                                        .filter(size -> size > 1)
                                        .count()
                                > 1)
                        .filter(values -> fraction(column, values) < 0)
                        .isPresent();
    }

    /** A row whose value is a number with a fraction, in a column of numbers, or -1. */
    private static int fraction(Column column, Categories values) {
        if (!values.names().stream().allMatch(name -> name.matches("[-+\\d.,eE]+"))) {
            return -1;
        }
        int code = IntStream.range(0, values.count())
                .filter(at -> values.names().get(at).matches("[-+]?\\d*[.,]\\d+([eE].*)?"))
                .findFirst()
                .orElse(Integer.MIN_VALUE);
        return IntStream.range(0, column.size())
                .filter(row -> values.codes()[row] == code)
                .findFirst()
                .orElse(-1);
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /** Where the file lists the classes' names, a label is a position in that list. */
    static Categories classes(Column column, List<String> listed, Notes notes) {
        Categories classes = Categories.of(column, Limits.CLASSES)
                .orElseThrow(() -> column.fault(0, "is one of more classes than the limit of " + Limits.CLASSES));
        int fraction = fraction(column, classes);
        if (fraction >= 0) {
            throw column.fault(fraction, "is not a class; Gnaw needs whole numbers or names");
        }
        for (int row = 0; row < column.size(); row++) {
            if (column.get(row).startsWith("[") || column.get(row).matches("#[A-Z/0]+[!?]")) {
                throw column.fault(row, "is not one class; correct it, or leave the cell empty");
            }
        }
        boolean signs = listed.isEmpty() && classes.names().equals(List.of("-1", "1"));
        if (!signs && classes.count() > 0 && classes.names().get(0).equals("-1")) {
            classes = classes.withoutFirst();
        }
        int[] positions = classes.names().stream()
                .mapToInt(name -> name.matches("\\d{1,9}") ? Integer.parseInt(name) : -1)
                .toArray();
        if (!listed.isEmpty()
                && Arrays.stream(positions).allMatch(position -> position >= 0 && position < listed.size())) {
            classes = new Categories(
                    listed,
                    Arrays.stream(classes.codes())
                            .map(code -> code < 0 ? code : positions[code])
                            .toArray());
        }
        describe(column, classes, notes);
        return classes;
    }

    private static void describe(Column column, Categories classes, Notes notes) {
        int[] sizes = classes.sizes();
        int unlabelled = column.size() - Arrays.stream(sizes).sum();
        if (unlabelled > 0 && classes.count() > 0) {
            // A class may really be called None or NA, which the user can only tell if the words are shown.
            List<String> words = IntStream.range(0, column.size())
                    .mapToObj(column::get)
                    .filter(cell -> !cell.isEmpty() && Column.isMissing(cell))
                    .distinct()
                    .toList();
            notes.add("Kept %s with no class, outside every split.", Notes.count(unlabelled, "node"));
            notes.addFor(words, "Took %s to mean no class; if it is one, rename it.");
        }
        notes.addFor(
                IntStream.range(0, sizes.length)
                        .filter(at -> sizes[at] == 1)
                        .mapToObj(classes.names()::get)
                        .toList(),
                "Only one node has the class %s, which therefore cannot be both learnt and tested.");
        Set<String> names = Set.copyOf(classes.names());
        notes.addFor(
                column.values()
                        .distinct()
                        .filter(value -> !names.contains(value) && !Notation.isNumber(value))
                        .toList(),
                "Merged %s with the class that differs only in letter case or Unicode form.");
    }
}

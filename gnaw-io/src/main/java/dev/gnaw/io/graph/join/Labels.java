package dev.gnaw.io.graph.join;

import dev.gnaw.io.FileException;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Ids;
import dev.gnaw.io.table.Notation;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the column that holds the classes, and numbers them. */
public final class Labels {
    /** More columns of small whole numbers than this are a bag of words, not rival classes. */
    private static final int MOST_RIVALS = 12;

    private static final int MOST_GUESSED_CLASSES = 100;

    private final @Nullable List<String> unlabelled;
    private final Notes notes;

    /** Takes the labels that mean "not known", or null for the usual ones. */
    public Labels(@Nullable List<String> unlabelled, Notes notes) {
        this.unlabelled = unlabelled;
        this.notes = notes;
    }

    /**
     * Returns the column whose name says that it is the class, or else the only one that could be.
     *
     * @param taken the columns that have another use
     * @throws FileException if there are several, or a file of labels has none
     */
    public Optional<Column> find(NodeTable table, boolean fileOfLabels, List<Column> taken) {
        List<Column> columns = table.attributes().stream()
                .filter(column ->
                        !taken.contains(column) && (table.columns().size() == 1 || !column.is(ColumnRole.ROW_NUMBER)))
                .toList();
        if (fileOfLabels && columns.size() == 1) {
            return Optional.of(columns.get(0));
        }
        List<Column> candidates = named(columns);
        boolean guessed = candidates.isEmpty();
        if (guessed) {
            List<Column> plausible = columns.stream().filter(this::isPlausible).toList();
            List<Column> likely = plausible.stream()
                    .filter(column -> column.is(ColumnRole.LIKELY_CLASS))
                    .toList();
            List<Column> words = plausible.stream()
                    .filter(column -> column.kind() != Column.Kind.NUMBER)
                    .toList();
            boolean numbersCount = fileOfLabels || columns.size() == 1 || !words.isEmpty();
            candidates = !likely.isEmpty()
                    ? likely
                    : numbersCount && plausible.size() - words.size() <= MOST_RIVALS ? plausible : words;
        }
        if (candidates.size() > 1 || (candidates.isEmpty() && fileOfLabels)) {
            throw new FileException(
                    table.name(),
                    "cannot tell which of " + Notes.list(names(candidates.isEmpty() ? columns : candidates))
                            + " is the class; choose with --label-column");
        }
        if (guessed && !columns.isEmpty()) {
            notes.add(
                    candidates.isEmpty()
                            ? "Found no classes in %2$s; --label-column names their column."
                            : "Took %s of %s as the class; --label-column names another.",
                    Notes.list(names(candidates)),
                    table.name());
        }
        return candidates.stream().findFirst();
    }

    /** Gephi's Label is a caption, and y may be a coordinate, so the values must look like classes too. */
    public List<Column> named(List<Column> columns) {
        boolean hasX = columns.stream()
                .anyMatch(column -> column.name().equalsIgnoreCase("x") && column.kind() == Column.Kind.NUMBER);
        return columns.stream()
                .filter(column -> column.is(ColumnRole.CLASS)
                        && !(hasX && column.name().equalsIgnoreCase("y") && !isPlausible(column)))
                .filter(column -> Categories.of(
                                column, (int) Math.max(3, column.values().count() * 3 / 4), this::isMissing)
                        .filter(values -> values.count() > 1 && fraction(column, values) < 0)
                        .filter(values -> values.count() < column.size() || !column.is(ColumnRole.CAPTION))
                        .isPresent())
                .toList();
    }

    private boolean isPlausible(Column column) {
        return column.kind() != Column.Kind.LIST
                && Categories.of(
                                column, Math.min(MOST_GUESSED_CLASSES, Math.max(3, column.size() / 4)), this::isMissing)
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

    /** Once the user says which labels are not known, a word such as None is a class like any other. */
    private boolean isMissing(String cell) {
        return unlabelled == null ? Column.isMissing(cell) : cell.isEmpty();
    }

    /**
     * Returns each node's class, or -1.
     *
     * @param listed the classes' names, if the file has them; a label is then a position in this list
     * @throws FileException if a cell is not one class
     */
    public Categories classes(Column column, List<String> listed) {
        Categories values = Categories.of(column, Limits.CLASSES, String::isEmpty)
                .orElseThrow(() -> column.fault(0, "is one of more classes than the limit of " + Limits.CLASSES));
        Categories classes = withoutUnlabelled(values, !listed.isEmpty());
        int fraction = fraction(column, classes);
        if (fraction >= 0) {
            throw column.fault(fraction, "is not a class; Gnaw needs whole numbers or names");
        }
        for (int code = 0; code < classes.count(); code++) {
            if (classes.names().get(code).matches("(?s)\\[.*|#[A-Z/0]+[!?]")) {
                throw column.fault(
                        IntArrayList.wrap(classes.codes()).indexOf(code),
                        "is not one class; correct it, or leave the cell empty");
            }
        }
        noteMerged(column, values);
        Categories named = withListedNames(classes, listed);
        describe(named);
        return named;
    }

    private Categories withoutUnlabelled(Categories values, boolean arePositions) {
        List<String> known =
                values.names().stream().filter(name -> !Column.isUnknown(name)).toList();
        boolean signs = !arePositions && Set.copyOf(known).equals(Set.of("-1", "1"));
        return without(
                values,
                name -> unlabelled == null ? Column.isUnknown(name) || (name.equals("-1") && !signs) : isChosen(name));
    }

    private boolean isChosen(String name) {
        return unlabelled != null && unlabelled.stream().map(Ids::tidy).anyMatch(name::equalsIgnoreCase);
    }

    /** A class may really be called -1 or None, which the user can only tell if each is shown. */
    private Categories without(Categories values, Predicate<String> isUnlabelled) {
        int[] sizes = values.sizes();
        IntPredicate dropped = code -> isUnlabelled.test(values.names().get(code));
        String shown = IntStream.range(0, values.count())
                .filter(code -> dropped.test(code) && sizes[code] > 0)
                .mapToObj(code -> Notes.quote(values.names().get(code)) + " (" + Notes.count(sizes[code], "node") + ")")
                .collect(Collectors.joining(", "));
        if (!shown.isEmpty()) {
            notes.add("Took %s to mean unlabelled; --unlabelled chooses the values that do.", shown);
        }
        return values.without(dropped);
    }

    private Categories withListedNames(Categories classes, List<String> listed) {
        Ids numbers = new Ids(0, listed.size());
        int[] positions = classes.names().stream().mapToInt(numbers::position).toArray();
        if (listed.isEmpty() || Arrays.stream(positions).anyMatch(position -> position < 0)) {
            return classes;
        }
        int[] codes = Arrays.stream(classes.codes())
                .map(code -> code < 0 ? code : positions[code])
                .toArray();
        return without(new Categories(listed, codes), this::isChosen);
    }

    private void noteMerged(Column column, Categories values) {
        Set<String> names = Set.copyOf(values.names());
        notes.addFor(
                column.values()
                        .distinct()
                        .filter(value -> !names.contains(value) && !Notation.isNumber(value))
                        .toList(),
                "Merged %s with the class that differs only in letter case or Unicode form.");
    }

    private void describe(Categories classes) {
        int[] sizes = classes.sizes();
        int without = classes.codes().length - Arrays.stream(sizes).sum();
        if (without > 0 && classes.count() > 0) {
            notes.add("Kept %s with no class, outside every split.", Notes.count(without, "node"));
        }
        notes.addFor(
                IntStream.range(0, sizes.length)
                        .filter(at -> sizes[at] == 1)
                        .mapToObj(classes.names()::get)
                        .toList(),
                "Only one node has the class %s, which therefore cannot be both learnt and tested.");
    }
}

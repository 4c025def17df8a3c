package dev.gnaw.io.graph;

import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Chooses which columns of a table are features. Ids, classes and captions never are. */
final class FeatureColumns {
    private static final Pattern ID_NAME = Pattern.compile(
            "(?i:(.*[^a-z])?(id|uuid|guid|key))|.*[a-z](Id|ID)|(?i:(user|node|paper|account|item|row)(id)?)");
    private static final Pattern ROW_NUMBER = Pattern.compile("(?i)|#|index|idx|unnamed: ?0");

    /** In a smaller table, a feature may well agree with the classes by chance. */
    private static final int FEWEST_TO_JUDGE = 20;

    private FeatureColumns() {}

    static boolean isRowNumber(Column column) {
        return ROW_NUMBER.matcher(column.name()).matches();
    }

    static boolean isIdLike(Column column) {
        return column.is(Role.ID)
                || isRowNumber(column)
                || ID_NAME.matcher(column.name()).matches();
    }

    /** All that can be features, other than those that are {@code taken} for another use. */
    static List<Column> choose(Sheet sheet, List<Column> taken, Categories classes, Notes notes) {
        List<Column> columns = new ArrayList<>(sheet.attributes());
        columns.removeAll(taken);
        drop(columns, column -> column.kind() == Column.Kind.EMPTY, "Left out the empty %s.", notes);
        drop(columns, FeatureColumns::isAnotherId, "Left out %s: an id is no feature.", notes);
        drop(columns, column -> restates(column, classes), "Left out %s, which only restates the class.", notes);
        drop(
                columns,
                column -> column.kind() == Column.Kind.TEXT && (column.is(Role.CAPTION) || !isCategorical(column)),
                "Left out %s as names, dates, free text or constants; --feature-columns chooses the features.",
                notes);
        return columns;
    }

    private static void drop(List<Column> columns, Predicate<Column> test, String note, Notes notes) {
        List<Column> dropped = columns.stream().filter(test).toList();
        columns.removeAll(Set.copyOf(dropped));
        notes.addFor(
                dropped.stream()
                        .map(Column::name)
                        .filter(name -> !name.isEmpty())
                        .toList(),
                note);
    }

    /** A column such as department_id, with few values, is a category instead. */
    private static boolean isAnotherId(Column column) {
        return isIdLike(column)
                ? column.is(Role.ID) || !isCategorical(column)
                : column.size() >= FEWEST_TO_JUDGE && column.countsFrom().isPresent();
    }

    private static boolean isCategorical(Column column) {
        int rows = column.size();
        int most = Math.max(Math.min(100, Math.max(Math.min(5, rows - 1), rows / 2)), Math.min(1000, rows / 10));
        return Categories.of(column, most).filter(values -> values.count() > 1).isPresent();
    }

    private static boolean restates(Column column, Categories classes) {
        if (classes.count() < 2 || (column.size() < FEWEST_TO_JUDGE && !column.is(Role.CLASS))) {
            return false;
        }
        // One more value is allowed, for whatever stands in the unlabelled rows.
        return Categories.of(column, classes.count() + 1)
                .filter(values ->
                        values.count() > 1 && values.determines(classes.codes()) && classes.determines(values.codes()))
                .isPresent();
    }
}

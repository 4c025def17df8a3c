package dev.gnaw.io.graph.feature;

import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Chooses which columns of a table are features. Ids, classes and captions never are. */
public final class FeatureColumns {
    /** In a smaller table, a feature may well count from 0 by chance. */
    private static final int FEWEST_TO_JUDGE = 20;

    private FeatureColumns() {}

    /** Returns all that can be features, other than those that are {@code taken} for another use. */
    public static List<Column> choose(NodeTable table, List<Column> taken, Categories classes, Notes notes) {
        List<Column> columns = new ArrayList<>(table.attributes());
        columns.removeAll(taken);
        drop(columns, column -> column.kind() == Column.Kind.EMPTY, "Left out the empty %s.", notes);
        drop(columns, FeatureColumns::isAnotherId, "Left out %s: an id is no feature.", notes);
        drop(
                columns,
                LabelLeaks.restating(columns, classes)::contains,
                "Left out %s, which only restates the class.",
                notes);
        drop(
                columns,
                column ->
                        column.kind() == Column.Kind.TEXT && (column.is(ColumnRole.CAPTION) || !isCategorical(column)),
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
        return column.isIdLike()
                ? column.is(ColumnRole.ID) || !isCategorical(column)
                : column.size() >= FEWEST_TO_JUDGE && column.countsFrom().isPresent();
    }

    private static boolean isCategorical(Column column) {
        int rows = column.size();
        int most = Math.max(Math.min(100, Math.max(Math.min(5, rows - 1), rows / 2)), Math.min(1000, rows / 10));
        return Categories.of(column, most).filter(values -> values.count() > 1).isPresent();
    }
}

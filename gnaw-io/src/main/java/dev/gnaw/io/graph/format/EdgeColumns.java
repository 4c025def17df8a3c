package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Notation;
import dev.gnaw.io.table.Row;
import dev.gnaw.io.table.Table;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The positions of an edge's two ends among the columns of a table. */
record EdgeColumns(int source, int target) {
    /** Edge lists go up to source, target, weight and time. Anything wider may be a matrix or adjacency lists. */
    private static final int MAX_UNNAMED_COLUMNS = 4;

    /** These mean the ends whatever else the table has. They are those of Gephi, Neo4j, APOC, Neptune and Spark. */
    private static final List<List<String>> STANDARD = List.of(
            List.of("source", "target"),
            List.of("startid", "endid"),
            List.of("_start", "_end"),
            List.of("~from", "~to"),
            List.of("src", "dst"));

    /** These head a stretch of time as often as the ends. */
    private static final Set<String> PERIOD = Set.of("from", "to", "start", "end");

    private static final Pattern DATE = Pattern.compile(
            "((19|20)\\d\\d[-/]\\d\\d?([-/]\\d\\d?)?|\\d\\d?([-./])\\d\\d?\\4(\\d\\d){1,2}"
                    + "|\\d\\d?[- ]\\p{L}{3,9}[- ]\\d{2,4}|\\p{L}{3,9} \\d\\d?, \\d{4})([T ].*)?|\\d\\d?:\\d\\d(:\\d\\d)?");
    private static final Pattern FRACTION = Pattern.compile("-?\\d*[.,]\\d*[1-9]\\d*");

    /**
     * Returns the columns that the user typed, or else the only two that can be the ends.
     *
     * @throws InputException if there are several such pairs, or none
     */
    static EdgeColumns find(Table table, List<String> typed, Notes notes) {
        InputException.require(
                table.width() >= 2,
                "an edge table needs two columns, separated by commas, tabs, semicolons, bars or spaces");
        List<String> names = table.names();
        if (!typed.isEmpty()) {
            EdgeColumns ends = new EdgeColumns(typed(names, typed.get(0)), typed(names, typed.get(1)));
            InputException.require(ends.source != ends.target, "--edge-columns names one column twice");
            return ends;
        }
        for (List<String> pair : STANDARD) {
            EdgeColumns ends = new EdgeColumns(called(names, pair.get(0)), called(names, pair.get(1)));
            if (ends.source >= 0 && ends.target >= 0) {
                return ends;
            }
        }
        EdgeColumns ends = (table.hasHeader() ? byHeader(table) : byPosition(table))
                .orElseThrow(() -> new InputException("cannot tell which of " + Notes.list(names)
                        + " are the two ends of an edge; name them with --edge-columns"));
        if (table.width() > 2) {
            notes.add(
                    "Took %s and %s as the ends of each edge; --edge-columns names others.",
                    Notes.quote(names.get(ends.source)), Notes.quote(names.get(ends.target)));
        }
        return ends;
    }

    boolean contains(int column) {
        return column == source || column == target;
    }

    private static int typed(List<String> names, String typed) {
        return Column.position(names, typed)
                .orElseThrow(() -> new InputException(
                        "--edge-columns names " + Notes.quote(typed) + ", but the columns are " + Notes.list(names)));
    }

    private static int called(List<String> names, String name) {
        return IntStream.range(0, names.size())
                .filter(at -> names.get(at).equalsIgnoreCase(name)
                        || ColumnRole.key(names.get(at)).equals(name))
                .findFirst()
                .orElse(-1);
    }

    /** The first two, unless the first may be times or row numbers. */
    private static Optional<EdgeColumns> byPosition(Table table) {
        List<String> first = cells(table, 0);
        boolean numbersRows = first.size() > 3
                && (first.equals(Dataset.numbers(first.size()))
                        || first.equals(Dataset.numbers(first.size() + 1).subList(1, first.size() + 1)));
        boolean doubtful = table.width() > 2
                && (holds(table, 0, DATE)
                        || holds(table, 1, DATE)
                        || (numbersRows && couldBeEnds(table, 1, 2, first.size())));
        return table.width() > MAX_UNNAMED_COLUMNS || doubtful ? Optional.empty() : Optional.of(new EdgeColumns(0, 1));
    }

    private static Optional<EdgeColumns> byHeader(Table table) {
        List<Integer> candidates = IntStream.range(0, table.width())
                .filter(column -> table.width() == 2 || couldBeIds(table, column))
                .boxed()
                .toList();
        List<Integer> plain =
                candidates.stream().filter(column -> !isPeriod(table, column)).toList();
        Optional<EdgeColumns> named = named(table, candidates);
        if (named.isPresent()) {
            EdgeColumns ends = named.get();
            List<Integer> others =
                    candidates.stream().filter(column -> !ends.contains(column)).toList();
            return isPeriod(table, ends.source) && ends.haveRivals(table, others) ? Optional.empty() : named;
        }
        if (named(table, plain).isPresent()) {
            // The other pair is called start and end, or from and to. It may be a period, or else it is a rival.
            List<Integer> period = candidates.stream()
                    .filter(column -> !plain.contains(column))
                    .toList();
            return period.size() == 1
                            || named(table, period)
                                    .filter(ends -> ends.ascend(table))
                                    .isPresent()
                    ? named(table, plain)
                    : Optional.empty();
        }
        InputException.require(
                table.columnsOf(ColumnRole.ID).length == 0 || table.columnsOf(ColumnRole.CLASS).length == 0,
                "this looks like a table of nodes; give the edges as GRAPH and this with --nodes, or name two ends with --edge-columns");
        return candidates.size() == 2
                ? Optional.of(new EdgeColumns(candidates.get(0), candidates.get(1)))
                : Optional.empty();
    }

    /** The one source and the one target among these columns. */
    private static Optional<EdgeColumns> named(Table table, List<Integer> columns) {
        int[] sources = Arrays.stream(table.columnsOf(ColumnRole.SOURCE))
                .filter(columns::contains)
                .toArray();
        int[] targets = Arrays.stream(table.columnsOf(ColumnRole.TARGET))
                .filter(columns::contains)
                .toArray();
        return sources.length == 1 && targets.length == 1
                ? Optional.of(new EdgeColumns(sources[0], targets[0]))
                : Optional.empty();
    }

    private static boolean couldBeIds(Table table, int column) {
        String name = table.names().get(column);
        boolean named = ColumnRole.SOURCE.names(name) || ColumnRole.TARGET.names(name);
        return Stream.of(ColumnRole.EDGE_DETAIL, ColumnRole.WEIGHT, ColumnRole.ROW_NUMBER)
                        .noneMatch(role -> role.names(name))
                && !holds(table, column, DATE)
                && (named || cells(table, column).stream().noneMatch(FRACTION.asMatchPredicate()));
    }

    private static boolean isPeriod(Table table, int column) {
        return PERIOD.contains(ColumnRole.key(table.names().get(column)));
    }

    /** Whether two of the other columns could be the ends, with these two as their period or their places. */
    private boolean haveRivals(Table table, List<Integer> others) {
        int ids = distinct(table, source, target);
        return others.size() >= 2
                && (ascend(table)
                        || others.stream()
                                .anyMatch(a -> others.stream().anyMatch(b -> a < b && couldBeEnds(table, a, b, ids))));
    }

    /** Whether these are numbers, of which the second is never the smaller. */
    private boolean ascend(Table table) {
        return table.holdsNumbers(source)
                && table.sample().stream()
                        .noneMatch(
                                row -> Notation.POINT.parse(row.get(source)) > Notation.POINT.parse(row.get(target)));
    }

    /** Whether two columns share values, and have about as many as the pair that they would replace. */
    private static boolean couldBeEnds(Table table, int a, int b, int rivalIds) {
        return cells(table, b).stream().noneMatch(FRACTION.asMatchPredicate())
                && cells(table, b).stream().distinct().count() > 2
                && !Collections.disjoint(cells(table, a), Set.copyOf(cells(table, b)))
                && 4 * distinct(table, a, b) >= rivalIds;
    }

    private static int distinct(Table table, int a, int b) {
        return (int) Stream.concat(cells(table, a).stream(), cells(table, b).stream())
                .distinct()
                .count();
    }

    private static boolean holds(Table table, int column, Pattern pattern) {
        List<String> cells = cells(table, column);
        return 2 * cells.stream().filter(pattern.asMatchPredicate()).count() > cells.size();
    }

    private static List<String> cells(Table table, int column) {
        return Row.values(table.sample(), column);
    }
}

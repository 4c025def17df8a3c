package dev.gnaw.io.graph.join;

import dev.gnaw.InputException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Ids;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the column of a node table that holds the ids which the edges use. */
final class IdColumns {
    private static final int SAMPLE = 1000;

    private final RawGraph graph;
    private final @Nullable String typed;
    private final List<String> columnsSeen = new ArrayList<>();
    private boolean typedFound;

    IdColumns(RawGraph graph, @Nullable String typed) {
        this.graph = graph;
        this.typed = typed;
    }

    /** Nothing if the table's rows go by their positions. */
    Optional<Column> find(NodeTable table) {
        table.columns().forEach(column -> columnsSeen.add(column.name()));
        Optional<Column> named = Optional.ofNullable(typed)
                .flatMap(name -> Column.find(table.columns(), name))
                .filter(column -> table.columns().size() > 1 || column.name().equalsIgnoreCase(typed));
        typedFound |= named.isPresent();
        return named.or(() -> matching(table));
    }

    /** Where no table has the typed column, it may be one of the graph's own attributes, and then renames the nodes. */
    void finish() {
        if (typed == null || typedFound) {
            return;
        }
        NodeTable own = graph.isClosed() ? graph.tables().get(FileRole.NODES) : null;
        Optional<Column> column = own == null ? Optional.empty() : Column.find(own.columns(), typed);
        if (column.isEmpty() && own != null && typed.equalsIgnoreCase("id")) {
            return;
        }
        if (own == null || column.isEmpty()) {
            if (own != null) {
                own.columns().forEach(attribute -> columnsSeen.add(attribute.name()));
            }
            throw NamedColumns.unknown("--id-column", typed, columnsSeen);
        }
        Ids names = Ids.of(column.get().values().toList());
        InputException.require(
                names.size() == graph.ids().size(), "--id-column %s does not give each node an id of its own", typed);
        graph.setIds(names);
        graph.tables().put(FileRole.NODES, own.withIds(column.get()));
    }

    private Optional<Column> matching(NodeTable table) {
        Map<Column, Integer> matches = new LinkedHashMap<>();
        for (Column column : table.attributes()) {
            int found = mayMatch(column) ? matches(table, column) : 0;
            if (found > 0) {
                matches.put(column, found);
            }
        }
        int most = matches.values().stream().max(Integer::compare).orElse(0);
        List<Column> named = matches.keySet().stream()
                .filter(column -> column.is(ColumnRole.ID))
                .toList();
        // Row numbers match ids from 0 to n by chance, so they give way to any column that matches as well.
        List<Column> best = matches.keySet().stream()
                .filter(column -> Objects.equals(matches.get(column), most))
                .toList();
        List<Column> rivals = Stream.concat(named.stream(), best.stream())
                .distinct()
                .filter(column -> best.size() == 1 || !column.is(ColumnRole.ROW_NUMBER))
                .filter(column -> named.stream().noneMatch(best::contains) || column.isIdLike())
                .toList();
        if (rivals.isEmpty()) {
            return best.stream()
                    .findFirst()
                    .or(() -> table.columns().stream()
                            .filter(column -> column.is(ColumnRole.ID))
                            .findFirst());
        }
        Column chosen = rivals.get(0);
        InputException.require(
                rivals.stream()
                        .allMatch(other -> IntStream.range(0, table.rows())
                                .allMatch(row -> other.get(row).equals(chosen.get(row)))),
                "each of %s could hold the ids that the edges use; choose with --id-column",
                Notes.list(rivals.stream().map(Column::name).toList()));
        if (!chosen.is(ColumnRole.ID)) {
            graph.notes()
                    .add(
                            "Took %s of %s as the ids, since it matches the edges.",
                            Notes.quote(chosen.name()), table.name());
        }
        return Optional.of(chosen);
    }

    /** Spares a long table the look-up of every cell: ids that cover much of it show up in an even sample. */
    private boolean mayMatch(Column column) {
        int step = column.size() / SAMPLE;
        return step < 2
                || column.size() > 10L * graph.ids().size()
                || IntStream.range(0, SAMPLE).anyMatch(at -> graph.ids().position(column.get(at * step)) >= 0);
    }

    /** How many nodes the column names, or 0 if they are too few, or repeated too often, for it to hold their ids. */
    private int matches(NodeTable table, Column column) {
        // In a table of ids and their parts of a split, no other column can be the ids, however often they repeat.
        boolean besideSplit = table.columns().size() == 2
                && SplitColumns.find(table).stream().anyMatch(split -> split.kind() == Column.Kind.TEXT);
        BitSet seen = new BitSet();
        int[] firstRows = new int[graph.ids().size()];
        int copies = 0;
        int clashes = 0;
        for (int row = 0; row < column.size(); row++) {
            int node = graph.ids().position(column.get(row));
            if (node < 0) {
                continue;
            }
            if (!seen.get(node)) {
                seen.set(node);
                firstRows[node] = row;
            } else if (besideSplit || (table.columns().size() > 1 && table.areAlike(firstRows[node], row))) {
                copies++;
            } else if (++clashes > column.size() / 10 && !column.is(ColumnRole.ID)) {
                return 0;
            }
        }
        int rows = table.rows() - (besideSplit ? copies : 0);
        return 2 * seen.cardinality() >= Math.min(rows, graph.ids().size()) ? seen.cardinality() : 0;
    }
}

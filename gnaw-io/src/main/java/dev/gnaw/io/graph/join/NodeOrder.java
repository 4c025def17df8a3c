package dev.gnaw.io.graph.join;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.graph.raw.RawSplit;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Ids;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which nodes there are and in what order, and puts each file's rows in that order. */
public final class NodeOrder {
    private final RawGraph graph;
    private final @Nullable RowOrder chosen;

    /** The first table with ids, if it lists every node in another order than the graph's. */
    private @Nullable NodeTable shuffled;

    private NodeOrder(RawGraph graph, @Nullable RowOrder chosen) {
        this.graph = graph;
        this.chosen = chosen;
    }

    /**
     * Orders the graph's nodes, and adds the tables to it with one row for each node.
     *
     * @param tables from files other than the graph's own, whose tables they replace
     * @param chosen what the user said about files without ids, if anything
     * @throws InputException if the files disagree about the nodes, or allow two orders
     */
    public static NodeOrder settle(RawGraph graph, Map<FileRole, NodeTable> tables, @Nullable RowOrder chosen) {
        NodeOrder order = new NodeOrder(graph, chosen);
        tables.forEach((role, table) -> graph.table(role)
                .ifPresent(own -> graph.notes()
                        .add("Read %s from %s, in place of what %s has.", role.option(), table.name(), own.name())));
        graph.tables().putAll(tables);
        order.orderNodes(List.copyOf(graph.tables().values()));
        order.shuffled = tables.values().stream()
                .filter(table -> !goesByRow(table))
                .findFirst()
                .filter(order::isShuffled)
                .orElse(null);
        graph.tables()
                .replaceAll((role, table) -> align(
                        tables.containsKey(role) ? order.withChosenIds(table) : table, graph.ids(), graph.notes()));
        return order;
    }

    /** Returns a split from a file of its own, with the rows of its masks in the nodes' order. */
    public RawSplit arrange(RawSplit split, String file) {
        Optional<Column> ids = split.masked() ? tableOrder(file) : Optional.empty();
        return ids.map(column -> split.renumbered(
                        row -> row < column.size() ? graph.ids().position(column.get(row)) : row))
                .orElse(split);
    }

    /**
     * Ids that count from 0 or 1 without a gap are sorted, as in an array. Otherwise the first file with ids gives the
     * order, and other nodes follow: sorted if all are numbers, else as the edges name them.
     */
    private void orderNodes(List<NodeTable> tables) {
        Ids ids = graph.ids();
        int linked = ids.size();
        IntLinkedOpenHashSet order = new IntLinkedOpenHashSet(linked);
        int listed = 0;
        for (NodeTable table : tables) {
            Column column = table.ids();
            if (column != null) {
                refuseShifted(table.name(), column, ids);
                enrol(column, linked, order);
                listed = listed == 0 ? order.size() : listed;
            }
        }
        if (graph.isClosed()) {
            return;
        }
        List<NodeTable> withoutIds =
                tables.stream().filter(table -> table.ids() == null).toList();
        if (!withoutIds.isEmpty() && listed != ids.size()) {
            addRowNumbers(withoutIds.get(0), withoutIds.size() == 1 && listed == 0);
        }
        int[] all = ids.ascending();
        boolean consecutive = ids.areNumbers()
                && ids.number(all[0]) <= 1
                && ids.number(all[all.length - 1]) - ids.number(all[0]) == all.length - 1;
        InputException.require(
                consecutive || chosen != RowOrder.IDS,
                "--row-order ids needs ids that count from 0 or 1 without a gap");
        if (!consecutive && !order.isEmpty()) {
            Arrays.stream(all).forEach(order::add);
            all = order.toIntArray();
        }
        graph.reorder(all);
        String rule = consecutive && (chosen != RowOrder.TABLE || listed == 0)
                ? "the ids from " + graph.ids().get(0) + " up"
                : "the order of the table with ids";
        withoutIds.forEach(table -> graph.notes().add("The rows of %s follow %s.", table.name(), rule));
    }

    /** Whether the table has no ids, or only the row numbers that pandas writes. */
    private static boolean goesByRow(NodeTable table) {
        Column ids = table.ids();
        return ids == null
                || (ids.is(ColumnRole.ROW_NUMBER)
                        && IntStream.range(0, table.rows())
                                .allMatch(row -> ids.get(row).equals(Integer.toString(row))));
    }

    private boolean isShuffled(NodeTable table) {
        Column ids = Objects.requireNonNull(table.ids());
        return table.rows() == graph.ids().size()
                && IntStream.range(0, table.rows()).anyMatch(row -> graph.ids().position(ids.get(row)) != row);
    }

    private NodeTable withChosenIds(NodeTable table) {
        return goesByRow(table) && table.rows() == graph.ids().size()
                ? tableOrder(table.name()).map(table::withIds).orElse(table)
                : table;
    }

    /** The ids of the rows of a file that has none, unless its rows are in the nodes' order. */
    private Optional<Column> tableOrder(String file) {
        if (shuffled == null || chosen == RowOrder.IDS) {
            return Optional.empty();
        }
        if (chosen == null) {
            throw new FileException(
                    file,
                    "its rows have no ids, and may follow the order of " + shuffled.name() + " or that of the ids ("
                            + graph.ids().get(0) + ", " + graph.ids().get(1)
                            + " and so on); choose with --row-order table or --row-order ids");
        }
        return Optional.ofNullable(shuffled.ids());
    }

    /** Ids that count from 1 in one file and from 0 in another match almost everywhere, and are wrong everywhere. */
    private static void refuseShifted(String file, Column column, Ids ids) {
        column.countsFrom().ifPresent(first -> {
            int beyond = first == 0 ? column.size() : 0;
            int unused = first == 0 ? 0 : column.size();
            if (ids.size() <= column.size()
                    && ids.position(Integer.toString(beyond)) >= 0
                    && ids.position(Integer.toString(unused)) < 0) {
                throw new FileException(
                        file,
                        "its ids count from " + first + ", and the graph's from " + (1 - first) + "; make them agree");
            }
        });
    }

    private void enrol(Column column, int linked, IntLinkedOpenHashSet order) {
        int shared = 0;
        int stranger = 0;
        for (int row = 0; row < column.size(); row++) {
            String id = column.get(row);
            int known = graph.ids().position(id);
            if (id.isEmpty() || (known < 0 && graph.isClosed())) {
                throw column.fault(row, id.isEmpty() ? "is no id; each row needs one" : "is not a node of the graph");
            }
            if (known >= 0 && known < linked) {
                shared++;
            } else {
                stranger = row;
            }
            order.add(graph.ids().intern(id));
        }
        // Strangers are isolated nodes, unless many of the edges' nodes also lack a row: then the ids differ.
        int unmatched = Math.min(column.size(), linked) - shared;
        if (unmatched > Math.min(column.size(), linked) / 5 && shared < column.size()) {
            throw column.fault(
                    stranger,
                    "is in no edge, and only " + shared + " of the " + column.size()
                            + " rows match the edges' ids, such as "
                            + Notes.quote(graph.ids().get(0))
                            + "; choose the ids with --id-column");
        }
    }

    /** A file without ids has a row for each number, so the numbers that no edge uses are isolated nodes. */
    private void addRowNumbers(NodeTable table, boolean unconfirmed) {
        Ids ids = graph.ids();
        LongSummaryStatistics range = ids.range();
        int rows = table.rows();
        int first = range.getMax() == rows && range.getMin() >= 1 ? 1 : 0;
        if (!ids.areNumbers() || range.getMax() >= first + rows) {
            throw new FileException(
                    table.name(),
                    "its " + rows + " rows have no ids that match the edges, and the edges' ids "
                            + (ids.areNumbers() ? "go up to " + range.getMax() : "are not row numbers")
                            + "; it needs a row for each node, in the order of a --nodes table, or a column of ids");
        }
        boolean mayCountFromOne = first == 0 && range.getMin() >= 1;
        if (chosen != RowOrder.IDS && (mayCountFromOne || (unconfirmed && rows > 2 * (range.getMax() + 1)))) {
            throw new FileException(
                    table.name(),
                    "it has " + rows + " rows, and the edges' ids run from " + range.getMin() + " to " + range.getMax()
                            + "; if the first row is node 0 and the nodes in no edge are isolated, say so with --row-order ids,"
                            + " and otherwise list the ids in a --nodes table");
        }
        IntStream.range(first, first + rows).forEach(ids::intern);
    }

    /**
     * Returns the table with one row for each node, in the nodes' order.
     *
     * @throws FileException if it has rows for other nodes, or two that disagree
     */
    public static NodeTable align(NodeTable table, Ids ids, Notes notes) {
        Column column = table.ids();
        if (column == null) {
            if (table.rows() != ids.size()) {
                throw new FileException(
                        table.name(), "there are " + table.rows() + " rows for " + ids.size() + " nodes");
            }
            return table;
        }
        int[] rowOf = new int[ids.size()];
        Arrays.fill(rowOf, -1);
        int repeats = 0;
        for (int row = 0; row < table.rows(); row++) {
            int node = ids.position(column.get(row));
            if (node < 0) {
                throw column.fault(row, "is not a node of the graph");
            }
            if (rowOf[node] >= 0 && !table.areAlike(rowOf[node], row)) {
                throw column.fault(row, "already has a row, with other values");
            }
            repeats += rowOf[node] >= 0 ? 1 : 0;
            rowOf[node] = row;
        }
        if (repeats > 0) {
            notes.add("Merged %s in %s.", Notes.count(repeats, "repeated row"), table.name());
        }
        int absent = ids.size() - (table.rows() - repeats);
        if (absent > 0) {
            notes.add("Found no row for %s in %s.", Notes.count(absent, "node"), table.name());
        }
        return table.select(rowOf);
    }
}

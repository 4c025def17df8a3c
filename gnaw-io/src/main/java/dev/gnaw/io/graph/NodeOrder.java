package dev.gnaw.io.graph;

import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Ids;
import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/** Decides which nodes there are and in what order, and puts each file's rows in that order. */
final class NodeOrder {
    private NodeOrder() {}

    /**
     * Ids that count from 0 or 1 without a gap are sorted, as in an array. Otherwise the first file with ids gives the
     * order, and other nodes follow: sorted if all are numbers, else as the edges name them.
     */
    static void settle(Draft draft, List<Sheet> sheets) {
        Ids ids = draft.ids;
        int linked = ids.size();
        IntLinkedOpenHashSet order = new IntLinkedOpenHashSet();
        int listed = 0;
        for (Sheet sheet : sheets) {
            Column column = sheet.ids();
            if (column != null) {
                refuseShifted(sheet.name(), column, ids);
                enrol(column, draft, linked, order);
                listed = listed == 0 ? order.size() : listed;
            }
        }
        if (draft.closed) {
            return;
        }
        for (Sheet sheet : sheets) {
            if (sheet.ids() == null && listed != ids.size()) {
                addRowNumbers(sheet, draft);
            }
        }
        int[] all = Selection.range(ids.size());
        if (ids.areNumbers()) {
            IntArrays.quickSort(all, (a, b) -> Long.compare(ids.number(a), ids.number(b)));
        }
        boolean consecutive = all.length > 0
                && ids.areNumbers()
                && ids.number(all[0]) <= 1
                && ids.number(all[all.length - 1]) - ids.number(all[0]) == all.length - 1;
        if (!consecutive && !order.isEmpty()) {
            Arrays.stream(all).forEach(order::add);
            all = order.toIntArray();
        }
        draft.reorder(all);
        String first = consecutive ? "the ids from " + draft.ids.get(0) + " up" : "the order of the table with ids";
        sheets.stream()
                .filter(sheet -> sheet.ids() == null)
                .forEach(sheet -> draft.notes.add("The rows of %s follow %s.", sheet.name(), first));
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

    private static void enrol(Column column, Draft draft, int linked, IntLinkedOpenHashSet order) {
        int shared = 0;
        int stranger = 0;
        for (int row = 0; row < column.size(); row++) {
            String id = column.get(row);
            int known = draft.ids.position(id);
            if (id.isEmpty() || (known < 0 && draft.closed)) {
                throw column.fault(row, id.isEmpty() ? "is no id; each row needs one" : "is not a node of the graph");
            }
            if (known >= 0 && known < linked) {
                shared++;
            } else {
                stranger = row;
            }
            order.add(draft.ids.intern(id));
        }
        // Strangers are isolated nodes, unless many of the edges' nodes also lack a row: then the ids differ.
        int unmatched = Math.min(column.size(), linked) - shared;
        if (unmatched > Math.min(column.size(), linked) / 5 && shared < column.size()) {
            throw column.fault(
                    stranger,
                    "is in no edge, and only " + shared + " of the " + column.size()
                            + " rows match the edges' ids, such as " + Notes.quote(draft.ids.get(0))
                            + "; choose the ids with --id-column");
        }
    }

    /** A file without ids has a row for each number, so the numbers that no edge uses are isolated nodes. */
    private static void addRowNumbers(Sheet sheet, Draft draft) {
        Ids ids = draft.ids;
        LongSummaryStatistics range =
                IntStream.range(0, ids.size()).mapToLong(ids::number).summaryStatistics();
        int first = range.getMax() == sheet.rows() && range.getMin() >= 1 ? 1 : 0;
        if (!ids.areNumbers() || range.getMax() >= first + sheet.rows()) {
            throw new FileException(
                    sheet.name(),
                    "its " + sheet.rows() + " rows have no ids that match the edges, and the edges' ids "
                            + (ids.areNumbers() ? "go up to " + range.getMax() : "are not row numbers")
                            + "; it needs a row for each node, in the order of a --nodes table, or a column of ids");
        }
        IntStream.range(first, first + sheet.rows()).forEach(ids::intern);
    }

    /** With one row for each node, in the nodes' order. */
    static Sheet align(Sheet sheet, Ids ids, Notes notes) {
        Column column = sheet.ids();
        if (column == null) {
            if (sheet.rows() != ids.size()) {
                throw new FileException(
                        sheet.name(), "there are " + sheet.rows() + " rows for " + ids.size() + " nodes");
            }
            return sheet;
        }
        int[] rowOf = new int[ids.size()];
        Arrays.fill(rowOf, -1);
        int repeats = 0;
        for (int row = 0; row < sheet.rows(); row++) {
            int node = ids.position(column.get(row));
            if (node < 0) {
                throw column.fault(row, "is not a node of the graph");
            }
            if (rowOf[node] >= 0 && !areAlike(sheet, rowOf[node], row)) {
                throw column.fault(row, "already has a row, with other values");
            }
            repeats += rowOf[node] >= 0 ? 1 : 0;
            rowOf[node] = row;
        }
        if (repeats > 0) {
            notes.add("Merged %s in %s.", Notes.count(repeats, "repeated row"), sheet.name());
        }
        int absent = ids.size() - (sheet.rows() - repeats);
        if (absent > 0) {
            notes.add("Found no row for %s in %s.", Notes.count(absent, "node"), sheet.name());
        }
        return sheet.select(rowOf);
    }

    private static boolean areAlike(Sheet sheet, int row, int other) {
        return sheet.attributes().stream().allMatch(column -> column.get(row).equals(column.get(other)));
    }
}

package dev.gnaw.io.graph.join;

import dev.gnaw.io.FileException;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Table;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides which rows of a table without ids are nodes. A blank row may be a node with no values, and a first row of
 * {@code 0,1,2} may be a header. One mistake shifts every later row, so where nothing settles it, this stops.
 */
final class ExtraRows {
    private final RawGraph graph;

    /** The number of nodes, where a file gives it. The edges alone do not, since the last nodes may be isolated. */
    private OptionalInt nodeCount;

    ExtraRows(RawGraph graph) {
        this.graph = graph;
        this.nodeCount = graph.isClosed() ? OptionalInt.of(graph.ids().size()) : OptionalInt.empty();
    }

    void learnFrom(NodeTable table) {
        Column ids = table.ids();
        if (nodeCount.isEmpty() && (ids == null || table.rows() >= graph.ids().size())) {
            nodeCount = OptionalInt.of(
                    ids == null ? table.rows() : (int) ids.values().distinct().count());
        }
    }

    NodeTable settle(NodeTable table, boolean hasHeader, Table.NumberedHeader numbered) {
        List<NodeTable> readings = switch (numbered) {
            case NO -> List.of(table);
            case POSSIBLE -> List.of(table, table.withFirstRowAsHeader());
            case LIKELY -> List.of(table.withFirstRowAsHeader(), table);
        };
        NodeTable settled =
                nodeCount.isPresent() ? withRows(readings, nodeCount.getAsInt()) : byEdges(table, hasHeader, numbered);
        if (!settled.columns().get(0).name().equals(table.columns().get(0).name())) {
            graph.notes().add("Took the numbers on the first line of %s as its header.", table.name());
        }
        long blank = IntStream.range(0, settled.rows()).filter(settled::isBlank).count();
        if (blank > 0) {
            graph.notes().add("Took %s in %s as nodes with no values.", Notes.count(blank, "blank row"), table.name());
        }
        return settled;
    }

    /** The first reading that has so many rows. If none has, the first one, which is refused later. */
    private static NodeTable withRows(List<NodeTable> readings, int count) {
        return Stream.concat(
                        readings.stream().map(reading -> trimmed(reading, count)),
                        readings.stream().map(NodeTable::withoutBlankRows))
                .filter(reading -> reading.rows() == count)
                .findFirst()
                .orElse(readings.get(0).withoutBlankRows());
    }

    private NodeTable byEdges(NodeTable table, boolean hasHeader, Table.NumberedHeader numbered) {
        LongSummaryStatistics ids = graph.ids().range();
        int needed = (int) Math.min(Limits.NODES, ids.getMax() + (ids.getMin() == 0 ? 1 : 0));
        if (numbered == Table.NumberedHeader.NO || !graph.ids().areNumbers()) {
            return withBlankNodes(table, hasHeader, needed);
        }
        NodeTable body = table.withFirstRowAsHeader();
        // pandas writes a missing number as a blank, so in its files even a last blank line may be a node.
        if (numbered == Table.NumberedHeader.LIKELY && body.rows() >= needed) {
            return withBlankNodes(body, true, needed);
        }
        NodeTable whole = withBlankNodes(table, hasHeader, needed);
        if (whole.rows() <= needed) {
            return whole;
        } else if (whole.rows() == needed + 1 || table.columns().size() > 1) {
            throw mayBeHeader(table);
        }
        graph.notes()
                .add(
                        "Took the 0 on the first line of %s as data; if it is a header that pandas numbered, delete it.",
                        table.name());
        return whole;
    }

    /**
     * Blank rows are nodes where the edges need them. Otherwise only several blank lines inside a bare list of values
     * are, as a program writes them; in a table, or alone, one may as well be a slip.
     */
    private static NodeTable withBlankNodes(NodeTable table, boolean hasHeader, int needed) {
        NodeTable kept = trimmed(table, needed);
        NodeTable filled = table.withoutBlankRows();
        if (kept.rows() == filled.rows() || filled.rows() < needed) {
            return kept;
        }
        if (IntStream.range(1, kept.rows()).allMatch(row -> kept.isBlank(row) != kept.isBlank(row - 1))) {
            return filled;
        }
        if (hasHeader || table.columns().size() > 1 || kept.isBlank(0) || kept.rows() == filled.rows() + 1) {
            throw kept.columns()
                    .get(0)
                    .fault(
                            IntStream.range(0, kept.rows())
                                    .filter(kept::isBlank)
                                    .findFirst()
                                    .orElseThrow(),
                            "is in a blank row, which may be a node or a gap; delete the row, fill it with NA, or add a column of ids");
        }
        return kept;
    }

    /** Without the blank rows at the end, as far as that leaves so many. */
    private static NodeTable trimmed(NodeTable table, int fewest) {
        int rows = table.rows();
        while (rows > Math.max(0, fewest) && table.isBlank(rows - 1)) {
            rows--;
        }
        return table.resized(rows);
    }

    static FileException mayBeHeader(NodeTable table) {
        return table.columns()
                .get(0)
                .fault(
                        0,
                        "starts a row that may be a node, or the header that pandas writes for columns without names; delete it if it"
                                + " is a header, and otherwise add a header with names above it");
    }
}

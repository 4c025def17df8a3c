package dev.gnaw.io.graph.join;

import dev.gnaw.InputException;
import dev.gnaw.graph.NodeKinds;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Ids;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;

/** Graphs whose two ends have separate ids, as users and devices do. The node tables describe one end. */
public final class IdSpaces {
    private IdSpaces() {}

    /** The tables describe the sources, unless their ids are called after the targets. */
    static void putDescribedEndFirst(RawGraph graph, List<NodeTable> tables) {
        if (!graph.hasTwoIdSpaces()) {
            return;
        }
        List<String> described = tables.stream()
                .flatMap(table -> table.columns().stream()
                        .filter(column -> column.is(ColumnRole.ID)
                                || column.equals(table.columns().get(0)))
                        .map(Column::name))
                .toList();
        List<String> ends = graph.endNames();
        for (String name : described) {
            InputException.require(
                    ColumnRole.idSpace(name).isEmpty() || ends.stream().anyMatch(end -> areAlike(name, end)),
                    "the id space of %s is that of neither %s",
                    Notes.quote(name),
                    Notes.list(ends));
        }
        if (described.stream().anyMatch(name -> areAlike(name, ends.get(1)) && !areAlike(name, ends.get(0)))) {
            InputException.require(
                    described.stream().noneMatch(name -> areAlike(name, ends.get(0))),
                    "the node tables describe both of %s; give tables for one kind of node only",
                    Notes.list(ends));
            graph.swapEnds();
        }
    }

    /**
     * For a graph that was read with one set of ids, looks for signs of two.
     *
     * @throws InputException if only one end is named like a table's ids, and the two count up to very different numbers
     */
    public static void checkShared(RawGraph graph, Collection<NodeTable> tables) {
        List<String> ends = graph.endNames();
        Ids ids = graph.ids();
        if (ends.isEmpty() || graph.hasTwoIdSpaces() || !ids.areNumbers()) {
            return;
        }
        LongSummaryStatistics sources =
                graph.edges().sources().mapToLong(ids::number).summaryStatistics();
        LongSummaryStatistics targets =
                graph.edges().targets().mapToLong(ids::number).summaryStatistics();
        if (!countsFromStart(sources) || !countsFromStart(targets)) {
            return;
        }
        boolean uneven =
                Math.max(sources.getMax(), targets.getMax()) >= 2 * Math.min(sources.getMax(), targets.getMax());
        InputException.require(
                !uneven
                        || tables.stream()
                                .allMatch(table -> describes(table, ends.get(0)) == describes(table, ends.get(1))),
                "%s counts up to %d and %s to %d, so they may number two kinds of node; give --bipartite if they do, or"
                        + " --edge-columns %s,%s if they share one set of ids",
                Notes.quote(ends.get(0)),
                sources.getMax(),
                Notes.quote(ends.get(1)),
                targets.getMax(),
                ends.get(0),
                ends.get(1));
        if (!ColumnRole.TARGET.names(ends.get(1))) {
            graph.notes()
                    .add(
                            "Took %s and %s to share one set of ids; --bipartite keeps them apart.",
                            Notes.quote(ends.get(0)), Notes.quote(ends.get(1)));
        }
    }

    private static boolean countsFromStart(LongSummaryStatistics ids) {
        return ids.getMin() <= 1 + ids.getMax() / 10;
    }

    /** Whether the table's ids are called after this end, or the file is, as users.csv is after user_id. */
    private static boolean describes(NodeTable table, String end) {
        Column ids = table.ids();
        String file = FilenameUtils.getName(table.name()).replaceFirst("s?\\..*", "");
        return (ids != null && areAlike(ids.name(), end))
                || (areAlike(file, end) && !ColumnRole.SOURCE.names(end) && !ColumnRole.TARGET.names(end));
    }

    private static boolean areAlike(String name, String other) {
        return ColumnRole.key(ColumnRole.subject(name)).equals(ColumnRole.key(ColumnRole.subject(other)));
    }

    /**
     * Puts the nodes of the second end after those of the first, and gives them empty rows in the tables. Where an id
     * occurs at both ends, the second end's ids all get their kind in front, as in {@code device:7}.
     *
     * @return the kind of each node
     */
    public static NodeKinds merge(RawGraph graph) {
        int first = graph.ids().size();
        if (!graph.hasTwoIdSpaces()) {
            return NodeKinds.single(first);
        }
        List<String> names = graph.endNames().stream()
                .map(end -> end.startsWith(":") && ColumnRole.idSpace(end).isEmpty() ? "node" : ColumnRole.subject(end))
                .toList();
        int second = graph.targetIds().size();
        boolean overlap = graph.targetIds().stream().anyMatch(id -> graph.ids().position(id) >= 0);
        graph.mergeIdSpaces(overlap ? names.get(1) + ":" : "");
        InputException.require(
                graph.ids().size() == first + second,
                "the ids of the two ends cannot be kept apart; give them prefixes");
        graph.tables().replaceAll((role, table) -> table.resized(first + second));
        graph.notes()
                .add(
                        "Kept the ids of two kinds of node apart: %d of %s, and %d of %s%s.",
                        first,
                        Notes.quote(names.get(0)),
                        second,
                        Notes.quote(names.get(1)),
                        overlap
                                ? ", which go by ids such as "
                                        + Notes.quote(graph.ids().get(first))
                                : "");
        return new NodeKinds(
                names,
                IntStream.range(0, first + second)
                        .map(node -> node < first ? 0 : 1)
                        .toArray());
    }
}

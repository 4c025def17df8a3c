package dev.gnaw.io.graph.join;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.graph.format.FeatureTriplets;
import dev.gnaw.io.graph.format.FileFormat;
import dev.gnaw.io.graph.format.GraphFiles;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Ids;
import dev.gnaw.io.table.Notation;
import dev.gnaw.io.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the files that say something about each node, and finds the column of ids in each. */
public final class NodeFiles {
    private final RawGraph graph;
    private final IdColumns idColumns;
    private final ExtraRows extraRows;

    /** A file as it was read, of which the first row may still turn out to be a header. */
    private record Loaded(FileRole role, NodeTable table, boolean hasHeader, Table.NumberedHeader numbered) {
        /** Files that leave no doubt about their rows come first, since they settle the others. */
        int doubt() {
            return switch (numbered) {
                case NO -> IntStream.range(0, table.rows()).anyMatch(table::isBlank) ? 1 : 0;
                case LIKELY -> 2;
                case POSSIBLE -> 3;
            };
        }
    }

    private NodeFiles(RawGraph graph, @Nullable String idColumn) {
        this.graph = graph;
        this.idColumns = new IdColumns(graph, idColumn);
        this.extraRows = new ExtraRows(graph);
    }

    /**
     * Returns a table for each file, with its rows still in the file's order.
     *
     * @param idColumn what the user typed, if anything
     * @throws InputException if a file is damaged, or can be read in two ways
     */
    public static Map<FileRole, NodeTable> read(RawGraph graph, Map<FileRole, Input> files, @Nullable String idColumn) {
        NodeFiles reader = new NodeFiles(graph, idColumn);
        List<Loaded> loaded = new ArrayList<>();
        files.forEach((role, file) -> loaded.add(FileException.naming(file.name(), () -> reader.load(role, file))));
        IdSpaces.putDescribedEndFirst(graph, loaded.stream().map(Loaded::table).toList());
        loaded.sort(Comparator.comparingInt(Loaded::doubt));
        Map<FileRole, NodeTable> tables = new EnumMap<>(FileRole.class);
        for (Loaded file : loaded) {
            NodeTable table = FileException.naming(file.table.name(), () -> reader.interpret(file));
            reader.extraRows.learnFrom(table);
            tables.put(file.role, table);
        }
        reader.idColumns.finish();
        return tables;
    }

    private Loaded load(FileRole role, Input file) {
        if (FileFormat.of(file) != FileFormat.TABLE) {
            return new Loaded(role, GraphFiles.readNodes(file, role, graph.notes()), false, Table.NumberedHeader.NO);
        }
        Table table = Table.of(
                file, lines -> graph.ids().includeMost(lines) || (role == FileRole.LABELS && areClassNames(lines)));
        NodeTable read = NodeTable.of(table.name(), table.columns(graph.notes(), row -> true));
        InputException.require(read.rows() > 0, "the table has no rows");
        graph.notes()
                .addFor(
                        table.names().stream().filter(ColumnRole::isIgnored).toList(),
                        "Left out %s, as Neo4j's import does.");
        return table.mayHideHeader() && startsWithNames(read.withoutBlankRows())
                ? new Loaded(role, read.withFirstRowAsHeader(), true, Table.NumberedHeader.NO)
                : new Loaded(role, read, table.hasHeader(), table.numberedHeader());
    }

    /** Lines with an id would all differ, so these are classes such as "high risk", with a row for each node. */
    private static boolean areClassNames(List<String> lines) {
        return 2 * lines.stream().distinct().count() <= lines.size()
                && lines.stream()
                        .anyMatch(line -> !Arrays.stream(line.split(" +")).allMatch(Notation::isNumber));
    }

    /** Whether the first row of a table of words is one too many, with words that are neither ids nor used again. */
    private boolean startsWithNames(NodeTable table) {
        return table.rows() > 1
                && (table.columns().size() > 1 || table.rows() == graph.ids().size() + 1)
                && table.columns().stream()
                        .allMatch(column -> graph.ids().position(column.get(0)) < 0
                                && column.values().filter(column.get(0)::equals).count() == 1);
    }

    private NodeTable interpret(Loaded file) {
        if (file.table.ids() != null || file.table.features() != null) {
            return file.table;
        }
        boolean numbered = file.numbered != Table.NumberedHeader.NO;
        boolean likely = file.numbered == Table.NumberedHeader.LIKELY;
        NodeTable whole = file.table.withoutBlankRows();
        NodeTable body = numbered ? whole.withFirstRowAsHeader() : whole;
        if (file.role == FileRole.FEATURES && FeatureTriplets.fits(whole, graph.ids())) {
            return FeatureTriplets.pivot(likely ? body : whole, graph.notes());
        }
        // Only a list of the nodes can be ids and nothing else.
        boolean mayHaveIds = file.role == FileRole.NODES || body.columns().size() > 1;
        Optional<Column> found = mayHaveIds ? idColumns.find(body) : Optional.empty();
        if (found.isEmpty()) {
            return extraRows.settle(file.table, file.hasHeader, file.numbered);
        }
        Column ids = found.get();
        if (!numbered) {
            return body.withIds(ids);
        }
        // The number above the ids is a node's row if the edges know that node, and it has no other row.
        boolean repeated = ids.values().anyMatch(id -> Ids.tidy(id).equals(ids.name()));
        if (!repeated && graph.ids().position(ids.name()) >= 0) {
            return whole.withIds(whole.columns().get(body.columns().indexOf(ids)));
        }
        if (!repeated && !likely) {
            throw ExtraRows.mayBeHeader(whole);
        }
        return body.withIds(ids);
    }
}

package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Role;
import dev.gnaw.io.table.Row;
import dev.gnaw.io.table.Table;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Reads a table with an edge in each row. */
final class EdgeTable {
    /** Edge lists go up to source, target, weight and time. Anything wider may be a matrix or adjacency lists. */
    private static final int MAX_UNNAMED_COLUMNS = 4;

    /** These stand for no value, but among other words they may be a name. */
    private static final Set<String> NAMES_OR_MISSING = Set.of("NA", "nan", "null", "None", "?");

    private EdgeTable() {}

    static void read(Input input, Draft draft) {
        Table table = Table.of(input);
        int[] ends = ends(table, draft.notes);
        boolean listsNodes = table.names().containsAll(List.of("_id", "_start", "_end"));
        Predicate<Row> isNode = row ->
                listsNodes && row.get(ends[0]).isEmpty() && row.get(ends[1]).isEmpty();
        table.forEach(draft.notes, row -> {
            if (!isNode.test(row)) {
                draft.addEdge(node(table, row, ends[0], draft), node(table, row, ends[1], draft));
            }
        });
        if (listsNodes) {
            // Neo4j's APOC exports nodes and relationships as one table.
            List<Column> columns = table.columns(draft.notes, isNode);
            Column ids = columns.get(table.names().indexOf("_id"));
            draft.nodes =
                    ids.size() == 0 ? null : Sheet.of(table.name(), columns).withIds(ids);
        } else {
            List<String> names = table.names();
            draft.notes.addFor(
                    IntStream.range(0, table.width())
                            .filter(column -> column != ends[0] && column != ends[1])
                            .mapToObj(names::get)
                            .toList(),
                    "Dropped %s from the edge table: edges carry no weight or attribute.");
        }
        if (table.mayHideHeader() && startsWithStrangers(draft)) {
            throw new FileException(
                    table.name() + ", line " + table.firstRow().line(),
                    "this may be a header or an edge, since its names occur nowhere else;"
                            + " start the file with a header that calls the columns source and target");
        }
        boolean named = table.columnsOf(Role.SOURCE).length > 0 && table.columnsOf(Role.TARGET).length > 0;
        if (table.isCutAtSpaces() && !named && !(table.holdsNumbers(ends[0]) && table.holdsNumbers(ends[1]))) {
            checkCutAtSpaces(table, draft);
        }
    }

    private static int node(Table table, Row row, int column, Draft draft) {
        String id = row.get(column);
        int known = draft.ids.size();
        int node = draft.ids.intern(id);
        if (node == known && Column.isMissing(id)) {
            InputException.require(
                    NAMES_OR_MISSING.contains(id) && !table.holdsNumbers(column),
                    "an end of this edge is missing%s; delete the row",
                    id.isEmpty() ? "" : " (" + Notes.quote(id) + ")");
            draft.notes.add("Took %s as a node's id; if it stands for none, delete its edges.", Notes.quote(id));
        }
        return node;
    }

    /** In a list of names such as "Ann Lee", the first words are seldom among the second. In a graph they often are. */
    private static void checkCutAtSpaces(Table table, Draft draft) {
        BitSet onBothSides = new BitSet();
        BitSet targets = new BitSet();
        draft.sources.forEach(onBothSides::set);
        draft.targets.forEach(targets::set);
        onBothSides.and(targets);
        String line = Notes.quote(String.join(" ", table.firstRow().cells()));
        if (10L * onBothSides.cardinality() < draft.ids.size()) {
            throw new FileException(
                    table.name() + ", line " + table.firstRow().line(),
                    line + " may be an edge, or one id with a space in it; if these are edges, start the file with a"
                            + " header that calls the columns source and target");
        }
        draft.notes.add(
                "Cut the lines of %s at their spaces, so that %s is an edge and not one id.", table.name(), line);
    }

    private static boolean startsWithStrangers(Draft draft) {
        int edges = draft.sources.size();
        return edges > 3
                && edges >= draft.ids.size() - 2
                && IntStream.range(1, edges)
                        .allMatch(edge -> Math.min(draft.sources.getInt(edge), draft.targets.getInt(edge)) > 1);
    }

    /** The positions of the source and the target. */
    private static int[] ends(Table table, Notes notes) {
        InputException.require(
                table.width() >= 2,
                "an edge table needs two columns, separated by commas, tabs, semicolons, bars or spaces");
        List<String> names = table.names();
        int[] sources = preferred(table.columnsOf(Role.SOURCE), names, "source");
        int[] targets = preferred(table.columnsOf(Role.TARGET), names, "target");
        if (sources.length == 1 && targets.length == 1) {
            return new int[] {sources[0], targets[0]};
        }
        int[] others = IntStream.range(0, table.width())
                .filter(column -> table.width() == 2 || !Role.EDGE_DETAIL.names(names.get(column)))
                .toArray();
        boolean nodeTable = table.columnsOf(Role.ID).length > 0 && table.columnsOf(Role.CLASS).length > 0;
        InputException.require(
                !nodeTable, "this looks like a table of nodes; give the edges as GRAPH, and this with --nodes");
        InputException.require(
                others.length == 2 || (!table.hasHeader() && others.length <= MAX_UNNAMED_COLUMNS),
                "cannot tell which of %s are the two ends of an edge; call them source and target in the header",
                Notes.list(names));
        if (table.width() > 2) {
            notes.add(
                    "Took %s and %s as the ends of each edge.",
                    Notes.quote(names.get(others[0])), Notes.quote(names.get(others[1])));
        }
        return Arrays.copyOf(others, 2);
    }

    /** Gephi's tables have Source and Target, and may have Start and End as times. */
    private static int[] preferred(int[] columns, List<String> names, String name) {
        int[] exact = Arrays.stream(columns)
                .filter(column -> names.get(column).equalsIgnoreCase(name))
                .toArray();
        return exact.length > 0 ? exact : columns;
    }
}

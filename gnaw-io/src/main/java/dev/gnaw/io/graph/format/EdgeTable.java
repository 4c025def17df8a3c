package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.EdgeList;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Ids;
import dev.gnaw.io.table.Notation;
import dev.gnaw.io.table.Row;
import dev.gnaw.io.table.Table;
import dev.gnaw.math.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a table with an edge in each row. */
final class EdgeTable {
    /** These stand for no value, but among other words they may be a name. */
    private static final Set<String> NAMES_OR_MISSING = Set.of("NA", "nan", "null", "None", "?");

    /** A spreadsheet's error, an infinity, or digits that are not ASCII's. */
    private static final Pattern DAMAGED_NUMBER = Pattern.compile("#[A-Z/0]+[!?]|(?i)-?inf(inity)?|\\p{Nd}+");

    private final Table table;
    private final RawGraph graph;
    private final EdgeColumns ends;
    private final boolean endsGiven;

    /** For the source and the target, whether the first rows hold numbers. */
    private final boolean[] numeric;

    private final List<String> wordsAmongNumbers = new ArrayList<>();

    /** The column of weights, or one that may be; -1 if there is none. */
    private final int weight;

    private final boolean weightIsNamed;

    private EdgeTable(Table table, ReadOptions options, RawGraph graph) {
        this.table = table;
        this.graph = graph;
        this.ends = EdgeColumns.find(table, options.edgeColumns(), graph.notes());
        this.numeric = new boolean[] {table.holdsNumbers(ends.source()), table.holdsNumbers(ends.target())};
        this.endsGiven = !options.edgeColumns().isEmpty();
        OptionalInt named = otherNumbers(table.columnsOf(ColumnRole.WEIGHT));
        int[] unnamed =
                table.hasHeader() ? table.columnsOf(ColumnRole.VALUE) : Selection.range(Math.min(3, table.width()));
        this.weightIsNamed = named.isPresent();
        this.weight = named.orElse(endsGiven ? -1 : otherNumbers(unnamed).orElse(-1));
    }

    static void read(Table table, ReadOptions options, RawGraph graph) {
        new EdgeTable(table, options, graph).read(options.bipartite());
    }

    private OptionalInt otherNumbers(int[] columns) {
        return Arrays.stream(columns)
                .filter(column -> !ends.contains(column) && table.holdsNumbers(column))
                .findFirst();
    }

    private void read(boolean bipartite) {
        List<String> names = table.names();
        String source = table.hasHeader() ? names.get(ends.source()) : "source";
        String target = table.hasHeader() ? names.get(ends.target()) : "target";
        graph.setEnds(source, target, bipartite || !ColumnRole.idSpace(source).equals(ColumnRole.idSpace(target)));

        // Neo4j's APOC exports nodes and relationships as one table.
        boolean listsNodes = names.containsAll(List.of("_id", "_start", "_end"));
        Predicate<Row> isNode = row -> listsNodes
                && !row.isBlank()
                && row.get(ends.source()).isEmpty()
                && row.get(ends.target()).isEmpty();
        int headerLine = table.numberedHeader() == Table.NumberedHeader.LIKELY ? firstLine() : 0;
        table.forEach(graph.notes(), row -> {
            if (row.line() == headerLine) {
                graph.notes().add("Took the numbers on line %d of %s as its header.", headerLine, table.name());
            } else if (!isNode.test(row)) {
                graph.addEdge(
                        node(row, ends.source(), graph.ids()),
                        node(row, ends.target(), graph.targetIds()),
                        weight(row));
            }
        });
        if (listsNodes) {
            NodeTable nodes = NodeTable.of(table.name(), table.columns(graph.notes(), isNode));
            if (nodes.rows() > 0) {
                graph.tables().put(FileRole.NODES, nodes.withIds(nodes.columns().get(names.indexOf("_id"))));
            }
        } else {
            graph.notes()
                    .addFor(
                            IntStream.range(0, table.width())
                                    .filter(column -> !ends.contains(column))
                                    .mapToObj(names::get)
                                    .toList(),
                            "Dropped %s from the edge table: edges carry no weight or attribute.");
        }
        graph.notes().addFor(wordsAmongNumbers, "Took %s as ids, though the others are numbers.");
        if (headerLine == 0) {
            checkFirstRow();
        }
        boolean named = endsGiven
                || bipartite
                || (ColumnRole.SOURCE.names(names.get(ends.source()))
                        && ColumnRole.TARGET.names(names.get(ends.target())));
        if (table.isCutAtSpaces() && !named && !(numeric[0] && numeric[1])) {
            checkCutAtSpaces();
        }
    }

    private int node(Row row, int column, Ids ids) {
        String id = row.get(column);
        int known = ids.size();
        int node = ids.intern(id);
        if (node == known && Column.isMissing(id)) {
            InputException.require(
                    NAMES_OR_MISSING.contains(id) && !table.holdsNumbers(column),
                    "an end of this edge is missing%s; delete the row",
                    id.isEmpty() ? "" : " (" + Notes.quote(id) + ")");
            graph.notes().add("Took %s as a node's id; if it stands for none, delete its edges.", Notes.quote(id));
        } else if (node == known
                && ids.number(node) < 0
                && numeric[column == ends.source() ? 0 : 1]
                && !Notation.isNumber(id)) {
            InputException.require(
                    !DAMAGED_NUMBER.matcher(id).matches(),
                    "%s is no id, in a column of numbers; correct it, or delete the row",
                    Notes.quote(id));
            wordsAmongNumbers.add(id);
        }
        return node;
    }

    private double weight(Row row) {
        if (weight < 0) {
            return 1;
        }
        double value = Notation.POINT.parse(row.get(weight));
        value = Double.isNaN(value) ? Notation.COMMA.parse(row.get(weight)) : value;
        if (value == 0 && !weightIsNamed) {
            throw new InputException(
                    Notes.quote(table.names().get(weight)) + " is 0 here, and if it is a weight, this is no"
                            + " edge; call it weight in a header to leave such rows out, or keep them all with --edge-columns "
                            + (ends.source() + 1) + "," + (ends.target() + 1));
        }
        return value;
    }

    private int firstLine() {
        return table.sample().get(0).line();
    }

    /** A header that Gnaw does not know shows itself by names that no other row has. */
    private void checkFirstRow() {
        EdgeList edges = graph.edges();
        boolean numbered = table.numberedHeader() == Table.NumberedHeader.POSSIBLE;
        if (edges.size() <= 3 || !(numbered || table.mayHideHeader())) {
            return;
        }
        int firstIds = graph.hasTwoIdSpaces() ? 1 : 2;
        boolean strangers = IntStream.concat(
                        edges.sources().skip(1), edges.targets().skip(1))
                .allMatch(node -> node >= firstIds);
        if (strangers
                && (numbered
                        ? graph.ids().position("2") < 0
                        : edges.size() >= graph.ids().size() - 2)) {
            throw new FileException(
                    table.place(firstLine()),
                    "this may be a header or an edge, since its names occur nowhere else;"
                            + " start the file with a header that calls the columns source and target");
        }
        if (numbered && !table.isCutAtSpaces()) {
            graph.notes()
                    .add(
                            "Took line %d of %s as an edge; if it is a header that pandas numbered, delete it.",
                            firstLine(), table.name());
        }
    }

    /** In a list of names such as "Ann Lee", the first words are seldom among the second. In a graph they often are. */
    private void checkCutAtSpaces() {
        BitSet onBothSides = new BitSet();
        BitSet targets = new BitSet();
        graph.edges().sources().forEach(onBothSides::set);
        graph.edges().targets().forEach(targets::set);
        onBothSides.and(targets);
        String line = Notes.quote(String.join(" ", table.sample().get(0).cells()));
        if (10L * onBothSides.cardinality() < graph.ids().size()) {
            throw new FileException(
                    table.place(firstLine()),
                    line
                            + " may be an edge, or one id with a space in it; if these are edges, say so with --edge-columns 1,2");
        }
        graph.notes()
                .add("Cut the lines of %s at their spaces, so that %s is an edge and not one id.", table.name(), line);
    }
}

package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Notation;
import dev.gnaw.io.table.Table;
import dev.gnaw.math.DenseMatrix;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads the Open Graph Benchmark's layout for one graph with a class for each node. Its tables have no headers. */
final class OgbFolder {
    private static final String EDGES = "raw/edge.csv";

    private final Map<String, Input> files = new TreeMap<>();

    private OgbFolder(Map<String, Input> all, String root) {
        all.forEach((path, file) -> {
            if (path.startsWith(root)) {
                files.put(path.substring(root.length()).replaceFirst("\\.gz$", ""), file);
            }
        });
    }

    /** The layout among these files, at any depth. */
    static Optional<OgbFolder> find(Map<String, Input> files) {
        List<String> roots = files.keySet().stream()
                .filter(path -> path.matches("(.*/)?raw/edge\\.csv(\\.gz)?"))
                .map(path -> path.substring(0, path.lastIndexOf(EDGES)))
                .distinct()
                .toList();
        InputException.require(
                roots.size() <= 1, "there are several OGB graphs here, in %s; give one", Notes.list(roots));
        return roots.stream().findFirst().map(root -> new OgbFolder(files, root));
    }

    void read(RawGraph graph) {
        Notes notes = graph.notes();
        graph.close(0, count("raw/num-node-list.csv", notes));
        table(EDGES).forEach(notes, row -> graph.addEdge(node(row.get(0), graph), node(row.get(1), graph), 1));
        if (files.containsKey("raw/num-edge-list.csv")) {
            long expected = count("raw/num-edge-list.csv", notes);
            InputException.require(
                    expected == graph.edges().size(),
                    "%s has %d edges, where %d are declared",
                    EDGES,
                    graph.edges().size(),
                    expected);
        }
        if (files.containsKey("raw/node-feat.csv")) {
            graph.tables().put(FileRole.FEATURES, features(table("raw/node-feat.csv"), graph));
        }
        if (files.containsKey("raw/node-label.csv")) {
            graph.tables().put(FileRole.LABELS, labels(table("raw/node-label.csv"), graph));
        }
        files.keySet().stream()
                .filter(path -> path.matches("split/[^/]+/train\\.csv"))
                .findFirst()
                .map(path -> path.substring(0, path.lastIndexOf('/') + 1))
                .ifPresent(folder -> {
                    List<Input> parts = List.copyOf(files.keySet()).stream()
                            .filter(path -> path.startsWith(folder))
                            .map(this::take)
                            .toList();
                    graph.setSplits(ids -> {
                        notes.add("Took the split in %s.", folder);
                        return List.of(SplitLists.inFiles(parts, Table::headerless, ids, notes));
                    });
                });
        notes.addFor(
                files.keySet().stream()
                        .filter(path -> path.matches("(raw|split)/.*"))
                        .toList(),
                "Did not read %s.");
    }

    /** A blank line is a node with no label, unless it comes after the last node. */
    private static NodeTable labels(Table table, RawGraph graph) {
        InputException.require(
                table.width() == 1, "each node has %d labels; Gnaw needs one class for each node", table.width());
        int nodes = graph.ids().size();
        return NodeTable.of(table.name(), table.columns(graph.notes(), row -> row.line() <= nodes || !row.isBlank()));
    }

    private static int node(String cell, RawGraph graph) {
        int node = graph.ids().position(cell);
        if (node < 0) {
            throw new InputException(
                    Notes.quote(cell) + " is not one of the " + graph.ids().size() + " nodes");
        }
        return node;
    }

    /** Straight into the matrix, since these tables are large and hold nothing but numbers. */
    private static NodeTable features(Table table, RawGraph graph) {
        int nodes = graph.ids().size();
        Limits.checkMemory(4L * nodes * Math.max(16, table.width()), "the features");
        DenseMatrix matrix = new DenseMatrix(nodes, table.width());
        int[] rows = {0};
        table.forEach(graph.notes(), row -> {
            InputException.require(rows[0] < nodes, "there are more rows than the %d nodes", nodes);
            for (int column = 0; column < matrix.columns(); column++) {
                matrix.set(rows[0], column, (float) Notation.POINT.parse(row.get(column)));
            }
            rows[0]++;
        });
        InputException.require(rows[0] == nodes, "there are %d rows of features for %d nodes", rows[0], nodes);
        return NodeTable.of(table.name(), matrix);
    }

    private long count(String path, Notes notes) {
        Column counts = table(path).columns(notes, row -> !row.isBlank()).get(0);
        InputException.require(counts.size() == 1, "%s lists %d graphs; Gnaw audits one", path, counts.size());
        return (long) counts.number(0);
    }

    private Table table(String path) {
        return Table.headerless(take(path));
    }

    /** Removes the file, so that those that are left are the unread ones. */
    private Input take(String path) {
        Input file = files.remove(path);
        if (file == null) {
            throw new InputException("this OGB folder has no " + path + ".gz");
        }
        return file;
    }
}

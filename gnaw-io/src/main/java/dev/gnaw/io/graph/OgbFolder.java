package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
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

    void read(Draft draft) {
        draft.close(0, count("raw/num-node-list.csv", draft.notes));
        Table edges = Table.of(file(EDGES));
        edges.forEach(draft.notes, row -> draft.addEdge(node(row.get(0), draft), node(row.get(1), draft)));
        if (files.containsKey("raw/num-edge-list.csv")) {
            long expected = count("raw/num-edge-list.csv", draft.notes);
            InputException.require(
                    expected == draft.sources.size(),
                    "%s has %d edges, where %d are declared",
                    EDGES,
                    draft.sources.size(),
                    expected);
        }
        if (files.containsKey("raw/node-feat.csv")) {
            draft.features = features(Table.of(file("raw/node-feat.csv")), draft);
        }
        if (files.containsKey("raw/node-label.csv")) {
            Table labels = Table.of(file("raw/node-label.csv"));
            InputException.require(
                    labels.width() == 1, "each node has %d labels; Gnaw needs one class for each node", labels.width());
            draft.labels = Sheet.of(labels.name(), labels.columns(draft.notes, row -> true));
        }
        files.keySet().stream()
                .filter(path -> path.matches("split/[^/]+/train\\.csv"))
                .findFirst()
                .map(path -> path.substring(0, path.lastIndexOf('/') + 1))
                .ifPresent(folder -> draft.splits = ids -> {
                    draft.notes.add("Took the split in %s.", folder);
                    return Splits.inFiles(
                            files.keySet().stream()
                                    .filter(path -> path.startsWith(folder))
                                    .map(this::file)
                                    .toList(),
                            ids,
                            draft.notes);
                });
    }

    private static int node(String cell, Draft draft) {
        int node = draft.ids.position(cell);
        if (node < 0) {
            throw new InputException(Notes.quote(cell) + " is not one of the " + draft.ids.size() + " nodes");
        }
        return node;
    }

    /** Straight into the matrix, since these tables are large and hold nothing but numbers. */
    private static Sheet features(Table table, Draft draft) {
        int nodes = draft.ids.size();
        Limits.checkMemory(4L * nodes * Math.max(16, table.width()), "the features");
        DenseMatrix matrix = new DenseMatrix(nodes, table.width());
        int[] rows = {0};
        table.forEach(draft.notes, row -> {
            InputException.require(rows[0] < nodes, "there are more rows than the %d nodes", nodes);
            for (int column = 0; column < matrix.columns(); column++) {
                matrix.set(rows[0], column, (float) Notation.POINT.parse(row.get(column)));
            }
            rows[0]++;
        });
        InputException.require(rows[0] == nodes, "there are %d rows of features for %d nodes", rows[0], nodes);
        return Sheet.of(table.name(), matrix);
    }

    private long count(String path, Notes notes) {
        Column counts = Table.of(file(path)).columns(notes, row -> true).get(0);
        InputException.require(counts.size() == 1, "%s lists %d graphs; Gnaw audits one", path, counts.size());
        return (long) counts.number(0);
    }

    private Input file(String path) {
        Input file = files.get(path);
        if (file == null) {
            throw new InputException("this OGB folder has no " + path + ".gz");
        }
        return file;
    }
}

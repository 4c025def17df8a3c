package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.FeatureChange;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.io.Csv;
import dev.gnaw.io.Input;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.format.FileFormat;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Ids;
import dev.gnaw.io.table.Notation;
import dev.gnaw.io.table.Table;
import dev.gnaw.math.SparseVector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An attack's edits as CSV under the user's ids, in the order in which they were made. Each row is {@code add_edge},
 * {@code remove_edge}, {@code add_node} or {@code set_features}. Features are pairs such as {@code 17:1.0}, counted
 * from 0. The source of an edge is an end that the attacker owns.
 */
public final class EditsFile {
    private static final List<String> HEADER = List.of("edit", "source", "target", "features");

    private EditsFile() {}

    /** Writes the file whole or not at all. Fakes are called fake-1, fake-2 and so on. */
    public static void write(Path file, Dataset clean, Perturbation edits) {
        int originals = clean.graph().nodeCount();
        String prefix = unusedPrefix(clean.nodeIds());
        IntFunction<String> id = node -> node < originals ? clean.nodeIds().get(node) : prefix + (node - originals + 1);
        Csv.write(file, csv -> {
            csv.row(HEADER);
            int node = originals;
            for (Fake fake : edits.fakes()) {
                csv.row("add_node", id.apply(node), "", pairs(fake.features()));
                for (int neighbour : fake.neighbours()) {
                    csv.row("add_edge", id.apply(node), id.apply(neighbour), "");
                }
                node++;
            }
            for (Flip flip : edits.flips()) {
                csv.row(
                        joins(clean.graph(), flip) ? "remove_edge" : "add_edge",
                        id.apply(flip.source()),
                        id.apply(flip.target()),
                        "");
            }
            for (FeatureChange change : edits.changes()) {
                csv.row("set_features", id.apply(change.node()), "", pairs(change.values()));
            }
        });
    }

    private static String pairs(SparseVector features) {
        return IntStream.range(0, features.size())
                .mapToObj(at -> features.index(at) + ":" + features.value(at))
                .collect(Collectors.joining(" "));
    }

    private static String unusedPrefix(List<String> ids) {
        return Stream.iterate("fake-", prefix -> "new-" + prefix)
                .filter(prefix -> ids.stream().noneMatch(id -> id.startsWith(prefix)))
                .findFirst()
                .orElseThrow();
    }

    private static boolean joins(Graph graph, Flip pair) {
        return pair.v() < graph.nodeCount() && graph.adjacency().hasEdge(pair.u(), pair.v());
    }

    static boolean isOne(Input file) {
        if (FileFormat.of(file) != FileFormat.TABLE) {
            return false;
        }
        // Without new nodes, the column of features is not needed.
        List<String> names =
                Table.of(file).names().stream().map(ColumnRole::key).toList();
        InputException.require(
                !names.contains("edit") || names.equals(HEADER) || names.equals(HEADER.subList(0, 3)),
                "a file of edits needs the columns edit,source,target in this order, and features for new nodes");
        return names.contains("edit");
    }

    /** The graph after the file's edits. */
    static Graph apply(Input file, Dataset clean) {
        Graph graph = clean.graph();
        Ids ids = Ids.of(clean.nodeIds());
        List<SparseVector> fakes = new ArrayList<>();
        Set<Flip> flips = new LinkedHashSet<>();
        Map<Integer, SparseVector> changed = new HashMap<>();
        Table.of(file).forEach(new Notes(), row -> {
            if (row.get(0).equals("add_node")) {
                InputException.require(
                        ids.position(row.get(1)) < 0, "there already is a node %s", Notes.quote(row.get(1)));
                ids.intern(row.get(1));
                fakes.add(features(row.get(3), SparseVector.EMPTY, graph.featureCount()));
                return;
            }
            if (row.get(0).equals("set_features")) {
                int node = ids.position(row.get(1));
                InputException.require(
                        node >= 0 && node < graph.nodeCount(),
                        "%s is not a node of the graph",
                        Notes.quote(row.get(1)));
                changed.put(
                        node,
                        features(
                                row.get(3),
                                changed.getOrDefault(node, graph.features().row(node)),
                                graph.featureCount()));
                return;
            }
            InputException.require(
                    List.of("add_edge", "remove_edge").contains(row.get(0)),
                    "%s is no edit; write add_edge, remove_edge, add_node or set_features",
                    Notes.quote(row.get(0)));
            Flip flip = new Flip(ids.position(row.get(1)), ids.position(row.get(2)));
            InputException.require(
                    flip.u() >= 0
                            && row.get(0).equals(joins(graph, flip) ? "remove_edge" : "add_edge")
                            && flips.add(flip),
                    "this edit does not fit the clean graph");
        });
        return graph.withRows(changed).edited(List.copyOf(flips), fakes);
    }

    /** The row with these pairs set. */
    private static SparseVector features(String pairs, SparseVector row, int count) {
        float[] values = row.toArray(count);
        pairs.lines().flatMap(line -> Arrays.stream(line.split(" +", -1))).forEach(pair -> {
            int colon = pair.indexOf(':');
            int index = new Ids(0, count).position(pair.substring(0, Math.max(0, colon)));
            float value = (float) Notation.POINT.parse(pair.substring(colon + 1));
            InputException.require(
                    index >= 0 && Float.isFinite(value),
                    "%s is not one of the %d features with its value",
                    Notes.quote(pair),
                    count);
            values[index] = value;
        });
        return SparseVector.of(values);
    }
}

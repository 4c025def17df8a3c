package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.feature.ReplayedFeatures;
import dev.gnaw.io.graph.format.FileFormat;
import dev.gnaw.io.graph.format.GraphFiles;
import dev.gnaw.io.graph.format.ReadOptions;
import dev.gnaw.io.graph.join.IdSpaces;
import dev.gnaw.io.graph.join.NodeOrder;
import dev.gnaw.io.graph.raw.FeatureMatrix;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a graph that was attacked elsewhere, and lines it up with the clean one. */
public final class Replay {
    private Replay() {}

    /**
     * Reads a file of edits, or a whole attacked graph. A matrix or an array must have the clean nodes first and in
     * order; any other format goes by the user's ids. Further nodes are fakes.
     *
     * @return the attacked graph, with the clean classes, and with the clean features where the file has none
     * @throws InputException if the file is damaged, or is no attack on this graph
     */
    public static Graph read(Dataset clean, Path file) {
        Input input = Input.of(file);
        return FileException.naming(
                input.name(), () -> EditsFile.isOne(input) ? EditsFile.apply(input, clean) : whole(input, clean));
    }

    private static Graph whole(Input input, Dataset clean) {
        Graph graph = clean.graph();
        int originals = graph.nodeCount();
        RawGraph raw = inCleanOrder(input, clean);
        int nodes = raw.ids().size();
        InputException.require(
                nodes >= originals,
                "it has %d nodes, and the clean graph %d; was it cut as by --largest-component?",
                nodes,
                originals);
        Adjacency edges = raw.edges().simplify(nodes, raw.notes()).adjacency();
        int kept = graph.adjacency().filter(edges::hasEdge).edgeCount();
        InputException.require(
                2L * kept >= graph.edgeCount(),
                "as a whole graph it keeps only %d of the clean graph's %d edges, so it is another graph, or its nodes are in"
                        + " another order; if it lists the changed pairs, give it the columns edit,source,target, with rows such as"
                        + " add_edge,3,7 and remove_edge,3,5",
                kept,
                graph.edgeCount());
        raw.tables()
                .replaceAll((role, table) ->
                        role == FileRole.NODES ? table : NodeOrder.align(table, raw.ids(), raw.notes()));
        raw.table(FileRole.LABELS)
                .ifPresent(labels -> checkLabels(labels.columns().get(0), graph));
        FeatureMatrix features =
                raw.table(FileRole.FEATURES).map(NodeTable::features).orElse(null);
        if (features != null && graph.hasFeatures()) {
            return withFeatures(graph, edges, ReplayedFeatures.inCleanUnits(features.matrix(), clean));
        }
        if (nodes > originals && graph.hasFeatures()) {
            throw new InputException("it has " + Notes.count(nodes - originals, "new node") + ", such as "
                    + Notes.quote(raw.ids().get(originals))
                    + ", but no features for them; give an npz with features for every node");
        }
        return graph.extended(edges, Collections.nCopies(nodes - originals, SparseVector.EMPTY));
    }

    private static RawGraph inCleanOrder(Input input, Dataset clean) {
        boolean byPosition = FileFormat.of(input).isPositional();
        String prefix = secondEndPrefix(clean);
        RawGraph raw = new RawGraph(new Notes());
        GraphFiles.readEdges(input, ReadOptions.DEFAULT, raw);
        if (!byPosition && !prefix.isEmpty() && raw.targetIds().stream().noneMatch(id -> id.startsWith(prefix))) {
            // The file is saved like the clean one, with two sets of ids.
            raw = new RawGraph(new Notes());
            GraphFiles.readEdges(input, new ReadOptions(StandardCharsets.UTF_8, List.of(), true), raw);
        }
        if (raw.hasTwoIdSpaces()) {
            if (ColumnRole.subject(raw.endNames().get(1))
                    .equals(clean.kinds().names().get(0))) {
                raw.swapEnds();
            }
            raw.mergeIdSpaces(prefix);
        }
        if (!byPosition || !raw.isClosed()) {
            List<String> first = byPosition ? Dataset.numbers(clean.graph().nodeCount()) : clean.nodeIds();
            raw.reorder(Stream.concat(first.stream(), List.copyOf(raw.ids()).stream())
                    .mapToInt(raw.ids()::intern)
                    .distinct()
                    .toArray());
        }
        return raw;
    }

    /** What {@link IdSpaces#merge} put in front of the second end's ids, if anything. */
    private static String secondEndPrefix(Dataset clean) {
        String prefix = clean.kinds().names().get(clean.kinds().count() - 1) + ":";
        return clean.kinds().count() == 2
                        && clean.nodeIds().get(clean.nodeIds().size() - 1).startsWith(prefix)
                ? prefix
                : "";
    }

    private static void checkLabels(Column labels, Graph clean) {
        InputException.require(
                Categories.of(
                                labels.select(Selection.range(clean.nodeCount())),
                                Limits.CLASSES,
                                label -> Column.isUnknown(label) || label.equals("-1"))
                        .filter(classes -> classes.determines(clean.labels()))
                        .isPresent(),
                "its labels differ from the clean graph's; Gnaw replays changes to edges and features only");
    }

    private static Graph withFeatures(Graph clean, Adjacency edges, Matrix features) {
        int originals = clean.nodeCount();
        // This refuses features that are not finite, the fakes' too.
        Graph.of(edges).withFeatures(features);
        boolean changed = IntStream.range(0, originals)
                .anyMatch(node -> !features.row(node).equals(clean.features().row(node)));
        Graph base =
                changed ? clean.withFeatures(features.select(Selection.range(originals)), clean.categories()) : clean;
        return base.extended(
                edges,
                IntStream.range(originals, features.rows())
                        .mapToObj(features::row)
                        .toList());
    }
}

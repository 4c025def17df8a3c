package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a graph that was attacked elsewhere, and lines it up with the clean one. */
public final class Replay {
    /** No attack leaves fewer of the clean edges than this, and another numbering of the nodes leaves almost none. */
    private static final double FEWEST_KEPT = 0.2;

    private Replay() {}

    /**
     * The attacked graph. A matrix or an array must have the clean nodes first and in order; any other format goes by
     * the user's ids. Further nodes are fakes. The classes are always the clean ones, and so are the features where
     * the file has none.
     */
    public static Graph read(Dataset clean, Path file) {
        Input input = Input.of(file);
        return FileException.naming(
                input.name(), () -> EditsFile.isOne(input) ? EditsFile.apply(input, clean) : whole(input, clean));
    }

    private static Graph whole(Input input, Dataset clean) {
        Graph graph = clean.graph();
        int originals = graph.nodeCount();
        Draft draft = new Draft(new Notes());
        Bundle.readGraph(input, draft);
        boolean byPosition = List.of("npz", "npy", "mtx").contains(input.extension());
        if (!byPosition || !draft.closed) {
            List<String> first = byPosition ? Dataset.numbers(originals) : clean.nodeIds();
            draft.reorder(Stream.concat(first.stream(), List.copyOf(draft.ids).stream())
                    .mapToInt(draft.ids::intern)
                    .distinct()
                    .toArray());
        }
        int nodes = draft.ids.size();
        InputException.require(
                nodes >= originals,
                "it has %d nodes, and the clean graph %d; was it cut as by --largest-component?",
                nodes,
                originals);
        Adjacency edges = draft.adjacency();
        int kept = graph.adjacency().filter(edges::hasEdge).edgeCount();
        InputException.require(
                kept >= FEWEST_KEPT * graph.edgeCount(),
                "it has only %d of the clean graph's %d edges, so it is another graph, or its nodes are in another order",
                kept,
                graph.edgeCount());
        if (draft.labels != null) {
            checkLabels(
                    NodeOrder.align(draft.labels, draft.ids, draft.notes)
                            .columns()
                            .get(0),
                    graph);
        }
        Sheet.Features features = draft.features == null
                ? null
                : NodeOrder.align(draft.features, draft.ids, draft.notes).features();
        if (features != null && graph.hasFeatures()) {
            return withFeatures(graph, edges, features.matrix());
        }
        if (nodes > originals && graph.hasFeatures()) {
            throw new InputException("it has " + Notes.count(nodes - originals, "new node") + ", such as "
                    + Notes.quote(draft.ids.get(originals))
                    + ", but no features for them; give an npz with features for every node");
        }
        return graph.extended(edges, Collections.nCopies(nodes - originals, SparseVector.EMPTY));
    }

    private static void checkLabels(Column labels, Graph clean) {
        InputException.require(
                Categories.of(labels.select(Selection.range(clean.nodeCount())), Limits.CLASSES)
                        .filter(classes -> classes.determines(clean.labels())
                                || classes.withoutFirst().determines(clean.labels()))
                        .isPresent(),
                "its labels differ from the clean graph's; Gnaw replays changes to edges and features only");
    }

    private static Graph withFeatures(Graph clean, Adjacency edges, Matrix features) {
        int originals = clean.nodeCount();
        InputException.require(
                features.columns() == clean.featureCount(),
                "it has %d features, and the clean graph %d",
                features.columns(),
                clean.featureCount());
        // This refuses features that are not finite, the fakes' too.
        Graph.of(edges).withFeatures(features);
        long changed = IntStream.range(0, originals)
                .filter(node -> !features.row(node).equals(clean.features().row(node)))
                .count();
        InputException.require(
                2 * changed <= originals,
                "the features of %d of the %d clean nodes differ, so one of the two graphs was rescaled or normalised;"
                        + " replay it against a clean graph with the same scaling",
                changed,
                originals);
        Graph base = changed == 0
                ? clean
                : clean.withFeatures(features.select(Selection.range(originals)), clean.categories());
        return base.extended(
                edges,
                IntStream.range(originals, features.rows())
                        .mapToObj(features::row)
                        .toList());
    }
}

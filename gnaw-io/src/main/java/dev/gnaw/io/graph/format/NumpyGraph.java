package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.FeatureMatrix;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.graph.raw.RawSplit;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.io.numpy.SparseArrays;
import dev.gnaw.io.table.Ids;
import dev.gnaw.math.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;

/** Reads graphs, features and labels from NumPy's files, under the names that the field's libraries give them. */
public final class NumpyGraph {
    /** Of the arrays that Gnaw adds to the files that it writes. */
    public static final int VERSION = 1;

    private static final String[] EDGES = {"edge_index", "edges", "edge_list", "adj", "adj_matrix", "adjacency", "A"};
    private static final String[] WEIGHTS = {"edge_weight", "edge_weights"};
    private static final String[] FEATURES = {
        "x", "X", "features", "node_features", "node_feat", "feat", "feats", "feature", "attr_matrix", "node_attr"
    };
    private static final String[] LABELS = {"y", "Y", "labels", "label", "node_labels", "node_label", "target"};

    private static final int FEW_NODES = 1000;

    private NumpyGraph() {}

    static void read(NpyArray edges, RawGraph graph) {
        edges(edges, Optional.empty(), graph);
    }

    static void read(Npz npz, RawGraph graph) {
        InputException.require(
                number(npz, "gnaw_version", VERSION) <= VERSION,
                "a later release of Gnaw wrote this file; please upgrade");
        Optional<String> sparse = sparsePrefix(npz, "adj_", "adj_matrix.", "");
        Optional<NpyArray> dense =
                sparse.isPresent() ? Optional.empty() : only(npz).or(() -> npz.find(EDGES));
        InputException.require(
                sparse.isPresent() || dense.isPresent(),
                "there are no edges among the arrays %s; save them as edge_index, or as adj_data, adj_indices, adj_indptr and adj_shape",
                Notes.list(npz.names()));
        InputException.require(
                dense.filter(NpyArray::isPickled).isEmpty(),
                "the graph is stored as pickled Python objects, which are never loaded since they can run code; load it in Python"
                        + " and save it again with numpy.savez(file, edge_index=numpy.array(adj.nonzero()), x=features, y=labels),"
                        + " all as plain arrays");
        namedFeatures(npz).ifPresent(features -> graph.tables().put(FileRole.FEATURES, features));
        npz.find(LABELS).ifPresent(labels -> graph.tables().put(FileRole.LABELS, labels(labels, npz)));
        if (sparse.isPresent()) {
            SparseArrays matrix = new SparseArrays(npz, sparse.get());
            graph.closeSquare(0, matrix.rows(), matrix.columns());
            matrix.forEach(graph::addEdge);
        } else {
            npz.find("num_nodes")
                    .map(count -> (long) count.scalar())
                    .or(() -> graph.tables().values().stream().findFirst().map(table -> (long) table.rows()))
                    .ifPresent(count -> graph.close(0, count));
            edges(dense.orElseThrow(), npz.find(WEIGHTS), graph);
        }
        nodeNames(npz, graph);
        graph.setSplits(ids -> SplitLists.inArrays(npz, ids.size()));
        noteUnread(
                npz,
                name -> name.equals("idx_target") || RawSplit.PARTS.stream().anyMatch(part -> part.names(name)),
                graph.notes());
    }

    /** Features from a file of their own. */
    static NodeTable features(Npz npz, Notes notes) {
        NodeTable features = namedFeatures(npz)
                .or(() -> sparsePrefix(npz, "").map(prefix -> NodeTable.of(npz.name(), sparseFeatures(npz, prefix))))
                .orElseGet(() -> NodeTable.of(
                        npz.name(), only(npz).orElseGet(() -> npz.get("x")).matrix()));
        noteUnread(npz, name -> false, notes);
        return features;
    }

    /** Labels from a file of their own. */
    static NodeTable labels(Npz npz, Notes notes) {
        NodeTable labels = labels(npz.find(LABELS).or(() -> only(npz)).orElseGet(() -> npz.get("y")), npz);
        noteUnread(npz, name -> false, notes);
        return labels;
    }

    /** A class for each node, or a one-hot row. */
    static NodeTable labels(NpyArray array) {
        int[] shape = array.shape();
        if (shape.length == 0 || shape.length > 2) {
            throw new FileException(array.name(), "labels need one row a node, not the shape " + array.describeShape());
        }
        if (array.size() != shape[0]) {
            return LabelArrays.of(array.name(), array.matrix());
        }
        if (array.isFloating()) {
            double[] values = array.doubles();
            return LabelArrays.of(array.name(), shape[0], node -> Double.toString(values[node]));
        }
        return LabelArrays.of(array.name(), shape[0], array.strings()::get);
    }

    private static NodeTable labels(NpyArray array, Npz npz) {
        NodeTable labels = labels(array);
        return names(npz, "class_names")
                .or(() -> npz.find("gnaw_classes")
                        .map(count -> Dataset.numbers(Limits.check((long) count.scalar(), Limits.CLASSES, "classes"))))
                .map(labels::withClassNames)
                .orElse(labels);
    }

    private static Optional<NodeTable> namedFeatures(Npz npz) {
        return sparsePrefix(npz, "attr_", "attr_matrix.")
                .map(prefix -> sparseFeatures(npz, prefix))
                .or(() -> npz.find(FEATURES).map(NpyArray::matrix))
                .map(matrix -> NodeTable.of(
                        npz.name(),
                        new FeatureMatrix(
                                matrix,
                                categories(npz, matrix.columns()),
                                npz.has("gnaw_version")
                                        ? FeatureMatrix.Content.PREPARED
                                        : FeatureMatrix.Content.of(matrix))));
    }

    /** Dense if it was written from a dense matrix or, in other people's files, if most of it is filled. */
    private static Matrix sparseFeatures(Npz npz, String prefix) {
        SparseArrays arrays = new SparseArrays(npz, prefix);
        Limits.check(arrays.columns(), Limits.FEATURES, "features");
        boolean filled = 2L * arrays.storedCount() > (long) arrays.rows() * arrays.columns();
        return arrays.toMatrix(number(npz, "gnaw_dense", filled ? 1 : 0) == 1);
    }

    private static List<Graph.OneHot> categories(Npz npz, int columns) {
        int[] bounds = npz.find("gnaw_one_hot").map(NpyArray::ints).orElse(new int[0]);
        InputException.require(
                IntStream.range(0, bounds.length)
                        .allMatch(i -> bounds[i] >= (i == 0 ? 0 : bounds[i - 1]) && bounds[i] <= columns),
                "gnaw_one_hot does not match the features");
        return IntStream.range(0, bounds.length / 2)
                .mapToObj(i -> new Graph.OneHot(bounds[2 * i], bounds[2 * i + 1]))
                .toList();
    }

    /** Pairs as 2 x E or E x 2, or a square matrix. */
    private static void edges(NpyArray array, Optional<NpyArray> weights, RawGraph graph) {
        int[] shape = array.shape();
        InputException.require(
                shape.length == 2 && (shape[0] == 2 || shape[1] == 2 || shape[0] == shape[1]),
                "edges must have the shape (2, E) or (E, 2), or be a square matrix, not %s",
                array.describeShape());
        if (shape[0] != 2 && shape[1] != 2) {
            adjacencyMatrix(array, graph);
            return;
        }
        int[] ends = array.ints();
        int highest = Arrays.stream(ends).max().orElse(-1);
        if (!graph.isClosed() && highest > 2L * ends.length + FEW_NODES) {
            // Numbers this far apart are ids, not positions.
            Arrays.setAll(ends, at -> graph.ids().intern(Integer.toString(ends[at])));
        } else if (!graph.isClosed()) {
            // Features or labels may add isolated nodes after the highest one.
            graph.setIds(new Ids(0, Limits.check(highest + 1L, Limits.NODES, "nodes")));
        }
        int count = ends.length / 2;
        float[] weight = weights.map(NpyArray::floats).orElse(null);
        InputException.require(
                weight == null || weight.length == count, "the weights are not one for each of the %d edges", count);
        boolean inRows = shape[1] == 2 && (shape[0] != 2 || !array.name().contains("edge_index"));
        for (int edge = 0; edge < count; edge++) {
            graph.addEdge(
                    ends[inRows ? 2 * edge : edge],
                    ends[inRows ? 2 * edge + 1 : count + edge],
                    weight == null ? 1 : weight[edge]);
        }
    }

    /** Reading a matrix by columns only mirrors it, so the stored order will do. */
    private static void adjacencyMatrix(NpyArray array, RawGraph graph) {
        int nodes = array.shape()[0];
        graph.close(0, nodes);
        array.stream(cursor -> {
            for (int at = 0; at < array.size(); at++) {
                double weight = cursor.nextDouble();
                if (weight != 0) {
                    graph.addEdge(at / nodes, at % nodes, weight);
                }
            }
            return graph;
        });
    }

    private static void nodeNames(Npz npz, RawGraph graph) {
        names(npz, "node_names", "node_ids").ifPresent(listed -> {
            Ids names = Ids.of(listed);
            if (names.size() == graph.ids().size() && names.size() == listed.size()) {
                graph.setIds(names);
                graph.close();
            } else {
                graph.notes().add("The nodes go by their numbers, since their names are not one for each.");
            }
        });
    }

    private static Optional<List<String>> names(Npz npz, String... candidates) {
        return npz.find(candidates)
                .filter(array -> array.isPlain() && !array.isFloating())
                .map(NpyArray::strings);
    }

    private static void noteUnread(Npz npz, Predicate<String> isReadLater, Notes notes) {
        List<String> unread = new ArrayList<>(npz.unopened());
        List<String> pickled =
                npz.names().stream().filter(name -> npz.get(name).isPickled()).toList();
        unread.removeIf(name ->
                isReadLater.test(name) || pickled.contains(name) || name.startsWith("gnaw_") || name.startsWith("_"));
        notes.addFor(pickled, "Skipped the pickled %s, since pickles can run code.");
        if (!unread.isEmpty()) {
            notes.add("Did not read %s in %s.", Notes.list(unread), FilenameUtils.getName(npz.name()));
        }
    }

    private static Optional<String> sparsePrefix(Npz npz, String... prefixes) {
        return Arrays.stream(prefixes)
                .filter(prefix -> SparseArrays.isIn(npz, prefix))
                .findFirst();
    }

    private static Optional<NpyArray> only(Npz npz) {
        return npz.names().size() == 1 ? npz.find(npz.names().get(0)) : Optional.empty();
    }

    private static int number(Npz npz, String name, int otherwise) {
        return npz.find(name).map(array -> (int) array.scalar()).orElse(otherwise);
    }
}

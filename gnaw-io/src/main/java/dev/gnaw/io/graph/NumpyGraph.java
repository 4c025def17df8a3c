package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.io.numpy.SparseArrays;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Ids;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads graphs, features and labels from NumPy's files, under the names that the field's libraries give them. */
final class NumpyGraph {
    private static final String[] EDGES = {"edge_index", "edges", "edge_list", "adj", "adj_matrix", "adjacency", "A"};
    private static final String[] FEATURES = {
        "x", "X", "features", "node_features", "node_feat", "feat", "feats", "feature", "attr_matrix", "node_attr"
    };
    private static final String[] LABELS = {"y", "Y", "labels", "label", "node_labels", "node_label", "target"};

    private static final int FEW_NODES = 1000;

    private NumpyGraph() {}

    static void read(Input input, Draft draft) {
        if (input.extension().equals("npy")) {
            edges(NpyArray.read(input), draft);
            return;
        }
        Npz npz = Npz.read(input);
        GraphFile.checkVersion(npz);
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
        draft.features = namedFeatures(npz).orElse(null);
        draft.labels = npz.find(LABELS).map(NumpyGraph::labels).orElse(null);
        if (sparse.isPresent()) {
            SparseArrays matrix = new SparseArrays(npz, sparse.get());
            InputException.require(
                    matrix.rows() == matrix.columns(),
                    "an adjacency matrix must be square, not %d x %d",
                    matrix.rows(),
                    matrix.columns());
            draft.close(0, matrix.rows());
            matrix.forEach(draft::addEdge);
        } else {
            Sheet perNode = draft.features != null ? draft.features : draft.labels;
            npz.find("num_nodes")
                    .map(count -> (long) count.scalar())
                    .or(() -> Optional.ofNullable(perNode).map(sheet -> (long) sheet.rows()))
                    .ifPresent(count -> draft.close(0, count));
            edges(dense.orElseThrow(), draft);
        }
        names(npz, draft);
        draft.splits = ids -> Splits.inArrays(npz, ids.size());
    }

    /** Features from a file of their own. */
    static Sheet features(Input input) {
        if (input.extension().equals("npy")) {
            return Sheet.of(input.name(), NpyArray.read(input).matrix());
        }
        Npz npz = Npz.read(input);
        return namedFeatures(npz)
                .or(() -> sparsePrefix(npz, "").map(prefix -> Sheet.of(npz.name(), GraphFile.features(npz, prefix))))
                .orElseGet(() -> Sheet.of(
                        npz.name(), only(npz).orElseGet(() -> npz.get("x")).matrix()));
    }

    /** Labels from a file of their own. */
    static Sheet labels(Input input) {
        if (input.extension().equals("npy")) {
            return labels(NpyArray.read(input));
        }
        Npz npz = Npz.read(input);
        return labels(npz.find(LABELS).or(() -> only(npz)).orElseGet(() -> npz.get("y")));
    }

    private static Optional<Sheet> namedFeatures(Npz npz) {
        return sparsePrefix(npz, "attr_", "attr_matrix.")
                .map(prefix -> GraphFile.features(npz, prefix))
                .or(() -> npz.find(FEATURES).map(NpyArray::matrix))
                .map(matrix -> Sheet.of(
                        npz.name(),
                        new Sheet.Features(
                                matrix,
                                GraphFile.categories(npz, matrix.columns()),
                                npz.has("gnaw_version") ? Sheet.Content.PREPARED : Sheet.Content.of(matrix))));
    }

    private static Optional<String> sparsePrefix(Npz npz, String... prefixes) {
        return Arrays.stream(prefixes)
                .filter(prefix -> SparseArrays.isIn(npz, prefix))
                .findFirst();
    }

    private static Optional<NpyArray> only(Npz npz) {
        return npz.names().size() == 1 ? npz.find(npz.names().get(0)) : Optional.empty();
    }

    /** Pairs as 2 x E or E x 2, or a square matrix. */
    private static void edges(NpyArray array, Draft draft) {
        int[] shape = array.shape();
        InputException.require(
                shape.length == 2 && (shape[0] == 2 || shape[1] == 2 || shape[0] == shape[1]),
                "edges must have the shape (2, E) or (E, 2), or be a square matrix, not %s",
                array.describeShape());
        if (shape[0] != 2 && shape[1] != 2) {
            draft.close(0, shape[0]);
            // Reading a matrix by columns only mirrors it, so the stored order will do.
            array.stream(cursor -> {
                for (int at = 0; at < array.size(); at++) {
                    double weight = cursor.nextDouble();
                    if (weight != 0) {
                        draft.addEdge(at / shape[0], at % shape[0], weight);
                    }
                }
                return draft;
            });
            return;
        }
        int[] ends = array.ints();
        int highest = Arrays.stream(ends).max().orElse(-1);
        if (!draft.closed && highest > 2L * ends.length + FEW_NODES) {
            // Numbers this far apart are ids, not positions.
            Arrays.setAll(ends, at -> draft.ids.intern(Integer.toString(ends[at])));
        } else if (!draft.closed) {
            // Features or labels may add isolated nodes after the highest one.
            draft.ids = new Ids(0, Limits.check(highest + 1L, Limits.NODES, "nodes"));
        }
        int count = ends.length / 2;
        boolean inRows = shape[1] == 2 && (shape[0] != 2 || !array.name().contains("edge_index"));
        for (int edge = 0; edge < count; edge++) {
            draft.addEdge(ends[inRows ? 2 * edge : edge], ends[inRows ? 2 * edge + 1 : count + edge]);
        }
    }

    /** A class for each node, or a one-hot row. */
    private static Sheet labels(NpyArray array) {
        int[] shape = array.shape();
        if (shape.length == 0 || shape.length > 2) {
            throw new FileException(array.name(), "labels need one row a node, not the shape " + array.describeShape());
        }
        IntFunction<String> cells;
        if (array.size() != shape[0]) {
            DenseMatrix rows = array.matrix();
            cells = node -> hot(rows.row(node), node, array);
        } else if (array.isFloating()) {
            double[] values = array.doubles();
            cells = node -> Double.toString(values[node]);
        } else {
            cells = array.strings()::get;
        }
        return Sheet.of(
                array.name(), List.of(Column.of("label", shape[0], cells, row -> array.name() + ", row " + row)));
    }

    private static String hot(SparseVector row, int node, NpyArray array) {
        if (row.size() > 1 || (row.size() == 1 && row.value(0) != 1)) {
            throw new FileException(
                    array.name(), "row " + node + " is not one-hot; Gnaw needs one class for each node");
        }
        return row.size() == 0 ? "" : Integer.toString(row.index(0));
    }

    private static void names(Npz npz, Draft draft) {
        draft.notes.addFor(
                npz.names().stream().filter(name -> npz.get(name).isPickled()).toList(),
                "Skipped the pickled %s, since pickles can run code.");
        draft.notes.addFor(
                Stream.of("edge_weight", "edge_attr").filter(npz::has).toList(),
                "Dropped %s: edges carry no weight or attribute.");
        Predicate<NpyArray> readable = array -> !array.isPickled() && !array.isFloating();
        npz.find("node_names", "node_ids").filter(readable).ifPresent(array -> {
            Ids names = Ids.of(array.strings());
            if (names.size() == draft.ids.size() && names.size() == array.size()) {
                draft.ids = names;
                draft.closed = true;
            } else {
                draft.notes.add("The nodes go by their numbers, since their names are not one for each.");
            }
        });
        draft.classNames = npz.find("class_names")
                .filter(readable)
                .map(NpyArray::strings)
                .or(() -> npz.find("gnaw_classes")
                        .map(count -> Dataset.numbers(Limits.check((long) count.scalar(), Limits.CLASSES, "classes"))))
                .or(() -> npz.find(LABELS).flatMap(NumpyGraph::classNumbers))
                .orElse(List.of());
    }

    /** Labels that count from 0 are positions in a model's output, as in PyG, even where some class has no node. */
    private static Optional<List<String>> classNumbers(NpyArray labels) {
        if (labels.isText() || labels.isFloating() || labels.rank() != 1) {
            return Optional.empty();
        }
        int[] used = Arrays.stream(labels.ints())
                .filter(label -> label >= 0)
                .distinct()
                .sorted()
                .toArray();
        return used.length > 0 && used[0] == 0 && used[used.length - 1] < 2 * used.length
                ? Optional.of(Dataset.numbers(used[used.length - 1] + 1))
                : Optional.empty();
    }
}

package dev.gnaw.io.served;

import dev.gnaw.InputException;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.EdgeCleanup;
import dev.gnaw.graph.Feature;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.NodeKinds;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.feature.LabelLeaks;
import dev.gnaw.io.graph.raw.FeatureMatrix;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The host's graph as attacks see it: simple and undirected, with the features as they are. Directions, repeats and
 * weights stay with the host, which applies each query's edits to its own copy.
 *
 * @param directed whether a new pair runs only from its source to its target
 */
public record ServedGraph(Dataset data, boolean directed) {
    /**
     * Reads the graph of a {@code start} message.
     *
     * @param unlabelled labels that mean "not known", as negative ones and NaN always do
     * @throws InputException that names the array at fault
     */
    public static ServedGraph of(Message start, List<String> unlabelled) {
        Notes notes = new Notes();
        int[] labels = labels(start.array("y"), unlabelled);
        List<String> classes = classes(start.texts("class_names"), labels);
        Graph bare = Graph.of(edges(start.array("edge_index"), labels.length)).withLabels(labels, classes.size());
        Graph graph = start.find("x")
                .flatMap(x -> features(x, labels.length, notes))
                .map(bare::withFeatures)
                .orElse(bare);
        List<Feature> features = names(start.texts("feature_names"), graph);
        LabelLeaks.warn(graph, features, classes, notes);
        boolean directed = start.flag("directed");
        if (directed) {
            notes.add("The edges are directed, so a new one runs only from its source to its target.");
        }
        Dataset data = new Dataset(
                start.text("name").orElse("data"),
                graph,
                Dataset.numbers(labels.length),
                classes,
                Masks.split(start, graph, notes).stream().toList(),
                List.of(),
                "",
                kinds(start.texts("kinds"), labels.length),
                features,
                EdgeCleanup.NONE);
        return new ServedGraph(data.withNotes(notes.toList()), directed);
    }

    private static int[] labels(NumberArray y, List<String> unlabelled) {
        InputException.require(
                y.rows() > 0 && y.is(y.rows(), 1),
                "y has the shape %s, but must hold one class for each node",
                y.describeShape());
        return IntStream.range(0, y.rows())
                .map(node -> {
                    double label = y.get(node, 0);
                    if (Double.isNaN(label) || label < 0 || unlabelled.contains(Long.toString((long) label))) {
                        return Graph.UNLABELLED;
                    }
                    InputException.require(
                            label == Math.rint(label) && label < Limits.CLASSES,
                            "y is %s at node %d, but must be a class, counted from 0",
                            label,
                            node);
                    return (int) label;
                })
                .toArray();
    }

    private static List<String> classes(List<String> names, int[] labels) {
        InputException.require(names.stream().distinct().count() == names.size(), "class_names has a name twice");
        return names.isEmpty() ? Dataset.numbers(Arrays.stream(labels).max().orElseThrow() + 1) : names;
    }

    private static Adjacency edges(NumberArray ends, int nodes) {
        InputException.require(
                ends.shape().size() == 2 && ends.rows() == 2 && !ends.isFloating(),
                "edge_index must be whole numbers in the shape (2, edges), not %s",
                ends.describeShape());
        int[] sources = ends.intRow(0);
        int[] targets = ends.intRow(1);
        InputException.require(
                IntStream.concat(Arrays.stream(sources), Arrays.stream(targets))
                        .allMatch(end -> end >= 0 && end < nodes),
                "edge_index names a node outside 0 to %d",
                nodes - 1);
        return Adjacency.of(nodes, sources, targets, sources.length);
    }

    /** Sparse if most of them are 0, since Gnaw's own models then read them faster. */
    private static Optional<Matrix> features(NumberArray x, int nodes, Notes notes) {
        InputException.require(
                x.is(nodes, x.columns()),
                "x has the shape %s, but must have a row for each of the %d labels in y",
                x.describeShape(),
                nodes);
        DenseMatrix dense = x.matrix();
        long filled = IntStream.range(0, nodes)
                .mapToObj(dense::row)
                .mapToLong(SparseVector::size)
                .sum();
        Matrix matrix =
                2 * filled > (long) nodes * x.columns() ? dense : SparseMatrix.ofRows(nodes, x.columns(), dense::row);
        if (new FeatureMatrix(matrix, List.of(), FeatureMatrix.Content.PREPARED).isIdentity()) {
            notes.add("x is the identity matrix, which says nothing about a node, so the graph has no features.");
            return Optional.empty();
        }
        return Optional.of(matrix);
    }

    private static List<Feature> names(List<String> names, Graph graph) {
        InputException.require(
                names.isEmpty() || names.size() == graph.featureCount(),
                "feature_names has %d names for %d features",
                names.size(),
                graph.featureCount());
        return Dataset.computed(
                graph.featureCount(),
                at -> names.isEmpty() ? Feature.unnamed(at) : new Feature(names.get(at), at + 1, "", 0, 1));
    }

    private static NodeKinds kinds(List<String> kinds, int nodes) {
        if (kinds.isEmpty()) {
            return NodeKinds.single(nodes);
        }
        InputException.require(kinds.size() == nodes, "there are %d kinds for %d nodes", kinds.size(), nodes);
        String[] names = kinds.stream().distinct().sorted().toArray(String[]::new);
        return new NodeKinds(
                List.of(names),
                kinds.stream()
                        .mapToInt(kind -> Arrays.binarySearch(names, kind))
                        .toArray());
    }
}

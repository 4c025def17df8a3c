package dev.gnaw.graph;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** Small graphs of each kind that an attack has to cope with. */
public enum Terrain {
    BINARY,
    CONTINUOUS,
    SIGNED,
    COUNTS,
    /** A category that every node has, one that some lack, a column that is never 0, and some words. */
    TABULAR,
    ISOLATED_NODES,
    DENSE,
    TWO_CLASSES,
    NO_FEATURES;

    public static final int NODES = 80;
    private static final int FEATURES = 24;

    public Graph generate(long seed) {
        int classes = this == TWO_CLASSES ? 2 : 3;
        Graph graph =
                new SocialGraph(NODES, this == DENSE ? 1600 : 200, FEATURES, classes, this == SIGNED).generate(seed);
        SplittableRandom random = new SplittableRandom(seed);
        return switch (this) {
            case CONTINUOUS -> revalued(graph, () -> random.nextDouble(0.05, 0.6));
            case COUNTS -> revalued(graph, () -> random.nextInt(1, 6));
            case TABULAR -> tabular(graph, random);
            case ISOLATED_NODES -> graph.withAdjacency(graph.adjacency().filter((u, v) -> u % 4 != 0 && v % 4 != 0));
            case NO_FEATURES -> Graph.of(graph.adjacency()).withLabels(graph.labels(), classes);
            default -> graph;
        };
    }

    private static Graph revalued(Graph graph, DoubleSupplier value) {
        List<SparseVector> rows = IntStream.range(0, NODES)
                .mapToObj(i -> SparseVector.tabulate(graph.features().row(i).indices(), f -> value.getAsDouble()))
                .toList();
        return graph.withFeatures(SparseMatrix.ofRows(NODES, FEATURES, rows::get));
    }

    private static Graph tabular(Graph graph, SplittableRandom random) {
        DenseMatrix words = graph.features().toDense();
        DenseMatrix table = DenseMatrix.tabulate(NODES, 8 + FEATURES, (i, f) -> f < 8 ? 0 : words.get(i, f - 8));
        for (int node = 0; node < NODES; node++) {
            table.set(node, random.nextBoolean() ? graph.label(node) : random.nextInt(3), 1);
            table.set(node, 3 + random.nextInt(4), random.nextInt(2));
            table.set(node, 7, (float) random.nextDouble(0.5, 1.5));
        }
        return graph.withFeatures(table, List.of(new Graph.OneHot(0, 3), new Graph.OneHot(3, 7)));
    }
}

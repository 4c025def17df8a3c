package dev.gnaw.model;

import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.model.incremental.IncrementalGcn;
import java.util.Arrays;
import java.util.List;

/** The bytes that the structures of a computation on one graph take, for estimating its memory before it starts. */
public record Footprint(Graph graph) {
    /** A dense matrix with a row of this width for each node. */
    public long nodeRows(int width) {
        return DenseMatrix.bytes(graph.nodeCount(), width);
    }

    /** So many floats or ints for each entry of A + I. */
    public long entryValues(int count) {
        return 4L * count * (2L * graph.edgeCount() + graph.nodeCount());
    }

    public long features() {
        Matrix features = graph.features();
        return features instanceof DenseMatrix ? nodeRows(features.columns()) : 8 * features.storedCount();
    }

    /** The graph itself, or an attacked copy of it. */
    public long whole() {
        return features() + entryValues(1);
    }

    /**
     * Training a stack of layers. There are two views, each with its rows of the features, and five copies of each
     * weight. Each layer keeps two matrices for the backward pass, which works on two more.
     */
    public long training(List<Parameter> parameters) {
        long weights = parameters.stream()
                .mapToLong(p -> DenseMatrix.bytes(p.rows(), p.columns()))
                .sum();
        long[] layers = parameters.stream()
                .filter(p -> p.rows() == 1)
                .mapToLong(bias -> nodeRows(bias.columns()))
                .toArray();
        long activations = 2 * Arrays.stream(layers).sum()
                + 2 * Arrays.stream(layers).max().orElse(0);
        return 2 * (entryValues(3) + features()) + 5 * weights + activations;
    }

    /** An {@link IncrementalGcn} of this width, and the few tables of classes that an attack keeps beside it. */
    public long incremental(int hidden) {
        return 3 * nodeRows(hidden) + 8 * nodeRows(graph.classCount()) + entryValues(3);
    }
}

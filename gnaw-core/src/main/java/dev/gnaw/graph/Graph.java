package dev.gnaw.graph;

import dev.gnaw.InputException;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** An immutable undirected graph, with a row of features and a class for each node. */
public final class Graph implements Serializable {
    /** The label of a node whose class is not known. */
    public static final int UNLABELLED = -1;

    private final Adjacency adjacency;
    private final Features features;
    private final int[] labels;
    private final int classCount;
    private final int injectedCount;
    private final Lineage lineage;

    /** The adjacent columns that encode one categorical value: at most one of them is set in a row. */
    public record OneHot(int from, int to) {
        public int size() {
            return to - from;
        }
    }

    private record Features(Matrix matrix, boolean given, List<OneHot> categories) {
        Features with(Matrix other) {
            return new Features(other, given, categories);
        }
    }

    private Graph(
            Adjacency adjacency, Features features, int[] labels, int classCount, int injectedCount, Lineage lineage) {
        int nodes = adjacency.nodeCount();
        InputException.require(
                features.matrix.rows() == nodes, "%d rows of features for %d nodes", features.matrix.rows(), nodes);
        InputException.require(labels.length == nodes, "%d labels for %d nodes", labels.length, nodes);
        this.adjacency = adjacency;
        this.features = features;
        this.labels = labels;
        this.classCount = classCount;
        this.injectedCount = injectedCount;
        this.lineage = lineage;
    }

    /** A graph with no features and no labels. */
    public static Graph of(Adjacency adjacency) {
        int[] labels = new int[adjacency.nodeCount()];
        Arrays.fill(labels, UNLABELLED);
        return new Graph(
                adjacency,
                new Features(SparseMatrix.identity(labels.length), false, List.of()),
                labels,
                0,
                0,
                Lineage.NONE);
    }

    public Graph withFeatures(Matrix matrix) {
        return withFeatures(matrix, List.of());
    }

    /** Takes over the matrix, which must hold only finite numbers. */
    public Graph withFeatures(Matrix matrix, List<OneHot> categories) {
        InputException.require(matrix.columns() > 0, "the features have no columns");
        for (int node = 0; node < matrix.rows(); node++) {
            SparseVector row = matrix.row(node);
            for (int at = 0; at < row.size(); at++) {
                if (!Float.isFinite(row.value(at))) {
                    throw new InputException("feature " + row.index(at) + " of node " + node + " is " + row.value(at)
                            + "; features must be finite numbers");
                }
            }
        }
        return new Graph(
                adjacency,
                new Features(matrix, true, List.copyOf(categories)),
                labels,
                classCount,
                injectedCount,
                lineage);
    }

    /** Each label is a class counted from 0, or {@link #UNLABELLED}. */
    public Graph withLabels(int[] classes, int count) {
        for (int node = 0; node < classes.length; node++) {
            if (classes[node] < UNLABELLED || classes[node] >= count) {
                throw new InputException(
                        "node " + node + " has label " + classes[node] + ", but there are " + count + " classes");
            }
        }
        return new Graph(adjacency, features, classes.clone(), count, injectedCount, lineage);
    }

    /** The same nodes with other edges. */
    public Graph withAdjacency(Adjacency edges) {
        return new Graph(edges, features, labels, classCount, injectedCount, lineage);
    }

    /** With unlabelled fakes after the present nodes, and the edges of both. */
    public Graph extended(Adjacency edges, List<SparseVector> fakeFeatures) {
        if (fakeFeatures.isEmpty()) {
            return withAdjacency(edges);
        }
        int[] extended = Arrays.copyOf(labels, labels.length + fakeFeatures.size());
        Arrays.fill(extended, labels.length, extended.length, UNLABELLED);
        return new Graph(
                edges,
                features.with(features.matrix.append(fakeFeatures)),
                extended,
                classCount,
                injectedCount + fakeFeatures.size(),
                lineage);
    }

    /** With these fakes after the present nodes, and these pairs flipped. */
    public Graph edited(List<Flip> flips, List<SparseVector> fakeFeatures) {
        Graph edited = extended(adjacency.flip(nodeCount() + fakeFeatures.size(), flips), fakeFeatures);
        return new Graph(
                edited.adjacency,
                edited.features,
                edited.labels,
                classCount,
                edited.injectedCount,
                lineage.flipping(flips));
    }

    /** How it was made from another graph. This is no part of its equality. */
    public Lineage lineage() {
        return lineage;
    }

    /** The graph among the given nodes, numbered in the given order. */
    public Graph induced(int[] nodes) {
        Matrix rows = hasFeatures() ? features.matrix.select(nodes) : SparseMatrix.identity(nodes.length);
        return new Graph(
                adjacency.induced(nodes), features.with(rows), labelsOf(nodes), classCount, 0, lineage.keeping(nodes));
    }

    public Adjacency adjacency() {
        return adjacency;
    }

    public int nodeCount() {
        return labels.length;
    }

    public int edgeCount() {
        return adjacency.edgeCount();
    }

    /** How many of the last nodes are fakes. */
    public int injectedCount() {
        return injectedCount;
    }

    public int degree(int node) {
        return adjacency.degree(node);
    }

    public boolean hasFeatures() {
        return features.given;
    }

    /** What a model reads: the features, or the identity matrix where the graph has none. */
    public Matrix features() {
        return features.matrix;
    }

    /** The number of features, which is 0 where the graph has none. */
    public int featureCount() {
        return hasFeatures() ? features.matrix.columns() : 0;
    }

    /** A measure of the work in one pass of a model over the graph, for scaling jobs down. Cora has about 100,000. */
    public long passCost() {
        return 4 * (nodeCount() + 2L * edgeCount()) + features.matrix.storedCount();
    }

    /** Whether one training keeps every thread busy, and takes long enough that attacks should ask for few. */
    public boolean isLarge() {
        return passCost() > 5_000_000;
    }

    public List<OneHot> categories() {
        return features.categories;
    }

    public int classCount() {
        return classCount;
    }

    public int label(int node) {
        return labels[node];
    }

    public int[] labels() {
        return labels.clone();
    }

    public int[] labelsOf(int[] nodes) {
        return Arrays.stream(nodes).map(this::label).toArray();
    }

    /** Among the edges between labelled nodes, the share that stay inside a class. Empty if there are none. */
    public OptionalDouble homophily() {
        long labelled = 0;
        long alike = 0;
        for (int u = 0; u < nodeCount(); u++) {
            for (int v : adjacency.neighbours(u)) {
                if (labels[u] != UNLABELLED && labels[v] != UNLABELLED) {
                    labelled++;
                    alike += labels[u] == labels[v] ? 1 : 0;
                }
            }
        }
        return labelled == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) alike / labelled);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Graph that
                && adjacency.equals(that.adjacency)
                && features.equals(that.features)
                && Arrays.equals(labels, that.labels)
                && classCount == that.classCount
                && injectedCount == that.injectedCount;
    }

    @Override
    public int hashCode() {
        return 31 * adjacency.hashCode() + Arrays.hashCode(labels);
    }

    /** Returns the graph with the labels of these nodes only. */
    public Graph withLabelsOf(int[] nodes) {
        int[] kept = new int[labels.length];
        Arrays.fill(kept, UNLABELLED);
        Arrays.stream(nodes).forEach(node -> kept[node] = labels[node]);
        return new Graph(adjacency, features, kept, classCount, injectedCount, lineage);
    }

    /** Returns the graph with other features at some nodes. */
    public Graph withRows(Map<Integer, SparseVector> rows) {
        if (rows.isEmpty()) {
            return this;
        }
        Matrix old = features.matrix;
        Matrix changed;
        if (old instanceof DenseMatrix dense) {
            DenseMatrix copy = dense.copy();
            rows.forEach(copy::setRow);
            changed = copy;
        } else {
            changed = SparseMatrix.ofRows(old.rows(), old.columns(), i -> rows.getOrDefault(i, old.row(i)));
        }
        return new Graph(adjacency, features.with(changed), labels, classCount, injectedCount, lineage);
    }

    /** Returns one feature of every node. */
    public float[] featureColumn(int feature) {
        DenseMatrix unit = new DenseMatrix(features.matrix.columns(), 1);
        unit.set(feature, 0, 1);
        return features.matrix.times(unit).toArray();
    }

    /** Returns the graph with the labels of the clean one that it was made from. Its fakes have none. */
    public Graph withLabelsFrom(Graph clean) {
        int[] restored = Arrays.copyOf(clean.labels, labels.length);
        Arrays.fill(restored, clean.labels.length, restored.length, UNLABELLED);
        return new Graph(adjacency, features, restored, classCount, injectedCount, lineage);
    }

    /** Returns the columns that change together with a feature: those of its category, or just its own. */
    public OneHot attributeOf(int feature) {
        return features.categories.stream()
                .filter(group -> group.from <= feature && feature < group.to)
                .findFirst()
                .orElse(new OneHot(feature, feature + 1));
    }
}

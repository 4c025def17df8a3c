package dev.gnaw.model;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Factor;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.Sparsity;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A graph as a forward pass reads it: the entries of A + I with their weights, each row's self-loop first.
 *
 * <p>Nodes are ordered by their distance from the <em>focus</em>, the nodes whose logits are wanted. A layer that lies
 * k hops from the output then needs only the first {@link #within within(k)} rows, and computes no others.
 *
 * <p>A view remembers what models derive from it. It belongs to one graph and one thread, so that can never go stale.
 */
public final class GraphView {
    private final Graph graph;
    private final int[] nodes;
    private final int[] reach;
    private final Sparsity entries;
    private final Tensor weights;
    private final @Nullable Tensor featureShift;
    private final Map<Object, Object> derived = new HashMap<>();
    private final Map<Object, Object> derivedFromGraph;

    private GraphView(
            Graph graph,
            Map<Object, Object> derivedFromGraph,
            int[] nodes,
            int[] reach,
            Sparsity entries,
            Tensor weights,
            @Nullable Tensor featureShift) {
        this.graph = graph;
        this.derivedFromGraph = derivedFromGraph;
        this.nodes = nodes;
        this.reach = reach;
        this.entries = entries;
        this.weights = weights;
        this.featureShift = featureShift;
    }

    /** Focused on every node, in the graph's own order. */
    public static GraphView of(Graph graph) {
        return ordered(graph, new HashMap<>(), Selection.range(graph.nodeCount()), new int[] {graph.nodeCount()});
    }

    /** Focused on the given nodes, which become the first rows. */
    public static GraphView around(Graph graph, int[] focus) {
        return around(graph, new HashMap<>(), focus);
    }

    /** The same graph with another focus. */
    public GraphView refocused(int[] focus) {
        return around(graph, derivedFromGraph, focus);
    }

    private static GraphView around(Graph graph, Map<Object, Object> derivedFromGraph, int[] focus) {
        boolean[] seen = new boolean[graph.nodeCount()];
        IntArrayList order = new IntArrayList(focus);
        order.forEach((int node) -> seen[node] = true);
        IntArrayList reach = new IntArrayList();
        for (int at = 0; at < order.size(); ) {
            int level = order.size();
            reach.add(level);
            for (; at < level; at++) {
                graph.adjacency().visitNeighbours(order.getInt(at), seen, order);
            }
        }
        IntStream.range(0, seen.length).filter(node -> !seen[node]).forEach(order::add);
        return ordered(graph, derivedFromGraph, order.toIntArray(), reach.toIntArray());
    }

    private static GraphView ordered(Graph graph, Map<Object, Object> derivedFromGraph, int[] nodes, int[] reach) {
        int[] rows = rowsOf(nodes);
        Sparsity edges = graph.adjacency().entries();
        int[] offsets = new int[nodes.length + 1];
        int[] columns = new int[edges.size() + nodes.length];
        for (int row = 0, at = 0; row < nodes.length; row++) {
            columns[at++] = row;
            for (int e = edges.start(nodes[row]); e < edges.end(nodes[row]); e++) {
                columns[at++] = rows[edges.column(e)];
            }
            offsets[row + 1] = at;
        }
        Sparsity entries = new Sparsity(offsets, columns, nodes.length);
        return new GraphView(
                graph, derivedFromGraph, nodes, reach, entries, Edges.tabulate(entries, (i, e) -> 1), null);
    }

    private static int[] rowsOf(int[] nodes) {
        int[] rows = new int[nodes.length];
        for (int row = 0; row < nodes.length; row++) {
            rows[nodes[row]] = row;
        }
        return rows;
    }

    /** A view of all nodes over other entries, whose weights may be variable. Each row starts with its self-loop. */
    public GraphView reweighted(Sparsity others, Tensor otherWeights) {
        return new GraphView(graph, derivedFromGraph, nodes, reach, others, otherWeights, featureShift);
    }

    /** Adds a tensor to the features of the last rows, after any normalisation, to find their gradient. */
    public GraphView shiftingFeatures(Tensor shift) {
        return new GraphView(graph, derivedFromGraph, nodes, reach, entries, weights, shift);
    }

    public Graph graph() {
        return graph;
    }

    /** The graph's number for the node in a row. */
    public int node(int row) {
        return nodes[row];
    }

    /** How many nodes lie at most this many hops from the focus. */
    public int within(int hops) {
        return reach[Math.min(hops, reach.length - 1)];
    }

    public Sparsity entries() {
        return entries;
    }

    public Tensor weights() {
        return weights;
    }

    /** A constant for each entry: one value for self-loops, and a function of the graph's two nodes for the rest. */
    public Tensor tabulate(double loops, SimilarityFilter.Similarity pairs) {
        return Edges.tabulate(
                entries, (i, e) -> e == entries.start(i) ? loops : pairs.between(nodes[i], nodes[entries.column(e)]));
    }

    /** The weights of A, with 0 for each self-loop. */
    public Tensor links() {
        return derive(
                "links", () -> weights.multiply(Edges.tabulate(entries, (i, e) -> e == entries.start(i) ? 0 : 1)));
    }

    /** The weights of {@code D^-1/2 (A + I) D^-1/2}. */
    public Tensor normalised() {
        return derive("normalised", () -> Edges.normalise(entries, weights));
    }

    /** Multiplies by the normalised adjacency matrix, for the nodes within this many hops of the focus. */
    public Tensor convolve(Tensor x, int hops) {
        return Edges.propagate(entries, normalised(), x, within(hops));
    }

    /** The features of the first rows. */
    public Factor features(Normalisation normalisation, int rows) {
        Factor fixed = Factor.of(featureMatrix(normalisation, rows));
        Tensor shift = featureShift;
        return shift == null ? fixed : w -> fixed.times(w).plusTail(shift.times(w));
    }

    Matrix featureMatrix(Normalisation normalisation, int rows) {
        return derive(List.of(normalisation, rows), () -> featureRows(normalisation, rows));
    }

    /**
     * {@code Â X} for the nodes within this many hops of the focus, where it pays to keep that product: the features
     * are dense, and the view serves the many passes of a training.
     */
    public Optional<Factor> convolvedFeatures(Normalisation normalisation, int hops) {
        if (reach.length == 1 || !(graph.features() instanceof DenseMatrix)) {
            return Optional.empty();
        }
        return Optional.of(derive(
                List.of("convolved", normalisation, hops),
                () -> convolve(
                        Tensor.of(featureRows(normalisation, within(hops + 1)).toDense()), hops)));
    }

    private Matrix featureRows(Normalisation normalisation, int rows) {
        boolean whole = rows == nodes.length && Arrays.equals(nodes, Selection.range(rows));
        Matrix all = graph.features();
        return normalisation.apply(whole ? all : all.select(Arrays.copyOf(nodes, rows)), all);
    }

    /** A square matrix over the graph's nodes, in this view's order. Its rows are then no longer sorted. */
    public WeightedEntries reorder(SparseMatrix matrix) {
        int[] rows = rowsOf(nodes);
        SparseMatrix moved = matrix.select(nodes);
        Sparsity old = moved.sparsity();
        Sparsity renumbered = new Sparsity(
                IntStream.rangeClosed(0, old.rows()).map(old::start).toArray(),
                IntStream.range(0, old.size()).map(e -> rows[old.column(e)]).toArray(),
                nodes.length);
        return new WeightedEntries(renumbered, Edges.tabulate(renumbered, (i, e) -> moved.value(e)));
    }

    /** A second graph over the same rows. */
    public record WeightedEntries(Sparsity entries, Tensor weights) {}

    /** Computes something from this view once, however many passes ask for it. */
    public <T> T derive(Object key, Supplier<T> computation) {
        return remember(derived, key, computation);
    }

    /** Computes something from the graph alone once, for this view and those made from it. */
    public <T> T deriveFromGraph(Object key, Function<Graph, T> computation) {
        return remember(derivedFromGraph, key, () -> computation.apply(graph));
    }

    /** Not {@code computeIfAbsent}, since one computation may ask for another. */
    @SuppressWarnings("unchecked")
    private static <T> T remember(Map<Object, Object> memory, Object key, Supplier<T> computation) {
        T value = (T) memory.get(key);
        if (value == null) {
            value = computation.get();
            memory.put(key, value);
        }
        return value;
    }
}

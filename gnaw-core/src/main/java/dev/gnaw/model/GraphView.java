package dev.gnaw.model;

import dev.gnaw.Lazy;
import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Factor;
import dev.gnaw.autodiff.SparseFactor;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Parallel;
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
    /** How many multiply-adds of a dense product take as long as one of a sparse product. */
    private static final int SPARSE_COST = 10;

    /** Below this saving in multiply-adds, every view of a graph keeps the usual order, and so the same bits. */
    private static final long WORTH_REORDERING = 1 << 22;

    /** How a layer weighs the rows that a node hears. */
    public enum Aggregation {
        /** {@code D^-1/2 (A + I) D^-1/2}. */
        CONVOLUTION,
        /** The mean of the neighbours, without the node itself. */
        MEAN
    }

    private final Graph graph;
    private final int[] nodes;
    private final int[] reach;
    private final Supplier<WeightedEntries> weighted;
    private final @Nullable SoftAdjacency soft;
    private final @Nullable Tensor featureShift;
    private final Map<Object, Object> derived = new HashMap<>();
    private final Map<Object, Object> derivedFromGraph;

    private GraphView(
            Graph graph,
            Map<Object, Object> derivedFromGraph,
            int[] nodes,
            int[] reach,
            Supplier<WeightedEntries> weighted,
            @Nullable SoftAdjacency soft,
            @Nullable Tensor featureShift) {
        this.graph = graph;
        this.derivedFromGraph = derivedFromGraph;
        this.nodes = nodes;
        this.reach = reach;
        this.weighted = weighted;
        this.soft = soft;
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
            for (; at < level && order.size() < seen.length; at++) {
                graph.adjacency().visitNeighbours(order.getInt(at), seen, order);
            }
            at = level;
        }
        IntStream.range(0, seen.length).filter(node -> !seen[node]).forEach(order::add);
        return ordered(graph, derivedFromGraph, order.toIntArray(), reach.toIntArray());
    }

    private static GraphView ordered(Graph graph, Map<Object, Object> derivedFromGraph, int[] nodes, int[] reach) {
        Sparsity edges = graph.adjacency().entries();
        int[] offsets = new int[nodes.length + 1];
        for (int row = 0; row < nodes.length; row++) {
            offsets[row + 1] = offsets[row] + 1 + edges.length(nodes[row]);
        }
        int[] columns = new int[offsets[nodes.length]];
        int[] rows = rowsOf(nodes);
        boolean renumbered = !Arrays.equals(rows, Selection.range(rows.length));
        Parallel.blocks(nodes.length, 8L * columns.length, (from, to) -> {
            for (int row = from; row < to; row++) {
                int node = nodes[row];
                columns[offsets[row]] = node;
                System.arraycopy(edges.indices(), edges.start(node), columns, offsets[row] + 1, edges.length(node));
            }
            if (renumbered) {
                renumber(columns, offsets[from], offsets[to], rows);
            }
        });

        WeightedEntries plain = new WeightedEntries(
                new Sparsity(offsets, columns, nodes.length), Tensor.of(DenseMatrix.ones(columns.length)));
        return new GraphView(graph, derivedFromGraph, nodes, reach, () -> plain, null, null);
    }

    private static void renumber(int[] columns, int from, int to, int[] numbers) {
        for (int e = from; e < to; e++) {
            columns[e] = numbers[columns[e]];
        }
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
        WeightedEntries given = new WeightedEntries(others, otherWeights);
        return new GraphView(graph, derivedFromGraph, nodes, reach, () -> given, null, featureShift);
    }

    /** This view {@link #of} a whole graph, with a variable change to the weight of each pair, in both directions. */
    public GraphView changing(Sparsity pairs, Tensor changes) {
        SoftAdjacency changed = new SoftAdjacency(this, pairs, changes);
        return new GraphView(graph, derivedFromGraph, nodes, reach, Lazy.of(changed::merged), changed, featureShift);
    }

    /** Adds a tensor to the features of the last rows, after any normalisation, to find their gradient. */
    public GraphView shiftingFeatures(Tensor shift) {
        return new GraphView(graph, derivedFromGraph, nodes, reach, weighted, soft, shift);
    }

    public Graph graph() {
        return graph;
    }

    /** The graph's number for the node in a row. */
    public int node(int row) {
        return nodes[row];
    }

    /** The graph's numbers for the nodes in the first rows. */
    public int[] nodes(int rows) {
        return Arrays.copyOf(nodes, rows);
    }

    /** How many nodes lie at most this many hops from the focus. */
    public int within(int hops) {
        return reach[Math.min(hops, reach.length - 1)];
    }

    public Sparsity entries() {
        return weighted.get().entries();
    }

    public Tensor weights() {
        return weighted.get().weights();
    }

    /** A constant for each entry: one value for self-loops, and a function of the graph's two nodes for the rest. */
    public Tensor tabulate(double loops, SimilarityFilter.Similarity pairs) {
        Sparsity entries = entries();
        return Edges.tabulate(
                entries, (i, e) -> e == entries.start(i) ? loops : pairs.between(nodes[i], nodes[entries.column(e)]));
    }

    /** The weights of A, with 0 for each self-loop. */
    public Tensor links() {
        return derive("links", () -> weights().multiply(tabulate(0, (u, v) -> 1)));
    }

    /** The weights of {@code D^-1/2 (A + I) D^-1/2}. */
    public Tensor normalised() {
        return derive("normalised", () -> Edges.normalise(entries(), weights()));
    }

    /** Multiplies by the normalised adjacency matrix, for the nodes within this many hops of the focus. */
    public Tensor convolve(Tensor x, int hops) {
        return aggregate(Aggregation.CONVOLUTION, x, hops);
    }

    /** Aggregates the rows of x, for the nodes within this many hops of the focus. */
    public Tensor aggregate(Aggregation kind, Tensor x, int hops) {
        if (soft != null) {
            return soft.aggregate(kind, x);
        }
        Sparsity entries = entries();
        int rows = within(hops);
        Tensor shares = kind == Aggregation.MEAN ? derive(kind, () -> Edges.shares(entries, links(), 1)) : normalised();
        return shares.isVariable()
                ? Edges.propagate(entries, shares, x, rows)
                : derive(
                                List.of(kind, rows),
                                () -> new SparseFactor(entries, shares.value().data(), rows))
                        .times(x);
    }

    /** {@code Â x weights}. The dense product is best taken last where it widens the rows, or a focus leaves far fewer. */
    public Tensor convolve(Tensor x, Tensor weights, int hops) {
        long dense =
                (long) (x.rows() - within(hops)) * x.columns() * weights.value().stride();
        long heard = soft == null ? entries().start(within(hops)) : 2L * graph.edgeCount();
        long sparse = heard * (x.value().stride() - weights.value().stride());
        return dense - SPARSE_COST * sparse > WORTH_REORDERING
                ? convolve(x, hops).times(weights)
                : convolve(x.times(weights), hops);
    }

    /** The features of the first rows. */
    public Factor features(Normalisation normalisation, int rows) {
        Matrix matrix = featureMatrix(normalisation, rows);
        Factor fixed = matrix instanceof SparseMatrix sparse
                ? derive(
                        List.of("factor", normalisation, rows),
                        () -> new SparseFactor(sparse.sparsity(), sparse.values(), rows))
                : Factor.of(matrix);
        Tensor shift = featureShift;
        return shift == null ? fixed : w -> fixed.times(w).plusTail(shift.times(w));
    }

    Matrix featureMatrix(Normalisation normalisation, int rows) {
        return derive(List.of(normalisation, rows), () -> featureRows(normalisation, rows));
    }

    /**
     * The aggregated features of the nodes within this many hops of the focus, where it pays to keep that product: the features
     * are dense, and the view serves the many passes of a training.
     */
    public Optional<Factor> aggregatedFeatures(Aggregation kind, Normalisation normalisation, int hops) {
        if (reach.length == 1 || !(graph.features() instanceof DenseMatrix)) {
            return Optional.empty();
        }
        return Optional.of(derive(
                List.of(kind, normalisation, hops),
                () -> aggregate(
                        kind,
                        Tensor.of(featureRows(normalisation, within(hops + 1)).toDense()),
                        hops)));
    }

    private Matrix featureRows(Normalisation normalisation, int rows) {
        boolean whole = rows == nodes.length && Arrays.equals(nodes, Selection.range(rows));
        Matrix all = graph.features();
        return normalisation.apply(whole ? all : all.select(nodes(rows)), all);
    }

    /** A square matrix over the graph's nodes, in this view's order. Its rows are then no longer sorted. */
    public WeightedEntries reorder(SparseMatrix matrix) {
        SparseMatrix moved = matrix.select(nodes);
        int[] columns = moved.sparsity().indices().clone();
        renumber(columns, 0, columns.length, rowsOf(nodes));
        Sparsity renumbered = moved.sparsity().withIndices(columns);
        return new WeightedEntries(renumbered, Edges.tabulate(renumbered, (i, e) -> moved.value(e)));
    }

    /** A row for each of this view's, in the order of the graph's nodes. */
    public Tensor inGraphOrder(Tensor x) {
        return x.select(rowsOf(nodes));
    }

    /** The weights of the edges that have any, between the graph's nodes and without self-loops. They must be symmetric. */
    public SparseMatrix presentEdges() {
        Sparsity entries = entries();
        float[] all = weights().value().data();
        int[] offsets = new int[nodes.length + 1];
        int[] columns = new int[entries.size()];
        float[] values = new float[columns.length];
        int count = 0;
        int[] rows = rowsOf(nodes);
        for (int node = 0; node < nodes.length; node++) {
            for (int e = entries.start(rows[node]) + 1; e < entries.end(rows[node]); e++) {
                columns[count] = nodes[entries.column(e)];
                values[count] = all[e];
                count += all[e] > 0 ? 1 : 0;
            }
            offsets[node + 1] = count;
        }
        // Transposing sorts the rows.
        Sparsity unsorted = new Sparsity(offsets, Arrays.copyOf(columns, count), nodes.length);
        return SparseMatrix.transposeOf(unsorted, values, nodes.length);
    }

    /** A second graph over the same rows. */
    public record WeightedEntries(Sparsity entries, Tensor weights) {}

    /** Computes something from this view once, however many passes ask for it. */
    public <T> T derive(Object key, Supplier<T> computation) {
        return remember(derived, key, computation);
    }

    /** Computes something from the graph alone once, for this view and those made from it, whose threads share it. */
    public <T> T deriveFromGraph(Object key, Function<Graph, T> computation) {
        synchronized (derivedFromGraph) {
            return remember(derivedFromGraph, key, () -> computation.apply(graph));
        }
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

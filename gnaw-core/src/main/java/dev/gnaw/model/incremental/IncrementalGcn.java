package dev.gnaw.model.incremental;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.math.Sparsity;
import dev.gnaw.math.UndoableRows;
import dev.gnaw.model.GraphView;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The logits of a two-layer GCN on a graph that is being edited. An edit costs the two hops that it reaches, and can be
 * undone exactly, so attacks can try one before they take it.
 *
 * <p>With {@code s_v = 1 / sqrt(degree + 1)} and sums over a node and its neighbours:
 *
 * <pre>
 * embedding_v = x_v W1                        inner_k = sum of s_v embedding_v
 * message_k   = s_k act(s_k inner_k + b1) W2  outer_t = sum of message_k
 * logits_t    = s_t outer_t + b2
 * </pre>
 */
public final class IncrementalGcn {
    private final TwoLayerGcn weights;
    private final float tolerance;
    private final EditableAdjacency edges;
    private final float[] scales;
    private final UndoableRows embeddings;
    private final UndoableRows inner;
    private final UndoableRows messages;
    private final UndoableRows outer;
    private final Hubs hubs;
    private final IndexSet unsettled;
    private final DenseMatrix hiddenRow;
    private final DenseMatrix classRow;
    private @Nullable DenseMatrix corrections;

    /** An exact state, with room for this many fakes. */
    public IncrementalGcn(TwoLayerGcn weights, Graph graph, int fakes) {
        this(weights, graph, fakes, 0);
    }

    /**
     * @param tolerance a node passes a change in its message on only once it has grown past this. That spares the many
     *     neighbours of a hub, which one edit barely moves; changes wait, and are never lost.
     */
    public IncrementalGcn(TwoLayerGcn weights, Graph graph, int fakes, double tolerance) {
        this(weights, graph, fakes, tolerance, Integer.MAX_VALUE);
    }

    /** @param hubDegree the neighbours of a real node with more edges hear of its changes only at {@link #hearHubs} */
    public IncrementalGcn(TwoLayerGcn weights, Graph graph, int fakes, double tolerance, int hubDegree) {
        int nodes = graph.nodeCount();
        int capacity = nodes + fakes;
        this.weights = weights;
        this.tolerance = (float) tolerance;
        this.edges = new EditableAdjacency(graph.adjacency(), capacity);
        this.unsettled = new IndexSet(capacity);
        this.hiddenRow = new DenseMatrix(1, weights.hidden());
        this.classRow = new DenseMatrix(1, weights.classes());
        this.scales = new float[capacity];
        for (int node = 0; node < nodes; node++) {
            scales[node] = scaleAt(graph.degree(node));
        }
        Sparsity entries = GraphView.of(graph).entries();
        float[] bySender = Edges.tabulate(entries, (i, e) -> scales[entries.column(e)])
                .value()
                .data();
        embeddings = new UndoableRows(graph.features().times(weights.first()).resized(capacity));
        inner = new UndoableRows(
                entries.times(bySender, nodes, embeddings.values()).resized(capacity));
        messages = new UndoableRows(new DenseMatrix(capacity, weights.classes()));
        for (int node = 0; node < nodes; node++) {
            computeMessage(node);
            messages.values().setRow(node, classRow, 0);
        }
        Arrays.fill(bySender, 1);
        outer = new UndoableRows(
                entries.times(bySender, nodes, messages.values()).resized(capacity));
        hubs = new Hubs(graph.adjacency(), hubDegree, scales, messages.values());
    }

    public static float scaleAt(int degree) {
        return 1 / (float) Math.sqrt(degree + 1f);
    }

    public float tolerance() {
        return tolerance;
    }

    public TwoLayerGcn weights() {
        return weights;
    }

    /** The present edges, for reading. */
    public EditableAdjacency edges() {
        return edges;
    }

    public float scale(int node) {
        return scales[node];
    }

    public boolean isHub(int node) {
        return hubs.contains(node);
    }

    public DenseMatrix embeddings() {
        return embeddings.values();
    }

    public DenseMatrix inner() {
        return inner.values();
    }

    public DenseMatrix messages() {
        return messages.values();
    }

    public DenseMatrix outer() {
        return outer.values();
    }

    /** Writes a node's logits to the first row of the output. */
    public void logits(int node, DenseMatrix output) {
        output.setRow(0, weights.secondBias(), 0);
        output.addRow(0, scales[node], outer.values(), node);
        if (corrections != null && node < corrections.rows()) {
            output.addRow(0, 1, corrections, node);
        }
    }

    public double[] logits(int node) {
        logits(node, classRow);
        return classRow.values(0);
    }

    public int label(int node) {
        logits(node, classRow);
        return classRow.argMax(0);
    }

    /** The logits of the first nodes. */
    public DenseMatrix allLogits(int nodes) {
        DenseMatrix all = new DenseMatrix(nodes, weights.classes());
        for (int node = 0; node < nodes; node++) {
            logits(node, classRow);
            all.setRow(node, classRow, 0);
        }
        return all;
    }

    /** Makes the present logits equal another model's. Edits then move them by what this GCN says they change. */
    public void anchor(DenseMatrix logits) {
        hearHubs();
        corrections = null;
        DenseMatrix difference = logits.copy();
        difference.add(-1, allLogits(logits.rows()));
        corrections = difference;
    }

    public void flip(int u, int v) {
        rescale(u, edges.hasEdge(u, v) ? -1 : 1);
        toggle(u, v);
        settle();
    }

    /** Adds a fake, and returns its number. */
    public int inject(Fake fake) {
        return inject(fake.features().times(weights.first()), fake.links());
    }

    /** Adds a node whose features times W1 are the given row, and returns its number. */
    public int inject(DenseMatrix embedding, int... neighbours) {
        int node = edges.addNode();
        scales[node] = 1;
        relink(node, embedding, neighbours);
        return node;
    }

    /** Gives a fake another embedding, and flips its edges to the given nodes. */
    public void relink(int node, DenseMatrix embedding, int... flipped) {
        hiddenRow.setRow(0, embedding, 0);
        hiddenRow.addRow(0, -1, embeddings.values(), node);
        embeddings.edit(node).setRow(node, embedding, 0);
        spread(node, scales[node], hiddenRow, 0);
        if (flipped.length > 0) {
            rescale(
                    node,
                    Arrays.stream(flipped)
                            .map(other -> edges.hasEdge(node, other) ? -1 : 1)
                            .sum());
        }
        for (int other : flipped) {
            toggle(node, other);
        }
        settle();
    }

    /** The nodes whose logits have changed since the last commit or rollback. */
    public IndexSet changed() {
        return outer.touched();
    }

    public void commit() {
        List.of(embeddings, inner, messages, outer).forEach(UndoableRows::commit);
        edges.commit();
    }

    /** Undoes every edit since the last commit. */
    public void rollback() {
        List.of(embeddings, inner, messages, outer).forEach(UndoableRows::rollback);
        edges.rollback(node -> scales[node] = scaleAt(edges.degree(node)));
    }

    /** Passes on what the hubs have kept from their neighbours, and commits. */
    public void hearHubs() {
        List.of(inner, messages, outer).forEach(UndoableRows::forgoUndo);
        for (int hub : hubs.waiting.toArray()) {
            tellNeighbours(hub, scales[hub] - hubs.scales[hub], embeddings.values(), hub);
            hubs.scales[hub] = scales[hub];
        }
        settle();
        for (int hub : hubs.waiting.toArray()) {
            classRow.setRow(0, messages.values(), hub);
            classRow.addRow(0, -1, hubs.messages, hub);
            if (isNews()) {
                outer.addToRows(edges.neighbours(hub), 1, classRow, 0);
                hubs.messages.setRow(hub, messages.values(), hub);
            }
        }
        hubs.waiting.clear();
        commit();
    }

    /** The first node must already have the scale that it will end with. */
    private void toggle(int u, int v) {
        int sign = edges.hasEdge(u, v) ? -1 : 1;
        rescale(v, sign);
        hear(u, v, sign);
        hear(v, u, sign);
        edges.flip(u, v);
    }

    private void hear(int node, int sender, int sign) {
        boolean hub = isHub(sender);
        inner.addRow(node, sign * (hub ? hubs.scales : scales)[sender], embeddings.values(), sender);
        outer.addRow(node, sign, hub ? hubs.messages : messages.values(), sender);
    }

    private void rescale(int node, int degreeChange) {
        float scale = scaleAt(edges.degree(node) + degreeChange);
        spread(node, scale - scales[node], embeddings.values(), node);
        scales[node] = scale;
    }

    /** Adds a multiple of a row to the inner sums of a node and its neighbours. */
    private void spread(int node, float multiple, DenseMatrix source, int row) {
        inner.addRow(node, multiple, source, row);
        unsettled.add(node);
        if (isHub(node)) {
            hubs.waiting.add(node);
        } else {
            tellNeighbours(node, multiple, source, row);
        }
    }

    private void tellNeighbours(int node, float multiple, DenseMatrix source, int row) {
        inner.addToRows(edges.neighbours(node), multiple, source, row);
        for (int neighbour : edges.neighbours(node)) {
            unsettled.add(neighbour);
        }
    }

    /** Recomputes the messages of the nodes whose inner sums changed, and passes the differences on. */
    private void settle() {
        unsettled.prefetchRows(messages.values());
        for (int at = 0; at < unsettled.size(); at++) {
            int node = unsettled.get(at);
            computeMessage(node);
            classRow.addRow(0, -1, messages.values(), node);
            if (isHub(node) || isNews()) {
                messages.addRow(node, 1, classRow, 0);
                outer.addRow(node, 1, classRow, 0);
                if (isHub(node)) {
                    hubs.waiting.add(node);
                } else {
                    outer.addToRows(edges.neighbours(node), 1, classRow, 0);
                }
            }
        }
        unsettled.clear();
    }

    /** Whether the change in {@code classRow} exceeds the tolerance. */
    private boolean isNews() {
        return tolerance == 0 || classRow.dot(0, classRow, 0) > tolerance * tolerance;
    }

    /** Leaves the node's message in {@code classRow}. */
    private void computeMessage(int node) {
        hiddenRow.setRow(0, inner.values(), node);
        weights.message(hiddenRow, scales[node], classRow);
    }

    /** Turns a row of the gradient for the node's {@code message / W2} into the gradient before its activation. */
    public void backThroughActivation(int node, DenseMatrix gradients, int row) {
        for (int h = 0; h < gradients.columns(); h++) {
            float before = scales[node] * inner.values().get(node, h)
                    + weights.firstBias().get(0, h);
            gradients.set(row, h, (float)
                    (gradients.get(row, h) * scales[node] * weights.activation().slope(before)));
        }
    }
}

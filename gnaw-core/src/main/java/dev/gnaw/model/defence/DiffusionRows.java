package dev.gnaw.model.defence;

import dev.gnaw.autodiff.MedianPooling;
import dev.gnaw.graph.Diffusion;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.incremental.Backlog;
import dev.gnaw.model.incremental.Broadcast;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.NodeValues;
import dev.gnaw.model.incremental.RowStage;
import dev.gnaw.model.incremental.RowTable;
import dev.gnaw.model.incremental.Rows;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * A {@link Diffusion} that follows flips, and the soft medians over it. A flip changes nearly every row a little, so
 * each row keeps an estimate of how far it is behind, and is taken anew once that exceeds the tolerance. With a
 * tolerance of 0 every row is, which costs a whole pass.
 */
final class DiffusionRows implements RowStage {
    /** The operations on rows that the pushes take for each node that they reach. */
    private static final int PUSH_COST = 3;

    private final IncrementalNetwork graph;
    private final int nodes;
    private final Diffusion diffusion;
    private final NodeValues<SparseVector> rows;
    private final Backlog backlog;
    private final IndexSet ends;
    private final IndexSet renewed;

    /** For each node, the rows that held it at the last commit. */
    private final IntArrayList[] readers;

    private final SparseVector[] committed;
    private final IndexSet uncommitted;

    private DiffusionRows(IncrementalNetwork graph, double alpha, int kept) {
        this.graph = graph;
        this.nodes = graph.graph().nodeCount();
        this.diffusion = Diffusion.over(graph.edges(), alpha, kept);
        this.rows = graph.values(SparseVector.EMPTY);
        this.backlog = graph.backlog();
        this.ends = new IndexSet(nodes);
        this.renewed = new IndexSet(nodes);
        this.uncommitted = new IndexSet(nodes);
        this.readers = Stream.generate(IntArrayList::new).limit(nodes).toArray(IntArrayList[]::new);
        this.committed = new SparseVector[nodes];
        Arrays.fill(committed, SparseVector.EMPTY);
    }

    /** Adds the stage to the network. */
    static DiffusionRows of(IncrementalNetwork graph, double alpha, int kept) {
        DiffusionRows stage = new DiffusionRows(graph, alpha, kept);
        stage.update(0);
        graph.add(stage);
        return stage;
    }

    /** Returns each node's soft median of the messages. */
    RowTable pool(RowTable messages, double temperature) {
        DenseMatrix values = messages.values();
        Broadcast broadcast = graph.broadcast(messages);
        Backlog behind = graph.backlog();
        Rows.Formula median = (node, output) -> {
            output.setRow(0, MedianPooling.row(rows.get(node), values, temperature), 0);
            behind.clear(node);
        };
        IncrementalNetwork.Readers marks = (tolerance, dirty) -> {
            dirty.addAll(renewed);
            broadcast.send(
                    tolerance, (node, change) -> charge(node, broadcast.share(change), behind, tolerance, dirty));
            return 0;
        };
        int cost = 2 + values.columns() / 16;
        return graph.recompute(
                Rows.of(values.columns(), median),
                marks,
                node -> cost * rows.get(node).size());
    }

    /** Adds a node's change to the backlog of each row that holds it, by the weight that it has there. */
    private void charge(int node, float change, Backlog behind, float tolerance, IndexSet due) {
        for (int at = 0; at < readers[node].size(); at++) {
            int reader = readers[node].getInt(at);
            if (!due.contains(reader) && behind.add(reader, change * weight(rows.get(reader), node)) > tolerance) {
                due.add(reader);
            }
        }
    }

    @Override
    public void flipped(int u, int v, int sign) {
        ends.add(u);
        ends.add(v);
    }

    @Override
    public long update(float tolerance) {
        renewed.clear();
        renewed.addAll(ends);
        // The index does not know these rows yet.
        renewed.addAll(uncommitted);
        for (int node = 0; tolerance == 0 && node < nodes; node++) {
            renewed.add(node);
        }
        long operations = 0;
        for (int at = 0; at < renewed.size(); at++) {
            int node = renewed.get(at);
            SparseVector before = rows.get(node);
            rows.set(node, diffusion.row(node));
            operations += (long) PUSH_COST * diffusion.reached().length;
            backlog.clear(node);
            uncommitted.add(node);
            if (at < ends.size()) {
                // A walk from s meets this end with probability w_s / w_end, and goes on as one that starts there.
                float change = distance(before, rows.get(node)) / Math.max(weight(before, node), Float.MIN_NORMAL);
                charge(node, change, backlog, tolerance, renewed);
            }
        }
        ends.clear();
        return operations;
    }

    @Override
    public void commit() {
        for (int at = 0; at < uncommitted.size(); at++) {
            int reader = uncommitted.get(at);
            SparseVector before = committed[reader];
            SparseVector after = rows.get(reader);
            for (int node : before.indices()) {
                if (!holds(after, node)) {
                    readers[node].rem(reader);
                }
            }
            for (int node : after.indices()) {
                if (!holds(before, node)) {
                    readers[node].add(reader);
                }
            }
            committed[reader] = after;
        }
        uncommitted.clear();
    }

    @Override
    public void rollback() {
        uncommitted.clear();
        ends.clear();
    }

    private static boolean holds(SparseVector row, int node) {
        return Arrays.binarySearch(row.indices(), node) >= 0;
    }

    private static float weight(SparseVector row, int node) {
        int at = Arrays.binarySearch(row.indices(), node);
        return at < 0 ? 0 : row.value(at);
    }

    /** The total variation distance: the weight that has moved. */
    private static float distance(SparseVector a, SparseVector b) {
        float shared = 0;
        for (int at = 0; at < a.size(); at++) {
            shared += Math.min(a.value(at), weight(b, a.index(at)));
        }
        return Math.max(0, 1 - shared);
    }
}

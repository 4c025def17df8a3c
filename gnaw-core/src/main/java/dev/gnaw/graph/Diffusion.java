package dev.gnaw.graph;

import dev.gnaw.math.IndexSet;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Graph diffusion (Gasteiger et al., 2019): the largest entries of each row of {@code alpha (I - (1 - alpha) Â)^-1},
 * scaled to sum to 1. Rows are found by local pushes, so each costs the same however large the graph is.
 */
public final class Diffusion {
    /** A node passes its residual on while that is more than this for each of its edges. */
    private static final double TOLERANCE = 1e-4;

    private final SparseMatrix weights;
    private final Sparsity edges;
    private final double[] sizes;
    private final double alpha;
    private final double[] settled;
    private final double[] residuals;
    private final IndexSet reached;
    private final IntArrayFIFOQueue queue = new IntArrayFIFOQueue();

    private Diffusion(SparseMatrix weights, double[] sizes, double alpha) {
        this.weights = weights;
        this.edges = weights.sparsity();
        this.sizes = sizes;
        this.alpha = alpha;
        this.settled = new double[edges.rows()];
        this.residuals = new double[edges.rows()];
        this.reached = new IndexSet(edges.rows());
    }

    public static SparseMatrix of(Adjacency adjacency, double alpha, int kept) {
        return of(SparseMatrix.ofOnes(adjacency.entries()), alpha, kept);
    }

    /** Over symmetric edge weights, to which the self-loops are added. */
    public static SparseMatrix of(SparseMatrix weights, double alpha, int kept) {
        int nodes = weights.rows();
        double[] sizes = IntStream.range(0, nodes)
                .mapToDouble(node -> 1 + weights.row(node).sum())
                .toArray();
        SparseVector[] rows = new SparseVector[nodes];
        Parallel.blocks(nodes, (long) (nodes / TOLERANCE), (from, to) -> {
            Diffusion diffusion = new Diffusion(weights, sizes, alpha);
            for (int node = from; node < to; node++) {
                rows[node] = diffusion.row(node, kept);
            }
        });
        return SparseMatrix.ofRows(nodes, nodes, node -> rows[node]);
    }

    private SparseVector row(int source, int kept) {
        reached.add(source);
        residuals[source] = 1;
        queue.enqueue(source);
        while (!queue.isEmpty()) {
            push(queue.dequeueInt());
        }
        // The pushes follow a random walk; dividing by the root of the degree gives the symmetric form.
        IntToDoubleFunction weight = node -> (settled[node] + alpha * residuals[node]) / Math.sqrt(sizes[node]);
        Selection.Best best = new Selection.Best(kept);
        int[] all = reached.toArray();
        Arrays.stream(all).forEach(node -> best.offer(node, weight.applyAsDouble(node)));
        int[] chosen = Arrays.stream(best.items()).sorted().toArray();
        double total = Arrays.stream(chosen).mapToDouble(weight).sum();
        SparseVector row = SparseVector.tabulate(chosen, node -> weight.applyAsDouble(node) / total);
        for (int node : all) {
            settled[node] = 0;
            residuals[node] = 0;
        }
        reached.clear();
        return row;
    }

    private void push(int node) {
        double share = (1 - alpha) * residuals[node] / sizes[node];
        settled[node] += alpha * residuals[node];
        residuals[node] = 0;
        receive(node, share);
        for (int e = edges.start(node); e < edges.end(node); e++) {
            receive(edges.column(e), share * weights.value(e));
        }
    }

    private void receive(int node, double share) {
        double limit = TOLERANCE * sizes[node];
        if (residuals[node] <= limit && residuals[node] + share > limit) {
            queue.enqueue(node);
        }
        residuals[node] += share;
        reached.add(node);
    }
}

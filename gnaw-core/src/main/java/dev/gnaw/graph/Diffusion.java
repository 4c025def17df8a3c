package dev.gnaw.graph;

import dev.gnaw.math.Parallel;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Graph diffusion (Gasteiger et al., 2019): the largest entries of each row of {@code alpha (I - (1 - alpha) Â)^-1},
 * scaled to sum to 1. Rows are found by local pushes, so each costs the same however large the graph is.
 *
 * <p>An instance holds the working memory for one row at a time, and belongs to one thread.
 */
public final class Diffusion {
    /** A node passes its residual on while that is more than this for each of its edges. */
    private static final double TOLERANCE = 1e-4;

    private final Neighbours neighbours;
    private final IntToDoubleFunction sizes;
    private final double alpha;
    private final int kept;
    private final double[] settled;
    private final double[] residuals;
    private final byte[] seen;
    private final int[] reached;
    private int reachedCount;

    /** A ring of the nodes whose residual is over their limit. */
    private final int[] queue;

    private int tail;

    /** Hands a node's edges to {@link #spread}. */
    @FunctionalInterface
    private interface Neighbours {
        void send(Diffusion diffusion, int node, double mass);
    }

    private Diffusion(int nodes, Neighbours neighbours, IntToDoubleFunction sizes, double alpha, int kept) {
        this.neighbours = neighbours;
        this.sizes = sizes;
        this.alpha = alpha;
        this.kept = kept;
        this.settled = new double[nodes];
        this.residuals = new double[nodes];
        this.seen = new byte[nodes];
        this.reached = new int[nodes + 1];
        this.queue = new int[2 * Integer.highestOneBit(nodes + 1)];
    }

    /** For single rows of edges that keep changing. Each row is that of the edges as they then are. */
    public static Diffusion over(EditableAdjacency edges, double alpha, int kept) {
        Neighbours neighbours =
                (diffusion, node, mass) -> diffusion.spread(mass, edges.neighbours(node), null, 0, edges.degree(node));
        return new Diffusion(edges.capacity(), neighbours, node -> 1 + edges.degree(node), alpha, kept);
    }

    public static SparseMatrix of(Adjacency adjacency, double alpha, int kept) {
        return of(adjacency.entries(), null, alpha, kept);
    }

    /** Over symmetric edge weights, to which the self-loops are added. */
    public static SparseMatrix of(SparseMatrix weights, double alpha, int kept) {
        return of(weights.sparsity(), weights.values(), alpha, kept);
    }

    private static SparseMatrix of(Sparsity edges, float @Nullable [] weights, double alpha, int kept) {
        int nodes = edges.rows();
        double[] sizes = new double[nodes];
        for (int node = 0; node < nodes; node++) {
            double degree = 0;
            for (int e = edges.start(node); e < edges.end(node); e++) {
                degree += weights == null ? 1 : weights[e];
            }
            sizes[node] = 1 + degree;
        }
        int[] columns = edges.indices();
        Neighbours neighbours =
                (diffusion, node, mass) -> diffusion.spread(mass, columns, weights, edges.start(node), edges.end(node));
        SparseVector[] rows = new SparseVector[nodes];
        Parallel.blocks(nodes, (long) (nodes / TOLERANCE), (from, to) -> {
            Diffusion diffusion = new Diffusion(nodes, neighbours, node -> sizes[node], alpha, kept);
            for (int node = from; node < to; node++) {
                rows[node] = diffusion.row(node);
            }
        });
        return SparseMatrix.ofRows(nodes, nodes, node -> rows[node]);
    }

    /** One row, with the bits that it has in the whole matrix. */
    public SparseVector row(int source) {
        seen[source] = 1;
        reached[0] = source;
        reachedCount = 1;
        residuals[source] = 1;
        queue[0] = source;
        tail = 1;
        for (int head = 0; head != tail; head++) {
            push(queue[head & (queue.length - 1)]);
        }
        return harvest();
    }

    /** The nodes that the last row's pushes reached. Only a change to the edges of one of them can change that row. */
    public int[] reached() {
        return Arrays.copyOf(reached, reachedCount);
    }

    private void push(int node) {
        double size = sizes.applyAsDouble(node);
        double mass = (1 - alpha) * residuals[node] / size;
        settled[node] += alpha * residuals[node];
        residuals[node] = mass;
        queue[tail & (queue.length - 1)] = node;
        tail += negative(TOLERANCE * size - mass);
        neighbours.send(this, node, mass);
    }

    /** Branches here would be mispredicted, so each list is always written to, and grows by 0 or 1. */
    private void spread(double mass, int[] nodes, float @Nullable [] weights, int from, int to) {
        int end = tail;
        int count = reachedCount;
        for (int e = from; e < to; e++) {
            int node = nodes[e];
            double limit = TOLERANCE * sizes.applyAsDouble(node);
            double before = residuals[node];
            double after = before + (weights == null ? mass : mass * weights[e]);
            residuals[node] = after;
            queue[end & (queue.length - 1)] = node;
            end += negative(limit - after) - negative(limit - before);
            reached[count] = node;
            count += 1 - seen[node];
            seen[node] = 1;
        }
        tail = end;
        reachedCount = count;
    }

    private static int negative(double x) {
        return (int) (Double.doubleToRawLongBits(x) >>> 63);
    }

    /** Keeps the largest of what the pushes left, and clears the working memory. */
    private SparseVector harvest() {
        double[] scores = new double[reachedCount];
        for (int at = 0; at < reachedCount; at++) {
            scores[at] = score(reached[at]);
        }
        int[] chosen = Selection.topItems(reached, scores, kept);
        double total = 0;
        for (int node : chosen) {
            total += score(node);
        }
        float[] values = new float[chosen.length];
        for (int at = 0; at < values.length; at++) {
            values[at] = (float) (score(chosen[at]) / total);
        }
        for (int at = 0; at < reachedCount; at++) {
            settled[reached[at]] = 0;
            residuals[reached[at]] = 0;
            seen[reached[at]] = 0;
        }
        return new SparseVector(chosen, values);
    }

    /** The pushes follow a random walk; dividing by the root of the degree gives the symmetric form. */
    private double score(int node) {
        return (settled[node] + alpha * residuals[node]) / Math.sqrt(sizes.applyAsDouble(node));
    }
}

package dev.gnaw.attack;

import dev.gnaw.autodiff.Tape;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Flip;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;
import dev.gnaw.math.kernel.Kernels;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Network;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * A graph in which some pairs are flipped in part: at strength s an absent edge weighs s, and a present one 1 - s. Any
 * network can be differentiated with respect to those strengths, in memory linear in the edges and the pairs.
 */
public final class SoftFlips {
    private final GraphView whole;
    private final Sparsity byLowerEnd;

    /** For each entry of that, its place among the pairs. */
    private final int[] places;

    /** For each entry, -1 if the graph has the edge, and otherwise 1. */
    private final float[] signs;

    /** Takes a view of the whole graph, and {@link Flip#key keys}. A repeated key counts only where it first stands. */
    public SoftFlips(GraphView whole, long[] pairs) {
        Sparsity edges = whole.graph().adjacency().entries();
        int nodes = edges.rows();
        int[] ends = new int[nodes + 1];
        for (long pair : pairs) {
            ends[Flip.ofKey(pair).u() + 1]++;
        }
        for (int u = 0; u < nodes; u++) {
            ends[u + 1] += ends[u];
        }
        // A counting sort by the lower end, of each pair's higher end beside its place.
        long[] sorted = new long[pairs.length];
        for (int p = 0; p < pairs.length; p++) {
            Flip pair = Flip.ofKey(pairs[p]);
            sorted[ends[pair.u()]++] = (long) pair.v() << 32 | p;
        }
        int[] offsets = new int[nodes + 1];
        int[] columns = new int[pairs.length];
        int[] lastPairedWith = new int[nodes];
        Arrays.fill(lastPairedWith, -1);
        this.places = new int[pairs.length];
        this.signs = new float[pairs.length];
        for (int u = 0, at = 0, e = 0; u < nodes; offsets[++u] = e) {
            for (; at < ends[u]; at++) {
                int v = (int) (sorted[at] >>> 32);
                if (lastPairedWith[v] != u) {
                    lastPairedWith[v] = u;
                    places[e] = (int) sorted[at];
                    columns[e++] = v;
                }
            }
        }
        this.whole = whole;
        this.byLowerEnd = new Sparsity(offsets, Arrays.copyOf(columns, offsets[nodes]), nodes);
        byLowerEnd.forRanges(nodes, Kernels.WIDTH, range -> {
            for (int u = range.from(); u < range.to(); u++) {
                for (int e = offsets[u]; e < offsets[u + 1]; e++) {
                    signs[e] = edges.find(u, columns[e]) >= 0 ? -1 : 1;
                }
            }
        });
    }

    /**
     * The derivative of a loss with respect to each pair's strength.
     *
     * @param lossGradient from the logits to the loss's gradient with respect to them
     */
    public float[] gradient(Network network, float[] strengths, UnaryOperator<DenseMatrix> lossGradient) {
        Tape tape = new Tape();
        Tensor changes =
                tape.variable(DenseMatrix.tabulate(1, byLowerEnd.size(), (i, e) -> signs[e] * strengths[places[e]]));
        Tensor logits = network.logits(whole.changing(byLowerEnd, changes));
        tape.backward(logits, lossGradient.apply(logits.value()));
        float[] g = changes.gradient().data();
        float[] gradients = new float[strengths.length];
        for (int e = 0; e < byLowerEnd.size(); e++) {
            gradients[places[e]] = signs[e] * g[e];
        }
        return gradients;
    }
}

package dev.gnaw.attack;

import dev.gnaw.autodiff.Tape;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Flip;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;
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
    private final Sparsity entries;
    private final int[] forward;
    private final int[] backward;
    private final boolean[] present;

    /** The pairs are distinct {@link Flip#key keys}, and the view is that of the whole graph. */
    public SoftFlips(GraphView whole, long[] pairs) {
        Sparsity edges = whole.graph().adjacency().entries();
        int nodes = edges.rows();
        this.whole = whole;
        this.forward = new int[pairs.length];
        this.backward = new int[pairs.length];
        this.present = new boolean[pairs.length];
        int[] offsets = new int[nodes + 1];
        for (int p = 0; p < pairs.length; p++) {
            Flip pair = Flip.ofKey(pairs[p]);
            present[p] = edges.find(pair.u(), pair.v()) >= 0;
            if (!present[p]) {
                offsets[pair.u() + 1]++;
                offsets[pair.v() + 1]++;
            }
        }
        for (int node = 0; node < nodes; node++) {
            offsets[node + 1] += offsets[node] + 1 + edges.length(node);
        }
        // Each row holds its self-loop, its edges and then its new pairs.
        int[] columns = new int[offsets[nodes]];
        int[] next = offsets.clone();
        for (int node = 0; node < nodes; node++) {
            columns[next[node]++] = node;
            for (int e = edges.start(node); e < edges.end(node); e++) {
                columns[next[node]++] = edges.column(e);
            }
        }
        for (int p = 0; p < pairs.length; p++) {
            Flip pair = Flip.ofKey(pairs[p]);
            int u = pair.u();
            int v = pair.v();
            forward[p] = present[p] ? offsets[u] + 1 + edges.find(u, v) - edges.start(u) : next[u]++;
            backward[p] = present[p] ? offsets[v] + 1 + edges.find(v, u) - edges.start(v) : next[v]++;
            columns[forward[p]] = v;
            columns[backward[p]] = u;
        }
        this.entries = new Sparsity(offsets, columns, nodes);
    }

    /**
     * The derivative of a loss with respect to each pair's strength.
     *
     * @param lossGradient from the logits to the loss's gradient with respect to them
     */
    public float[] gradient(Network network, float[] strengths, UnaryOperator<DenseMatrix> lossGradient) {
        DenseMatrix soft = new DenseMatrix(1, entries.size());
        float[] w = soft.data();
        Arrays.fill(w, 0, entries.size(), 1);
        for (int p = 0; p < strengths.length; p++) {
            w[forward[p]] = present[p] ? 1 - strengths[p] : strengths[p];
            w[backward[p]] = w[forward[p]];
        }
        Tape tape = new Tape();
        Tensor weights = tape.variable(soft);
        Tensor logits = network.logits(whole.reweighted(entries, weights));
        tape.backward(logits, lossGradient.apply(logits.value()));
        float[] g = weights.gradient().data();
        float[] gradients = new float[strengths.length];
        for (int p = 0; p < gradients.length; p++) {
            gradients[p] = (present[p] ? -1 : 1) * (g[forward[p]] + g[backward[p]]);
        }
        return gradients;
    }
}

package dev.gnaw.attack.targeted;

import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.Arrays;
import java.util.List;

/**
 * A two-layer GCN, with its edge gradient in closed form. With G the gradient for the normalised matrix, and s and
 * the sums as in {@link IncrementalGcn}:
 *
 * <pre>
 * G_uv = dLogits_u . message_v / s_v + dHidden_u . embedding_v
 * r_u  = s_u^2 / 2 x sum over k in N[u] of (G_uk + G_ku) s_u s_k
 * g_uv = (G_uv + G_vu) s_u s_v - r_u - r_v
 * </pre>
 *
 * The first term lives on the targets and the second on their neighbours, so a row costs two dot products a node.
 */
final class GcnFlipModel implements FlipModel {
    private final IncrementalGcn state;
    private final DenseMatrix secondTransposed;
    private final IndexSet reached;
    private final DenseMatrix messageGradients;
    private final double[] throughDegree;
    private final double[] row;

    GcnFlipModel(TwoLayerGcn weights, Graph graph) {
        state = new IncrementalGcn(weights, graph, 0);
        secondTransposed = weights.second().transpose();
        reached = new IndexSet(graph.nodeCount());
        messageGradients = new DenseMatrix(graph.nodeCount(), weights.classes());
        throughDegree = new double[graph.nodeCount()];
        row = new double[graph.nodeCount()];
    }

    @Override
    public double[] logits(int node) {
        return state.logits(node);
    }

    @Override
    public void flip(Flip flip) {
        state.flip(flip.u(), flip.v());
    }

    @Override
    public void reset() {
        state.rollback();
    }

    @Override
    public void gradients(List<Target> targets, TargetLoss loss, RowReader reader) {
        TargetLoss.Seeds seeds = loss.seeds(targets, this::logits);
        DenseMatrix logitGradients = seeds.rows();
        Arrays.fill(throughDegree, 0);
        backThroughSecondLayer(targets, logitGradients);
        DenseMatrix hiddenGradients = backThroughFirstLayer();
        int[] nearby = reached.toArray();
        for (int i = 0; i < targets.size(); i++) {
            int t = targets.get(i).node();
            // Targets were reached first, so row i of both gradients is this target's.
            for (int v = 0; v < row.length; v++) {
                row[v] = logitGradients.dot(i, state.messages(), v)
                        + hiddenGradients.dot(i, state.embeddings(), v) * state.scale(v);
            }
            for (int j = 0; j < nearby.length; j++) {
                double back = j < targets.size() ? logitGradients.dot(j, state.messages(), t) / state.scale(t) : 0;
                row[nearby[j]] += (back + hiddenGradients.dot(j, state.embeddings(), t)) * state.scale(nearby[j]);
            }
            for (int v = 0; v < row.length; v++) {
                row[v] = seeds.scale() * (row[v] * state.scale(t) - degreeTerm(t) - degreeTerm(v));
            }
            row[t] = 0;
            reader.accept(t, row);
        }
        Arrays.stream(nearby).forEach(messageGradients::clearRow);
        reached.clear();
    }

    private void backThroughSecondLayer(List<Target> targets, DenseMatrix logitGradients) {
        targets.forEach(target -> reached.add(target.node()));
        for (int i = 0; i < targets.size(); i++) {
            int t = targets.get(i).node();
            for (int k : state.edges().closedNeighbours(t)) {
                reached.add(k);
                messageGradients.addRow(k, state.scale(t), logitGradients, i);
                addToBothEnds(t, k, logitGradients.dot(i, state.messages(), k) * state.scale(t));
            }
        }
    }

    /** The gradient before the activation, with a row for each reached node. */
    private DenseMatrix backThroughFirstLayer() {
        int[] nodes = reached.toArray();
        DenseMatrix gradients = messageGradients.select(nodes).times(secondTransposed);
        for (int j = 0; j < nodes.length; j++) {
            int u = nodes[j];
            state.backThroughActivation(u, gradients, j);
            for (int k : state.edges().closedNeighbours(u)) {
                addToBothEnds(u, k, gradients.dot(j, state.embeddings(), k) * state.scale(u) * state.scale(k));
            }
        }
        return gradients;
    }

    private void addToBothEnds(int u, int v, double term) {
        throughDegree[u] += term;
        throughDegree[v] += term;
    }

    private double degreeTerm(int node) {
        return throughDegree[node] * state.scale(node) * state.scale(node) / 2;
    }
}

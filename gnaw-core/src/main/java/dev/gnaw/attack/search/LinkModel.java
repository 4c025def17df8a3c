package dev.gnaw.attack.search;

import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.incremental.IncrementalGcn;

/**
 * What a new link does to the logits at its ends, learnt from the links that have been tried:
 *
 * <pre>
 * change at u, from a link to v  =  sensitivity_u pull_v + drift_u
 * </pre>
 *
 * It assumes nothing of the architecture, nor that like links to like, and a prediction costs a hundredth of a trial.
 */
final class LinkModel {
    /** The learning rate never falls below this, since the graph keeps changing. */
    private static final float LEAST_RATE = 0.1f;

    private final DenseMatrix pulls;
    private final DenseMatrix drifts;
    private final float[] sensitivities;
    private final int[] pulled;
    private final int[] moved;

    /** It starts from the guess that a link draws a node's logits towards its partner's. */
    LinkModel(Graph graph, DenseMatrix logits) {
        int nodes = graph.nodeCount();
        pulls = new DenseMatrix(nodes, logits.columns());
        drifts = new DenseMatrix(nodes, logits.columns());
        sensitivities = new float[nodes];
        pulled = new int[nodes];
        moved = new int[nodes];

        for (int node = 0; node < nodes; node++) {
            float scale = IncrementalGcn.scaleAt(graph.degree(node) + 1);
            sensitivities[node] = scale;
            pulls.addRow(node, scale, logits, node);
            drifts.addRow(node, -scale * scale, logits, node);
        }
    }

    /** Takes in how a node's logits changed under a link to a partner. The change is one row, and is used up. */
    void learn(int node, int partner, DenseMatrix change) {
        float sensitivity = sensitivities[node];
        change.addRow(0, -sensitivity, pulls, partner);
        change.addRow(0, -1, drifts, node);
        // The error is shared between the two nodes, and the one that is less well known takes more of it.
        float ofNode = Math.max(LEAST_RATE, 1f / (2 + moved[node]++));
        float ofPartner = Math.max(LEAST_RATE, 1f / (2 + pulled[partner]++));
        float along = change.dot(0, pulls, partner) / (pulls.dot(partner, pulls, partner) + 1);
        sensitivities[node] = Math.max(sensitivity / 2, Math.max(0.02f, sensitivity + ofNode * along / 2));
        drifts.addRow(node, ofNode, change, 0);
        pulls.addRow(partner, ofPartner * sensitivity / (sensitivity * sensitivity + 0.01f), change, 0);
    }

    /** Where each node draws a partner's logits, for reading. */
    DenseMatrix pulls() {
        return pulls;
    }

    /** Returns what any link adds to a node's margin of one class over another. */
    float drift(int node, int label, int rival) {
        return drifts.get(node, label) - drifts.get(node, rival);
    }

    /** Returns what the partner's pull adds to that margin. */
    float pull(int node, int partner, int label, int rival) {
        return sensitivities[node] * (pulls.get(partner, label) - pulls.get(partner, rival));
    }
}

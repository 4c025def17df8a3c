package dev.gnaw.attack.targeted;

import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.IndexSet;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.Arrays;
import java.util.List;

/**
 * The exact margins of the linear surrogate {@code Â Â X W} after any one flip, at a few operations a class.
 *
 * <p>With the sums of {@link IncrementalGcn}, {@code outer_t = sum over k in N[t] of inner_k / D_k}. Flipping (u, v)
 * changes {@code s_u} and {@code s_v}, which reaches t along its two-step paths to them, and changes the terms k = u and
 * k = v themselves. Nothing else moves.
 */
final class LinearScores {
    private final IncrementalGcn state;
    private final EditableAdjacency edges;
    private final int classes;
    private final double[] scores;
    private final double[] paths;
    private final boolean[] nearTarget;
    private final boolean[] nearEnd;
    private final IndexSet reached;

    /** The nodes within two steps of a target, each with the sum of {@code 1 / D_k} over the nodes k in between. */
    private record Reach(Target target, int[] nodes, double[] paths) {}

    LinearScores(TwoLayerGcn linear, Graph graph) {
        state = new IncrementalGcn(linear, graph, 0);
        edges = state.edges();
        classes = linear.classes();
        scores = new double[graph.nodeCount()];
        paths = new double[scores.length];
        nearTarget = new boolean[scores.length];
        nearEnd = new boolean[scores.length];
        reached = new IndexSet(scores.length);
    }

    void flip(Flip flip) {
        state.flip(flip.u(), flip.v());
        state.commit();
    }

    /** For each target u and node v, the sum over all the targets of (best other logit - own logit) after flip (u, v). */
    void forEachRow(List<Target> targets, FlipModel.RowReader reader) {
        List<Reach> reaches = targets.stream().map(this::reach).toList();
        for (Target end : targets) {
            int u = end.node();
            Arrays.fill(scores, 0);
            mark(nearEnd, u, true);
            // What the targets that are far from v contribute, when the flip adds an edge and when it removes one.
            double[] unmoved = new double[2];
            for (Reach reach : reaches) {
                addMargins(reach, u, unmoved);
            }
            for (int v = 0; v < scores.length; v++) {
                scores[v] += unmoved[nearEnd[v] ? 1 : 0];
            }
            mark(nearEnd, u, false);
            scores[u] = Double.NEGATIVE_INFINITY;
            reader.accept(u, scores);
        }
    }

    private Reach reach(Target target) {
        for (int k : edges.closedNeighbours(target.node())) {
            double weight = 1.0 / (edges.degree(k) + 1);
            for (int v : edges.closedNeighbours(k)) {
                reached.add(v);
                paths[v] += weight;
            }
        }
        int[] nodes = reached.toArray();
        double[] weights = new double[nodes.length];
        for (int i = 0; i < nodes.length; i++) {
            weights[i] = paths[nodes[i]];
            paths[nodes[i]] = 0;
        }
        reached.clear();
        return new Reach(target, nodes, weights);
    }

    private void addMargins(Reach reach, int u, double[] unmoved) {
        Target target = reach.target;
        for (int i = 0; i < reach.nodes.length; i++) {
            paths[reach.nodes[i]] = reach.paths[i];
        }
        mark(nearTarget, target.node(), true);
        if (nearTarget[u]) {
            for (int v = 0; v < scores.length; v++) {
                scores[v] += margin(target, u, v);
            }
        } else {
            double[] far = {farMargin(target, u, 1), edges.degree(u) == 0 ? 0 : farMargin(target, u, -1)};
            unmoved[0] += far[0];
            unmoved[1] += far[1];
            for (int v : reach.nodes) {
                scores[v] += margin(target, u, v) - far[nearEnd[v] ? 1 : 0];
            }
        }
        mark(nearTarget, target.node(), false);
        for (int v : reach.nodes) {
            paths[v] = 0;
        }
    }

    /** The margin of a target that is not next to u, and more than two steps from the flip's other end. */
    private double farMargin(Target target, int u, int sign) {
        double shift = (IncrementalGcn.scaleAt(edges.degree(u) + sign) - state.scale(u)) * paths[u];
        return margin(target, state.scale(target.node()), u, shift, 0, u, 0, 0);
    }

    private double margin(Target target, int u, int v) {
        if (u == v) {
            return 0;
        }
        int t = target.node();
        int sign = nearEnd[v] ? -1 : 1;
        double scaleU = IncrementalGcn.scaleAt(edges.degree(u) + sign);
        double scaleV = IncrementalGcn.scaleAt(edges.degree(v) + sign);
        double shiftU = scaleU - state.scale(u);
        double shiftV = scaleV - state.scale(v);
        // The weight 1 / D with which each end's inner sum enters the target's outer sum, before and after.
        double beforeU = nearTarget[u] ? (double) state.scale(u) * state.scale(u) : 0;
        double beforeV = nearTarget[v] ? (double) state.scale(v) * state.scale(v) : 0;
        double afterU = nearTarget[u] != (t == v) ? scaleU * scaleU : 0;
        double afterV = nearTarget[v] != (t == u) ? scaleV * scaleV : 0;
        double changeU = afterU - beforeU;
        double changeV = afterV - beforeV;
        double ofU = shiftU * (paths[u] + changeU + (sign < 0 ? changeV : 0)) + sign * scaleU * afterV;
        double ofV = shiftV * (paths[v] + changeV + (sign < 0 ? changeU : 0)) + sign * scaleV * afterU;
        double scale = t == u ? scaleU : t == v ? scaleV : state.scale(t);
        return margin(target, scale, u, ofU, changeU, v, ofV, changeV);
    }

    /** The margin once the target's outer sum has gained these multiples of each end's embedding and inner sum. */
    private double margin(
            Target target,
            double scale,
            int u,
            double embeddingU,
            double innerU,
            int v,
            double embeddingV,
            double innerV) {
        double own = 0;
        double other = Double.NEGATIVE_INFINITY;
        for (int c = 0; c < classes; c++) {
            double outer = state.outer().get(target.node(), c)
                    + embeddingU * state.embeddings().get(u, c)
                    + embeddingV * state.embeddings().get(v, c)
                    + innerU * state.inner().get(u, c)
                    + innerV * state.inner().get(v, c);
            double logit = scale * outer + state.weights().secondBias().get(0, c);
            if (c == target.label()) {
                own = logit;
            } else if (logit > other) {
                other = logit;
            }
        }
        return other - own;
    }

    private void mark(boolean[] flags, int node, boolean value) {
        flags[node] = value;
        for (int neighbour : edges.neighbours(node)) {
            flags[neighbour] = value;
        }
    }
}

package dev.gnaw.attack.injection.greedy;

import dev.gnaw.attack.search.Objective;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.incremental.IncrementalGcn;

/**
 * The harm to a GCN on a graph into which fakes are going, kept up to date where they reach. What a hub does to its
 * neighbours is taken from a gradient, until the next {@link #survey}.
 */
final class IncrementalObjective {
    /** A {@link #pull} has sixteen bits for a class. */
    static final int MOST_CLASSES = 1 << 16;

    private final IncrementalGcn model;
    private final Objective objective;
    private final DenseMatrix secondTransposed;
    private final DenseMatrix firstTransposed;
    private final DenseMatrix logits;
    private final DenseMatrix neighbourGradients;
    private final float[] harms;

    /** For each node as of the last commit, its own harm and what it does as a hub. */
    private final float[] committed;

    IncrementalObjective(IncrementalGcn model, Objective objective) {
        this.model = model;
        this.objective = objective;
        this.secondTransposed = model.weights().second().transpose();
        this.firstTransposed = model.weights().first().transpose();
        this.logits = new DenseMatrix(1, model.weights().classes());
        this.harms = new float[model.edges().nodeCount()];
        this.committed = new float[harms.length];
        this.neighbourGradients = new DenseMatrix(harms.length, logits.columns());
    }

    IncrementalGcn model() {
        return model;
    }

    Objective objective() {
        return objective;
    }

    /** Lets all nodes hear the hubs, and takes each node's harm and each hub's gradient anew. It must come first. */
    void survey() {
        model.hearHubs();
        long[] pulls = new long[harms.length];
        int[] nodes = objective.nodes();
        Parallel.blocks(nodes.length, 32L * nodes.length * logits.stride(), (from, to) -> {
            DenseMatrix row = new DenseMatrix(1, logits.columns());
            for (int at = from; at < to; at++) {
                int node = nodes[at];
                model.logits(node, row);
                harms[node] = objective.harm(node, row, 0);
                int label = objective.label(node);
                pulls[node] = pull(
                        label,
                        objective.rule().rival(row, 0, label),
                        model.scale(node) * objective.slope(node, row, 0));
            }
        });
        Sparsity edges = model.edges().original().entries();
        Parallel.blocks(harms.length, 32L * edges.size(), (from, to) -> {
            long[] fetched = new long[edges.range(from, to).longest()];
            for (int node = from; node < to; node++) {
                if (model.isHub(node)) {
                    sumPulls(node, edges, pulls, fetched);
                }
                committed[node] = withNeighbours(node);
            }
        });
    }

    /** A node's class, rival and slope in one word, since its neighbours fetch them together. */
    private static long pull(int label, int rival, float slope) {
        return (long) label << 48 | (long) rival << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits(slope));
    }

    /** All are fetched before any is added, so that their misses overlap. */
    private void sumPulls(int hub, Sparsity edges, long[] pulls, long[] fetched) {
        int start = edges.start(hub);
        int count = edges.length(hub);
        for (int at = 0; at < count; at++) {
            fetched[at] = pulls[edges.column(start + at)];
        }
        neighbourGradients.clearRow(hub);
        for (int at = 0; at < count; at++) {
            float slope = Float.intBitsToFloat((int) fetched[at]);
            neighbourGradients.add(hub, (char) (fetched[at] >>> 48), -slope);
            neighbourGradients.add(hub, (char) (fetched[at] >>> 32), slope);
        }
    }

    private float withNeighbours(int node) {
        return harms[node] + (model.isHub(node) ? neighbourGradients.dot(node, model.messages(), node) : 0);
    }

    /** About how far a change in a hub's message raises its neighbours' harm. */
    float neighbourGain(int hub, DenseMatrix change) {
        return neighbourGradients.dot(hub, change, 0);
    }

    /** Adds the gradient of a node's harm in any message that it hears, to a row of a sum. */
    private void addGradient(int node, DenseMatrix sum, int row) {
        if (objective.counts(node)) {
            model.logits(node, logits);
            objective.addGradient(node, logits, 0, model.scale(node), sum, row);
        }
    }

    /** A node's harm, as of the last {@link #gain}. */
    float harm(int node) {
        return harms[node];
    }

    /** How far the edits since the last commit have raised the harm. */
    double gain() {
        IndexSet changed = model.changed();
        double gain = 0;
        for (int at = 0; at < changed.size(); at++) {
            int node = changed.get(at);
            if (node < harms.length) {
                update(node);
                gain += withNeighbours(node) - committed[node];
            }
        }
        return gain;
    }

    /** Keeps the edits, which {@link #gain} must have seen. */
    void commit() {
        for (int node : model.changed().toArray()) {
            if (node < harms.length) {
                committed[node] = withNeighbours(node);
            }
        }
        model.commit();
    }

    void rollback() {
        int[] changed = model.changed().toArray();
        model.rollback();
        for (int node : changed) {
            update(node);
        }
    }

    /** The direction in which a fake's features raise the harm fastest, at unit length. */
    DenseMatrix ascent(int fake) {
        int[] receivers = model.edges().closedNeighbours(fake);
        DenseMatrix messageGradients = new DenseMatrix(receivers.length, logits.columns());
        for (int i = 0; i < receivers.length; i++) {
            addGradient(receivers[i], messageGradients, i);
            if (model.isHub(receivers[i])) {
                messageGradients.addRow(i, 1, neighbourGradients, receivers[i]);
            } else {
                for (int node : model.edges().neighbours(receivers[i])) {
                    addGradient(node, messageGradients, i);
                }
            }
        }
        DenseMatrix hiddenGradients = messageGradients.times(secondTransposed);
        DenseMatrix embeddingGradient = new DenseMatrix(1, hiddenGradients.columns());
        for (int i = 0; i < receivers.length; i++) {
            model.backThroughActivation(receivers[i], hiddenGradients, i);
            embeddingGradient.addRow(0, model.scale(receivers[i]), hiddenGradients, i);
        }
        DenseMatrix direction = embeddingGradient.times(firstTransposed);
        direction.scale((float) (1 / Math.sqrt(direction.dot(0, 0) + Float.MIN_NORMAL)));
        return direction;
    }

    private void update(int node) {
        if (objective.counts(node)) {
            model.logits(node, logits);
            harms[node] = objective.harm(node, logits, 0);
        }
    }
}

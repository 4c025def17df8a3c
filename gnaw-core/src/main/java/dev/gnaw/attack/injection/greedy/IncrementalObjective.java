package dev.gnaw.attack.injection.greedy;

import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.model.incremental.IncrementalGcn;

/** The expected accuracy of a GCN on a graph into which fakes are going, kept up to date where they reach. */
final class IncrementalObjective {

    private final IncrementalGcn model;
    private final DenseMatrix secondTransposed;
    private final DenseMatrix firstTransposed;
    private final DenseMatrix logits;
    private final float[] committed;
    private final float[] chances;
    private final ExpectedAccuracy objective;
    private final int hubDegree;
    private DenseMatrix neighbourGradients;

    IncrementalObjective(IncrementalGcn model, ExpectedAccuracy objective, int hubDegree) {
        this.model = model;
        this.hubDegree = hubDegree;
        this.objective = objective;
        this.secondTransposed = model.weights().second().transpose();
        this.firstTransposed = model.weights().first().transpose();
        this.logits = new DenseMatrix(1, model.weights().classes());
        this.committed = new float[model.edges().nodeCount()];
        this.chances = new float[committed.length];
        updateAll();
        this.neighbourGradients = new DenseMatrix(chances.length, logits.columns());
    }

    IncrementalGcn model() {
        return model;
    }

    ExpectedAccuracy objective() {
        return objective;
    }

    /** Makes the present logits another model's. */
    void anchor(DenseMatrix others) {
        model.anchor(others);
        updateAll();
    }

    private void updateAll() {
        for (int node = 0; node < chances.length; node++) {
            update(node);
            committed[node] = chances[node];
        }
    }

    /** Takes the gradient in each real node's message, through its neighbours. A hub is judged by it from now on. */
    void surveyHubs() {
        DenseMatrix gradients = new DenseMatrix(chances.length, logits.columns());
        for (int node = 0; node < chances.length; node++) {
            addGradient(node, 1, gradients, node);
        }
        neighbourGradients = model.edges().timesOriginal(gradients);
    }

    boolean isHub(int node) {
        return node < chances.length && model.edges().degree(node) > hubDegree;
    }

    /** About how far a change in a hub's message lowers its neighbours' chances. */
    float neighbourGain(int hub, DenseMatrix change) {
        return -neighbourGradients.dot(hub, change, 0);
    }

    /** Adds a multiple of the gradient of a node's chance in any message that it hears, to a row of a sum. */
    private void addGradient(int node, float multiple, DenseMatrix sum, int row) {
        if (objective.counts(node)) {
            model.logits(node, logits);
            objective.addGradient(node, logits, 0, multiple * model.scale(node), sum, row);
        }
    }

    /** The chance that a target is right, as of the last {@link #gain}. */
    float chance(int node) {
        return chances[node];
    }

    /** How far the edits since the last commit have lowered the objective. */
    double gain() {
        IndexSet changed = model.changed();
        double gain = 0;
        for (int at = 0; at < changed.size(); at++) {
            int node = changed.get(at);
            if (update(node)) {
                gain += committed[node] - chances[node];
            }
        }
        return gain;
    }

    void commit() {
        copyChanged(chances, committed);
        model.commit();
    }

    void rollback() {
        copyChanged(committed, chances);
        model.rollback();
    }

    /** The direction in which a fake's features lower the objective fastest, at unit length. */
    DenseMatrix descent(int fake) {
        int[] receivers = model.edges().closedNeighbours(fake);
        DenseMatrix messageGradients = new DenseMatrix(receivers.length, logits.columns());
        for (int i = 0; i < receivers.length; i++) {
            addGradient(receivers[i], -1, messageGradients, i);
            if (isHub(receivers[i])) {
                messageGradients.addRow(i, -1, neighbourGradients, receivers[i]);
            } else {
                for (int node : model.edges().neighbours(receivers[i])) {
                    addGradient(node, -1, messageGradients, i);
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

    private boolean update(int node) {
        if (objective.counts(node)) {
            model.logits(node, logits);
            chances[node] = objective.of(node, logits, 0);
        }
        return objective.counts(node);
    }

    private void copyChanged(float[] from, float[] to) {
        for (int node : model.changed().toArray()) {
            if (node < from.length) {
                to[node] = from[node];
            }
        }
    }
}

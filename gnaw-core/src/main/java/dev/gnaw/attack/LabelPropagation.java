package dev.gnaw.attack;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.incremental.IncrementalGcn;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;

/**
 * Class probabilities smoothed over the graph, {@code Z = alpha D^-1/2 A D^-1/2 Z + (1 - alpha) Z0} (LPGIA, Eq. 6).
 *
 * <p>After a fake is added, the equation's residual is pushed from node to node until its length is everywhere under a tenth of the
 * model's tolerance, for each unit of the root of the node's degree. What is left is kept, so the error does not grow with the number of fakes.
 */
public final class LabelPropagation {
    /** Pushing ends only for a tolerance above 0. */
    private static final float LEAST_TOLERANCE = 1e-6f;

    private static final int ITERATIONS = 50;

    private final float alpha;
    private final EditableAdjacency edges;
    private final float[] scales;
    private final DenseMatrix start;
    private final DenseMatrix smoothed;
    private final DenseMatrix residuals;
    private final DenseMatrix row;
    private final IntArrayFIFOQueue queue = new IntArrayFIFOQueue();
    private final boolean[] queued;
    private float tolerance;

    /** Smooths the softmax of the logits, with room for this many fakes. */
    public LabelPropagation(Adjacency adjacency, DenseMatrix logits, double alpha, int fakes) {
        int capacity = adjacency.nodeCount() + fakes;
        this.alpha = (float) alpha;
        this.edges = new EditableAdjacency(adjacency, capacity);
        this.scales = new float[capacity];
        this.queued = new boolean[capacity];
        this.row = new DenseMatrix(1, logits.columns());
        this.residuals = new DenseMatrix(capacity, logits.columns());
        this.start = logits.resized(capacity);
        for (int node = 0; node < adjacency.nodeCount(); node++) {
            Exponentials.softmaxInPlace(start, node);
            scales[node] = scaleAt(adjacency.degree(node));
        }
        this.smoothed = smooth(adjacency, start, alpha).resized(capacity);
    }

    /** Fifty steps of Eq. 6. The rows of the result do not sum to 1. */
    public static DenseMatrix smooth(Adjacency adjacency, DenseMatrix probabilities, double alpha) {
        return smooth(adjacency, probabilities, alpha, ITERATIONS);
    }

    static DenseMatrix smooth(Adjacency adjacency, DenseMatrix probabilities, double alpha, int steps) {
        Sparsity entries = adjacency.entries();
        float[] weights = Edges.tabulate(
                        entries,
                        (i, e) -> alpha * scaleAt(entries.length(i)) * scaleAt(entries.length(entries.column(e))))
                .value()
                .data();
        DenseMatrix current = probabilities;
        for (int step = 0; step < steps; step++) {
            current = entries.times(weights, entries.rows(), current);
            current.add((float) (1 - alpha), probabilities);
        }
        return current;
    }

    private static float scaleAt(int degree) {
        return degree == 0 ? 0 : (float) (1 / Math.sqrt(degree));
    }

    /** A node's smoothed probabilities, scaled to sum to 1. */
    public double[] distribution(int node) {
        double[] values = smoothed.values(node);
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        for (int c = 0; c < values.length; c++) {
            values[c] /= sum;
        }
        return values;
    }

    /** Takes in the fake that the model has just been given, and the predictions that it changed. */
    public void refresh(int[] links, IncrementalGcn model) {
        tolerance = Math.max(LEAST_TOLERANCE, model.tolerance() / 10);
        int fake = edges.addNode();
        scales[fake] = scaleAt(links.length);
        for (int node : links) {
            float scale = scaleAt(edges.degree(node) + 1);
            for (int neighbour : edges.neighbours(node)) {
                reweigh(node, neighbour, (scale - scales[node]) * scales[neighbour]);
            }
            scales[node] = scale;
            edges.flip(fake, node);
            reweigh(node, fake, scale * scales[fake]);
        }
        for (int node : model.changed().toArray()) {
            model.logits(node, row);
            Exponentials.softmaxInPlace(row, 0);
            residuals.addRow(node, alpha - 1, start, node);
            start.setRow(node, row, 0);
            addResidual(node, 1 - alpha, start, node);
        }
        while (!queue.isEmpty()) {
            push(queue.dequeueInt());
        }
    }

    private void reweigh(int u, int v, float change) {
        addResidual(u, alpha * change, smoothed, v);
        addResidual(v, alpha * change, smoothed, u);
    }

    private void push(int node) {
        queued[node] = false;
        row.setRow(0, residuals, node);
        residuals.clearRow(node);
        smoothed.addRow(node, 1, row, 0);
        for (int neighbour : edges.neighbours(node)) {
            addResidual(neighbour, alpha * scales[node] * scales[neighbour], row, 0);
        }
    }

    private void addResidual(int node, float multiple, DenseMatrix source, int sourceRow) {
        residuals.addRow(node, multiple, source, sourceRow);
        if (!queued[node]
                && residuals.dot(node, residuals, node) * scales[node] * scales[node] > tolerance * tolerance) {
            queued[node] = true;
            queue.enqueue(node);
        }
    }
}

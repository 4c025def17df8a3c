package dev.gnaw.model.defence;

import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.math.Matrix;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Network;
import dev.gnaw.model.SimilarityFilter.Measure;
import dev.gnaw.model.SimilarityFilter.Similarity;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.NodeValues;
import dev.gnaw.model.incremental.RowTable;
import dev.gnaw.model.incremental.Rows;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** {@link GnnGuard} row by row. A node's values along its edges are an array, with its self-loop last. */
final class GnnGuardRows {
    /** The stored features that a cosine reads in the time of one operation on rows. */
    private static final int FEATURES_AN_OPERATION = 4;

    /** The cosines of a layer's input, the table that they follow, and what each costs. */
    private record Cosines(Similarity similarity, RowTable source, int cost) {}

    /** A layer's edge weights, and for each node the inverse root of their sum. */
    private record Weights(NodeValues<float[]> values, RowTable scales) {}

    private final GnnGuard guard;
    private final Network network;
    private final IncrementalNetwork graph;
    private final EditableAdjacency edges;

    GnnGuardRows(GnnGuard guard, Network network, IncrementalNetwork graph) {
        this.guard = guard;
        this.network = network;
        this.graph = graph;
        this.edges = graph.edges();
    }

    Rows logits() {
        Matrix features = graph.graph().features();
        RowTable messages = graph.features(guard.shape().normalize(), network.weight(Gcn.weightName(1)));
        int cost = 1 + (int) (features.storedCount() / features.rows() / FEATURES_AN_OPERATION);
        Weights weights = weigh(new Cosines(Measure.COSINE.on(features), messages, cost), null);
        Rows output = convolve(1, weights, messages);
        for (int layer = 2; layer <= guard.shape().layers(); layer++) {
            RowTable hidden = graph.store(output.activated(guard.shape().activation()));
            RowTable units = graph.store(hidden.rows().then(GnnGuardRows::toUnitLength));
            DenseMatrix unit = units.values();
            weights = weigh(new Cosines((u, v) -> unit.dot(u, unit, v), units, 1), weights);
            output = convolve(layer, weights, graph.store(hidden.rows().times(network.weight(Gcn.weightName(layer)))));
        }
        return output;
    }

    private static void toUnitLength(int node, DenseMatrix row) {
        float square = row.dot(0, row, 0);
        row.scaleRow(0, square > GnnGuard.TINY ? (float) (1 / Math.sqrt(square)) : 0);
    }

    private Weights weigh(Cosines cosines, @Nullable Weights before) {
        RowTable earlier = before == null ? cosines.source : before.scales;
        if (guard.variant() == Variant.STANDARD) {
            return weights(cosines.cost + 1, node -> pruned(node, cosines, before), cosines.source, earlier);
        }
        NodeValues<float[]> alike = graph.values(new float[0]);
        Rows.Formula total = (node, output) -> {
            alike.set(node, faintOrCosine(node, cosines, before != null));
            int degree = edges.degree(node);
            float discount = before == null ? degree / (degree + 1f) : 1;
            output.set(0, 0, Math.max(sum(alike.get(node)), GnnGuard.TINY) / Math.max(discount, GnnGuard.FAINT));
        };
        RowTable totals = graph.gather(cosines.cost, Rows.of(1, total, cosines.source), cosines.source);
        return weights(1, node -> bySenders(node, alike.get(node), totals.values(), before), totals, earlier);
    }

    /** Weights that follow the node's and its neighbours' rows of one table, and its own row of another. */
    private Weights weights(int cost, IntFunction<float[]> formula, RowTable watched, RowTable own) {
        NodeValues<float[]> values = graph.values(new float[0]);
        Rows.Formula scale = (node, output) -> {
            values.set(node, formula.apply(node));
            output.set(0, 0, (float) (1 / Math.sqrt(sum(values.get(node)))));
        };
        return new Weights(values, graph.gather(cost, Rows.of(1, scale, watched, own), watched));
    }

    private float[] pruned(int node, Cosines cosines, @Nullable Weights before) {
        int[] neighbours = edges.neighbours(node);
        float[] weights = new float[neighbours.length + 1];
        int survivors = 0;
        for (int at = 0; at < neighbours.length; at++) {
            if (before == null || before.values.get(node)[at] > 0) {
                weights[at] = (float) guard.passing(cosines.similarity.between(node, neighbours[at]), 0);
                survivors += weights[at] > 0 ? 1 : 0;
            }
        }
        float total = Math.max(sum(weights), GnnGuard.TINY);
        for (int at = 0; at < neighbours.length; at++) {
            weights[at] = weights[at] > 0 ? Exponentials.exp(weights[at] / total) : 0;
        }
        weights[neighbours.length] = Exponentials.exp(1f / (survivors + 1));
        return weights;
    }

    private float[] faintOrCosine(int node, Cosines cosines, boolean withLoop) {
        int[] neighbours = edges.neighbours(node);
        float[] alike = new float[neighbours.length + 1];
        for (int at = 0; at < neighbours.length + (withLoop ? 1 : 0); at++) {
            int other = at < neighbours.length ? neighbours[at] : node;
            alike[at] = (float) guard.passing(cosines.similarity.between(node, other), GnnGuard.FAINT);
        }
        return alike;
    }

    /** The LPGIA form: exp of each cosine over its sender's total, mixed with the weight in the layer before. */
    private float[] bySenders(int node, float[] alike, DenseMatrix totals, @Nullable Weights before) {
        int[] neighbours = edges.neighbours(node);
        float[] weights = new float[alike.length];
        for (int at = 0; at < weights.length; at++) {
            weights[at] = Exponentials.exp(alike[at] / totals.get(at < neighbours.length ? neighbours[at] : node, 0));
        }
        if (before == null) {
            weights[neighbours.length] = Exponentials.exp(1f / weights.length);
            return weights;
        }
        float gate = network.weight(GnnGuard.GATE).get(0, 0);
        float[] remembered = before.values.get(node);
        for (int at = 0; at < weights.length; at++) {
            weights[at] = Math.max(weights[at] + gate * (remembered[at] - weights[at]), GnnGuard.FAINT);
        }
        return weights;
    }

    private Rows convolve(int layer, Weights weights, RowTable unscaled) {
        DenseMatrix scales = weights.scales.values();
        DenseMatrix source = unscaled.values();
        Rows.Formula scaled = (node, output) -> {
            output.setRow(0, source, node);
            output.scaleRow(0, scales.get(node, 0));
        };
        RowTable messages = graph.store(Rows.of(source.columns(), scaled, unscaled, weights.scales));
        Rows.Formula pooled = (node, output) -> {
            int[] neighbours = edges.neighbours(node);
            float[] own = weights.values.get(node);
            output.clearRow(0);
            for (int at = 0; at < own.length; at++) {
                output.addRow(0, own[at], messages.values(), at < neighbours.length ? neighbours[at] : node);
            }
            output.scaleRow(0, scales.get(node, 0));
        };
        return graph.gather(Rows.of(source.columns(), pooled, messages), messages)
                .rows()
                .plusRow(network.weight(Gcn.biasName(layer)));
    }

    private static float sum(float[] values) {
        float sum = 0;
        for (float value : values) {
            sum += value;
        }
        return sum;
    }
}

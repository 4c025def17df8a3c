package dev.gnaw.model.defence;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Network;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Pass;
import dev.gnaw.model.Training;
import dev.gnaw.model.gnn.Mlp;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.RowTable;
import dev.gnaw.model.incremental.Rows;
import dev.gnaw.settings.Setting;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * RUNG, from Hou et al., "Robust Graph Neural Networks via Unbiased Aggregation" (2024): an MLP's logits are smoothed
 * along the edges, and an edge counts for less the more its ends disagree, and for nothing beyond gamma.
 *
 * <p>This is the authors' later form, with {@code z = sqrt(y^2 + 0.01)}. Training holds the edges' weights constant,
 * as theirs does. An attack's gradient passes through them too. A pass costs about three of APPNP's.
 */
public record Rung(
        Layers shape,
        @Setting("smoothing steps, K") int hops,

        @Setting("distance between two nodes' scaled logits at which their edge is cut")
        double gamma,

        @Setting("pull towards a node's own logits") double lambda,

        @Setting("whether an attack's gradient passes through the edges' weights")
        boolean exactGradient,

        Training training)
        implements Architecture {
    /** Keeps the weight of an edge between equal rows finite. */
    private static final double SMOOTHING = 0.01;

    public Rung {
        Settings.requireBetween("hops", hops, 1, 200);
        Settings.requireBetween("gamma", gamma, 0.2, 1e6);
        Settings.requireBetween("lambda", lambda, 1e-4, 1e4);
    }

    public static Rung defaults() {
        return new Rung(Layers.ofWidth(64), 10, 6, 1.0 / 9, true, Training.defaults());
    }

    private Mlp mlp() {
        return new Mlp(shape, training);
    }

    @Override
    public List<Parameter> parameters(int features, int classes) {
        return mlp().parameters(features, classes);
    }

    /** Each step keeps its edge weights, and a few tables of logits. */
    @Override
    public long bytesNeeded(Graph graph) {
        Footprint bytes = new Footprint(graph);
        return Architecture.super.bytesNeeded(graph)
                + hops * (bytes.entryValues(4) + 6 * bytes.nodeRows(graph.classCount()));
    }

    @Override
    public Tensor logits(Pass pass) {
        return smooth(pass.view(), mlp().logits(pass, pass.view().within(hops)), exactGradient && !pass.isTraining());
    }

    /** {@code F'_u = (sum of W_uv Â_uv F_v + lambda F0_u) / (sum of W_uv A_uv / D_u + lambda)}, K times over. */
    Tensor smooth(GraphView view, Tensor own, boolean throughWeights) {
        Sparsity entries = view.entries();
        Tensor sizes = view.derive("sizes", () -> rowSums(entries, view.weights(), entries.rows()));
        Tensor scales = view.derive("scales", () -> sizes.map(d -> 1 / Math.sqrt(d), d -> -0.5 / (d * Math.sqrt(d))));
        Tensor inverses = view.derive("inverse sizes", () -> scales.multiply(scales));
        Tensor logits = own;
        for (int left = hops - 1; left >= 0; left--) {
            int rows = view.within(left);
            Tensor scaled = logits.scaleRows(scales);
            Tensor weights = weights(entries, throughWeights ? scaled : Tensor.of(scaled.value()), rows)
                    .multiply(view.links());
            Tensor step = rowSums(entries, weights, rows)
                    .scaleRows(inverses)
                    .map(q -> 1 / (q + lambda), q -> -1 / ((q + lambda) * (q + lambda)));
            logits = Edges.propagate(entries, weights, scaled, rows)
                    .scaleRows(scales)
                    .plusHead(lambda, own)
                    .scaleRows(step);
        }
        return logits;
    }

    private static Tensor rowSums(Sparsity entries, Tensor values, int rows) {
        float[] sums = Edges.rowSums(entries, values.value().data());
        return Tensor.of(DenseMatrix.tabulate(rows, 1, (i, j) -> sums[i])).from(values, (g, sum) -> {
            for (int i = 0; i < rows; i++) {
                for (int e = entries.start(i); e < entries.end(i); e++) {
                    sum.add(0, e, g.get(i, 0));
                }
            }
        });
    }

    /** W for the entries of the first rows. Where it is positive, {@code dW_uv / dG_u = -(G_u - G_v) / (2 z^3)}. */
    private Tensor weights(Sparsity entries, Tensor scaled, int rows) {
        DenseMatrix x = scaled.value();
        DenseMatrix weights = new DenseMatrix(1, entries.size());
        for (int i = 0; i < rows; i++) {
            weigh(x, i, entries.indices(), entries.start(i) + 1, entries.end(i), weights.data());
        }
        return Tensor.of(weights).from(scaled, (g, sum) -> {
            for (int i = 0; i < rows; i++) {
                for (int e = entries.start(i); e < entries.end(i); e++) {
                    if (weights.get(0, e) > 0) {
                        int j = entries.column(e);
                        float inverse = 2 * weights.get(0, e) + (float) (1 / gamma);
                        float pull = g.get(0, e) * inverse * inverse * inverse / 2;
                        sum.addRow(i, -pull, x, i);
                        sum.addRow(i, pull, x, j);
                        sum.addRow(j, pull, x, i);
                        sum.addRow(j, -pull, x, j);
                    }
                }
            }
        });
    }

    /** Writes {@code max(0, 1 / (2 z) - 1 / (2 gamma))} between a node's row and those of a range of its neighbours. */
    private void weigh(DenseMatrix scaled, int node, int[] neighbours, int from, int to, float[] weights) {
        float[] x = scaled.data();
        int stride = scaled.stride();
        Arrays.fill(weights, from, to, (float) SMOOTHING);
        // Rows are short, so a turn takes four columns of all of them. Their padding adds nothing.
        for (int c = 0; c < scaled.columns(); c += 4) {
            float x0 = x[node * stride + c];
            float x1 = x[node * stride + c + 1];
            float x2 = x[node * stride + c + 2];
            float x3 = x[node * stride + c + 3];
            for (int e = from; e < to; e++) {
                int at = neighbours[e] * stride + c;
                float d0 = x0 - x[at];
                float d1 = x1 - x[at + 1];
                float d2 = x2 - x[at + 2];
                float d3 = x3 - x[at + 3];
                weights[e] = weights[e] + d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3;
            }
        }
        float cut = (float) (0.5 / gamma);
        for (int e = from; e < to; e++) {
            weights[e] = Math.max(0, 0.5f / (float) Math.sqrt(weights[e]) - cut);
        }
    }

    /** The tables hold {@code G = F / sqrt(D)}, which is all that a neighbour reads. */
    @Override
    public Optional<Rows> rows(Network network, IncrementalNetwork graph) {
        Rows own = mlp().rows(network, graph).orElseThrow();
        DenseMatrix start = graph.store(own).values();
        RowTable scaled = graph.store(own.scaled(graph::scale));
        for (int hop = 0; hop < hops; hop++) {
            DenseMatrix last = scaled.values();
            Rows.Formula step = (node, output) -> {
                int[] neighbours = graph.edges().neighbours(node);
                float[] weights = new float[neighbours.length];
                weigh(last, node, neighbours, 0, neighbours.length, weights);
                output.clearRow(0);
                new SparseVector(neighbours, weights).addTimes(last, output);
                float total = 0;
                for (float weight : weights) {
                    total += weight;
                }
                float scale = graph.scale(node);
                output.addRow(0, (float) lambda / scale, start, node);
                output.scaleRow(0, scale * scale / (total * scale * scale + (float) lambda));
            };
            scaled = graph.gather(Rows.of(start.columns(), step, scaled), scaled);
        }
        return Optional.of(scaled.rows().scaled(node -> 1 / graph.scale(node)));
    }
}

package dev.gnaw.attack.targeted;

import dev.gnaw.attack.SoftFlips;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Any model: a whole forward pass after each flip, and gradients from the tape. */
final class TapeFlipModel implements FlipModel {
    /** Targets are taken in batches with about this many candidate pairs, which bounds the memory. */
    private static final int PAIRS_AT_ONCE = 2_000_000;

    private final Model model;
    private final Supplier<Network> network;
    private final Prediction clean;
    private Graph graph;
    private @Nullable Prediction prediction;

    TapeFlipModel(Model model, Supplier<Network> network, Graph graph) {
        this.model = model;
        this.network = network;
        this.graph = graph;
        this.clean = model.predict(graph);
        this.prediction = clean;
    }

    @Override
    public double[] logits(int node) {
        if (prediction == null) {
            prediction = model.predict(graph);
        }
        return prediction.logits().values(node);
    }

    @Override
    public void flip(Flip flip) {
        graph = Perturbation.ofFlips(List.of(flip)).applyTo(graph);
        prediction = null;
    }

    @Override
    public void reset() {
        graph = clean.graph();
        prediction = clean;
    }

    @Override
    public void gradients(List<Target> targets, TargetLoss loss, RowReader reader) {
        TargetLoss.Seeds seeds = loss.seeds(targets, this::logits);
        DenseMatrix logitGradient =
                new DenseMatrix(graph.nodeCount(), seeds.rows().columns());
        for (int i = 0; i < targets.size(); i++) {
            logitGradient.setRow(targets.get(i).node(), seeds.rows(), i);
        }
        GraphView whole = GraphView.of(graph);
        int batch = Math.max(1, PAIRS_AT_ONCE / graph.nodeCount());
        for (int first = 0; first < targets.size(); first += batch) {
            List<Target> some = targets.subList(first, Math.min(targets.size(), first + batch));
            readRows(whole, some.stream().mapToInt(Target::node).toArray(), logitGradient, seeds.scale(), reader);
        }
    }

    private void readRows(GraphView whole, int[] nodes, DenseMatrix logitGradient, double scale, RowReader reader) {
        // Which pair stands for each node of the batch and each other node. Two of the batch share one.
        int[][] places = new int[nodes.length][graph.nodeCount()];
        int[] positions = new int[graph.nodeCount()];
        Arrays.fill(positions, -1);
        LongArrayList pairs = new LongArrayList();
        for (int i = 0; i < nodes.length; i++) {
            for (int v = 0; v < positions.length; v++) {
                if (positions[v] >= 0) {
                    places[i][v] = places[positions[v]][nodes[i]];
                } else if (v != nodes[i]) {
                    places[i][v] = pairs.size();
                    pairs.add(Flip.key(nodes[i], v));
                }
            }
            positions[nodes[i]] = i;
        }
        float[] gradients = new SoftFlips(whole, pairs.toLongArray())
                .gradient(network.get(), new float[pairs.size()], logits -> logitGradient);
        double[] row = new double[graph.nodeCount()];
        for (int i = 0; i < nodes.length; i++) {
            for (int v = 0; v < row.length; v++) {
                int sign = graph.adjacency().hasEdge(nodes[i], v) ? -1 : 1;
                row[v] = v == nodes[i] ? 0 : sign * scale * gradients[places[i][v]];
            }
            reader.accept(nodes[i], row);
        }
    }
}

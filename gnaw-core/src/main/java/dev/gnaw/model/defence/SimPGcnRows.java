package dev.gnaw.model.defence;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Network;
import dev.gnaw.model.incremental.IncrementalNetwork;
import dev.gnaw.model.incremental.RowTable;
import dev.gnaw.model.incremental.Rows;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** {@link SimPGcn} row by row. No flip changes the feature graph, but from the second layer on it carries changes. */
final class SimPGcnRows {
    private static final int TRUST = 0;
    private static final int LOOP = 1;

    private final SimPGcn model;
    private final Network network;
    private final IncrementalNetwork graph;
    private final SparseMatrix similar;

    SimPGcnRows(SimPGcn model, Network network, IncrementalNetwork graph) {
        this.model = model;
        this.network = network;
        this.graph = graph;
        this.similar = model.featureNeighbours(graph.graph()).nearest();
    }

    Rows logits() {
        Rows output = layer(
                1, weights -> graph.features(model.shape().normalize(), weights).rows());
        for (int layer = 2; layer <= model.shape().layers(); layer++) {
            output = layer(layer, graph.store(output).rows()::times);
        }
        return output;
    }

    private Rows layer(int layer, Function<DenseMatrix, Rows> inputTimes) {
        RowTable messages = graph.store(inputTimes.apply(network.weight(Gcn.weightName(layer))));
        DenseMatrix gates = graph.store(inputTimes
                        .apply(gates(layer, ".weight"))
                        .plusRow(gates(layer, ".bias"))
                        .then((node, row) -> row.set(0, TRUST, (float) Activation.SIGMOID.at(row.get(0, TRUST)))))
                .values();
        UnaryOperator<Rows> finish =
                rows -> rows.plusRow(network.weight(Gcn.biasName(layer))).activated(model.activation(layer));
        // The gates change only where the messages do, and the sum follows those.
        RowTable byFeatures = graph.product(similar, messages);
        return finish.apply(graph.convolve(messages.rows()))
                .scaled(node -> gates.get(node, TRUST))
                .plus(1, finish.apply(byFeatures.rows()).scaled(node -> 1 - gates.get(node, TRUST)))
                .plus(model.gamma(), finish.apply(messages.rows()).scaled(node -> gates.get(node, LOOP)));
    }

    /** The two gates' parameters side by side. */
    private DenseMatrix gates(int layer, String suffix) {
        DenseMatrix trust = network.weight("trust" + layer + suffix);
        DenseMatrix loop = network.weight("loop" + layer + suffix);
        return DenseMatrix.tabulate(trust.rows(), 2, (i, gate) -> (gate == TRUST ? trust : loop).get(i, 0));
    }
}

package dev.gnaw.attack.targeted;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Flip;
import dev.gnaw.math.Selection;
import java.util.List;

/** The attacker's model on a graph that changes flip by flip. */
interface FlipModel {
    /** Receives one target's row of the gradient. The array is reused, and may be overwritten. */
    @FunctionalInterface
    interface RowReader {
        void accept(int node, double[] gradient);
    }

    /** The incremental form where the model allows it. */
    static FlipModel of(Knowledge knowledge) {
        return knowledge
                .model()
                .twoLayerGcn()
                .<FlipModel>map(gcn -> new GcnFlipModel(gcn, knowledge.graph()))
                .orElseGet(() -> new TapeFlipModel(knowledge.model(), knowledge::network, knowledge.graph()));
    }

    double[] logits(int node);

    default int label(int node) {
        return Selection.argMax(logits(node));
    }

    void flip(Flip flip);

    /** Goes back to the clean graph. */
    void reset();

    /** For each target t and node v, the derivative of the targets' summed loss as A_tv and A_vt move together. */
    void gradients(List<Target> targets, TargetLoss loss, RowReader reader);
}

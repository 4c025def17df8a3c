package dev.gnaw.attack.targeted;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Flip;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Network;
import dev.gnaw.model.TwoLayerGcn;
import java.util.List;

/** The attacker's model on a graph that changes flip by flip. */
interface LiveModel {
    /** Receives one target's row of the gradient. The array is reused, and may be overwritten. */
    @FunctionalInterface
    interface RowReader {
        void accept(int node, double[] gradient);
    }

    /** The incremental form where the model allows it. */
    static LiveModel of(Knowledge knowledge) {
        return knowledge.model() instanceof Network network && TwoLayerGcn.describes(network)
                ? new LiveGcn(TwoLayerGcn.of(network), knowledge.graph())
                : new RecomputedModel(knowledge.model(), knowledge::network, knowledge.graph());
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

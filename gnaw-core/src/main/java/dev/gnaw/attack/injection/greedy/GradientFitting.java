package dev.gnaw.attack.injection.greedy;

import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.autodiff.Tape;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Network;
import java.util.ArrayList;
import java.util.List;

/** Fits the features of fakes that are already linked to any network, by that network's own gradient. */
final class GradientFitting {
    private static final int ROUNDS = 8;

    private GradientFitting() {}

    /** The best of the given fakes and of each round's. Directions are averaged over the rounds, which steadies them. */
    static Perturbation improve(
            Perturbation start, Graph graph, Network victim, ExpectedAccuracy objective, Disguise disguise) {
        int count = start.fakes().size();
        DenseMatrix directions = new DenseMatrix(count, graph.featureCount());
        Perturbation current = start;
        Perturbation best = start;
        double lowest = Double.POSITIVE_INFINITY;
        for (int round = 0; round <= ROUNDS; round++) {
            Tape tape = new Tape();
            Tensor shift = tape.variable(new DenseMatrix(count, graph.featureCount()));
            Tensor logits = victim.logits(GraphView.of(current.applyTo(graph)).shiftingFeatures(shift));
            double expected = objective.total(logits.value());
            if (expected < lowest) {
                lowest = expected;
                best = current;
            }
            tape.backward(logits, objective.gradient(logits.value()));
            List<Fake> next = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                directions.addRow(
                        i,
                        (float) (-1 / Math.sqrt(shift.gradient().dot(i, i) + Float.MIN_NORMAL)),
                        shift.gradient(),
                        i);
                Fake fake = current.fakes().get(i);
                boolean steered = directions.dot(i, i) > 0;
                next.add(
                        steered
                                ? new Fake(disguise.furthest(directions.values(i), fake.links()), fake.neighbours())
                                : fake);
            }
            current = Perturbation.ofFakes(next);
        }
        return best;
    }
}

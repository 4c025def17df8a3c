package dev.gnaw.attack.injection.greedy;

import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.injection.Disguise;
import dev.gnaw.autodiff.Tape;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.GraphView;
import java.util.ArrayList;
import java.util.List;

/** Fits the features of fakes that are already linked to any network, by that network's own gradient. */
record GradientFitting(Knowledge knowledge, ExpectedAccuracy objective, Disguise disguise) {
    private static final int ROUNDS = 5;

    /** Of the given sets of fakes and of every round of fitting them, the one that does the attacker's model most harm. */
    Perturbation best(List<Perturbation> starts) {
        List<Perturbation> all =
                starts.stream().flatMap(start -> rounds(start).stream()).toList();
        return objective.mostHarmful(all, knowledge);
    }

    /** Directions are averaged over the rounds, which steadies them. */
    private List<Perturbation> rounds(Perturbation start) {
        List<Perturbation> rounds = new ArrayList<>(List.of(start));
        DenseMatrix directions =
                new DenseMatrix(start.fakes().size(), knowledge.graph().featureCount());
        for (int round = 0; round < ROUNDS; round++) {
            DenseMatrix gradient = gradient(rounds.get(round));
            List<Fake> next = new ArrayList<>();
            for (Fake fake : rounds.get(round).fakes()) {
                int i = next.size();
                directions.addRow(i, (float) (-1 / Math.sqrt(gradient.dot(i, i) + Float.MIN_NORMAL)), gradient, i);
                boolean steered = directions.dot(i, i) > 0;
                next.add(
                        steered
                                ? new Fake(disguise.furthest(directions.values(i), fake.links()), fake.neighbours())
                                : fake);
            }
            rounds.add(Perturbation.ofFakes(next));
        }
        return rounds;
    }

    private DenseMatrix gradient(Perturbation edits) {
        Graph graph = knowledge.graph();
        Tape tape = new Tape();
        Tensor shift = tape.variable(new DenseMatrix(edits.fakes().size(), graph.featureCount()));
        Tensor logits =
                knowledge.network().logits(GraphView.of(edits.applyTo(graph)).shiftingFeatures(shift));
        tape.backward(logits, objective.gradient(logits.value()));
        return shift.gradient();
    }
}

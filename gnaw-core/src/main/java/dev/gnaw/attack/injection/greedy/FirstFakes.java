package dev.gnaw.attack.injection.greedy;

import dev.gnaw.attack.search.Objective;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.SparseVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A start for fakes that no closed form plans: each looks like a real node of the class that its neighbours are to get. */
final class FirstFakes {
    private FirstFakes() {}

    /** Returns fakes that are dealt out in turn to the attacker's own nodes. One that is not flagged needs none. */
    static Perturbation puppets(Opponent opponent, boolean copies, long seed) {
        ThreatModel threat = opponent.knowledge().threat();
        int[] served = Arrays.stream(opponent.objective().nearestFirst(opponent.cleanLogits(), !opponent.holdsVictim()))
                .filter(threat::acceptsFakes)
                .toArray();
        if (threat.perNode().isEmpty()) {
            return dealt(
                    opponent, served, threat.links().total() / threat.allowance(), threat.allowance(), copies, seed);
        }
        return dealt(
                opponent,
                served,
                1,
                Math.min(threat.allowance(), served.length * threat.perNode().getAsInt()),
                copies,
                seed);
    }

    /** Returns fakes of an equal degree, for the nodes that are closest to falling. */
    static Perturbation spread(Opponent opponent, boolean copies, long seed) {
        ThreatModel threat = opponent.knowledge().threat();
        DenseMatrix clean = opponent.cleanLogits();
        Objective objective = opponent.objective();
        // Nodes with the same rival come together, so that they share fakes.
        int[] served = Arrays.stream(objective.nearestFirst(clean, false))
                .filter(threat::acceptsFakes)
                .limit(threat.editLimit())
                .boxed()
                .sorted(Comparator.comparingInt(node -> objective.rival(node, clean)))
                .mapToInt(Integer::intValue)
                .toArray();
        return dealt(opponent, served, threat.editLimit() / threat.allowance(), threat.allowance(), copies, seed);
    }

    private static Perturbation dealt(
            Opponent opponent, int[] served, int degree, int count, boolean copies, long seed) {
        ThreatModel threat = opponent.knowledge().threat();
        int nodes = threat.graph().nodeCount();
        Templates templates = new Templates(opponent, copies, Seeds.random(seed, "first fakes"));
        EditLedger ledger = new EditLedger(threat);
        List<SparseVector> features = new ArrayList<>();
        for (int at = 0; features.size() < count && served.length > 0; at += degree) {
            int fake = nodes + features.size();
            List<Flip> links = IntStream.range(at, at + degree)
                    .mapToObj(place -> new Flip(fake, served[place % served.length]))
                    .distinct()
                    .filter(ledger::permits)
                    .toList();
            if (links.isEmpty()) {
                break;
            }
            links.forEach(ledger::add);
            features.add(templates.draw(links.get(0).u()));
        }
        return Perturbation.of(nodes, features, ledger.edits());
    }
}

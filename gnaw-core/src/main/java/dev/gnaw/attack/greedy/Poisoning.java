package dev.gnaw.attack.greedy;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.search.Effort;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.attack.search.Searches;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.incremental.Ensemble;
import java.util.Optional;

/**
 * Flips against a model that will be trained again. That mostly undoes flips which only just tip one set of weights
 * over, so these must fell a node well past the boundary of an ensemble: surrogates, any victim whose weights are held,
 * and a network that the attacker has itself trained on its first flips.
 */
final class Poisoning {
    /** Each member's say in the ensemble. The surrogates share theirs. */
    private static final double SURROGATES = 1;

    private static final double VICTIM = 1;
    private static final double RETRAINED = 0.5;

    private Poisoning() {}

    /** The first flips are the relaxed ones, if the goal has any. */
    static Perturbation flips(Opponent opponent, Perturbation relaxed, long work, long seed) {
        Knowledge knowledge = opponent.knowledge();
        Graph graph = knowledge.graph();
        Ensemble surrogates = opponent.standIn();
        Optional<Network> victim = knowledge.victim().flatMap(Model::network);
        // A network that costs far more than the surrogates would leave the search few trials, and is left out.
        Optional<Network> affordable =
                victim.filter(network -> network.architecture().bytesNeeded(graph)
                        <= 3 * surrogates.members().get(0).architecture().bytesNeeded(graph));
        Ensemble first = affordable
                .map(network -> surrogates.with(network, VICTIM / SURROGATES, graph))
                .orElse(surrogates);
        Perturbation edits =
                relaxed.flips().isEmpty() ? search(opponent.standingIn(first), relaxed, work / 2, seed) : relaxed;
        Network retrained = knowledge
                .surrogates()
                .retrained(
                        affordable.orElse(surrogates.members().get(0)).architecture(),
                        edits.applyTo(graph),
                        Seeds.derive(seed, "retrained"));
        Ensemble second =
                first.with(retrained, RETRAINED / (SURROGATES + (affordable.isPresent() ? VICTIM : 0)), graph);
        return search(opponent.standingIn(second), edits, work / 2, Seeds.derive(seed, "again"));
    }

    private static Perturbation search(Opponent opponent, Perturbation start, long work, long seed) {
        return new Searches(opponent, seed).flips(start, PairTest.ALL, new Effort(work, 0));
    }
}

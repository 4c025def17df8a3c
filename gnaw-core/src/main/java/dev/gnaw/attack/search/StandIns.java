package dev.gnaw.attack.search;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Graph;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Layers;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.Training;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.model.gnn.Sage;
import dev.gnaw.model.incremental.Ensemble;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Chooses the surrogates that stand in for a victim. They are GCNs unless those cannot learn the task: a GCN drowns a
 * node's own features among its neighbours', which loses a rare class, or any class where unlike nodes link.
 */
final class StandIns {
    /** The spread of the logits when there is no victim to match: about that of a trained GCN. */
    private static final double SPREAD = 2;

    private static final int MEMBERS = 4;

    /** The cost of a pass above which the ensemble has fewer members. */
    private static final long FULL_SIZE = 300_000;

    /** GCNs that {@link #fit} this well are taken at once. Otherwise GraphSAGE replaces them if it is clearly better. */
    private static final double GOOD_FIT = 0.8;

    private static final double CLEARLY = 0.05;

    private final Knowledge knowledge;
    private final Optional<SimilarityFilter> filter;
    private final Optional<Prediction> victim;

    /** The victim's prediction is that for the clean graph, if it is held. */
    StandIns(Knowledge knowledge, Optional<SimilarityFilter> filter, Optional<Prediction> victim) {
        this.knowledge = knowledge;
        this.filter = filter;
        this.victim = victim;
    }

    Ensemble.Scaled best() {
        DecisionRule rule = knowledge.goal().rule();
        if (rule.hasPositive()) {
            // An attacker who hides pushes each account as far as it can, which one surrogate tells as well as several.
            return ensemble((layers, training) -> new Sage(layers, training.catching(rule.positive())), 1);
        }
        int members = (int) Math.max(
                1, Math.min(MEMBERS, MEMBERS * FULL_SIZE / knowledge.graph().passCost()));
        Ensemble.Scaled gcns = ensemble(Gcn::new, members);
        double fit = fit(gcns);
        if (fit >= GOOD_FIT) {
            return gcns;
        }
        Ensemble.Scaled sages = ensemble(Sage::new, members);
        return fit(sages) > fit + CLEARLY ? sages : gcns;
    }

    private Ensemble.Scaled ensemble(BiFunction<Layers, Training, Architecture> kind, int members) {
        return Ensemble.of(
                knowledge.surrogates().trainQuickly(kind, members, filter),
                filter,
                knowledge.graph(),
                victim.map(Prediction::spread).orElse(SPREAD));
    }

    /** How often it agrees with the victim on the test nodes or, with no victim, with the validation labels. */
    private double fit(Ensemble.Scaled standIn) {
        Graph graph = knowledge.graph();
        Prediction own = standIn.clean();
        int[] nodes = victim.isPresent()
                ? knowledge.split().test()
                : knowledge.split().validation();
        return Arrays.stream(nodes)
                .map(node ->
                        own.label(node) == victim.map(held -> held.label(node)).orElse(graph.label(node)) ? 1 : 0)
                .average()
                .orElse(1);
    }
}

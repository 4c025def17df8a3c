package dev.gnaw.attack.greedy;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.search.Opponent;
import dev.gnaw.attack.search.SearchAttack;
import dev.gnaw.attack.search.Searches;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.settings.Setting;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * Changes the mutable features of the attacker's own nodes, each to a value that a real node has. Every node tries one
 * change in each forward pass, so time is linear in the graph whatever the attacker owns.
 */
public record GreedyFeatures(
        @Setting(Aim.HELP) Aim goal,
        @Setting(LABELS_HELP) boolean labels,
        @Setting(QUERIES_HELP) OptionalInt queries,
        @Setting(Access.HELP) Access access)
        implements SearchAttack {
    private static final int QUERIES_A_WAVE = 40;
    private static final int QUERIES_AN_ATTRIBUTE = 15;
    private static final int WAVES = 10;

    public GreedyFeatures {
        SearchAttack.requireUsable(OptionalDouble.empty(), queries, 1);
        InputException.require(goal != Aim.TARGETS, "goal must be accuracy, hide or frame");
    }

    public static GreedyFeatures defaults() {
        return new GreedyFeatures(Aim.ACCURACY, false, OptionalInt.empty(), Access.VICTIM);
    }

    @Override
    public Family family() {
        return Family.FEATURES;
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int changes, long seed) {
        int attributes = knowledge.threat().attributes().size();
        int waves = Math.min(attributes, knowledge.threat().perNode().orElse(WAVES));
        int useful = Math.min(QUERIES_A_WAVE, QUERIES_AN_ATTRIBUTE * (1 + attributes)) * (1 + waves);
        Opponent opponent =
                new Opponent(knowledge, OptionalDouble.of(0), queries.orElse(Opponent.usualQueries(knowledge, useful)));
        return new Searches(opponent, seed).features();
    }
}

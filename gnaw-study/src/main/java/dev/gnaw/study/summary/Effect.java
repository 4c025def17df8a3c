package dev.gnaw.study.summary;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Stage;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What one condition came to, as a mean over the trials.
 *
 * @param budget empty for a replayed graph
 * @param edits the fakes, flips or changed features that were made
 * @param metric what the attack aimed at
 * @param harm how much worse that metric is than on the clean graph
 * @param queries the most times that it asked a victim which only answers with logits
 */
public record Effect(
        Condition condition,
        Scenario scenario,
        Optional<Budget> budget,
        double edits,
        Metric metric,
        Estimate score,
        double harm,
        Insight insight,
        int queries) {
    /** The greatest is the most harmful and, among equals, the cheapest. */
    public static final Comparator<Effect> BY_HARM = Comparator.comparingDouble(Effect::harm)
            .thenComparingDouble(effect -> -effect.size())
            .thenComparingDouble(effect -> -effect.edits);

    public Stage stage() {
        return condition.stage();
    }

    public String attack() {
        return condition.attack();
    }

    public boolean targeted() {
        return scenario.aim() == Aim.TARGETS;
    }

    public boolean inPercent() {
        return budget.filter(Budget::isPercentage).isPresent();
    }

    public OptionalInt perNode() {
        return budget.map(Budget::perNode).orElse(OptionalInt.empty());
    }

    /** The budget as a number, for ordering the budgets of one attack. */
    public double size() {
        return budget.map(Budget::amount).orElse(edits);
    }

    /** Such as "124 fake nodes (a budget of 5% of the nodes)", or "2 new links each (168 in all)". */
    public String cost() {
        String count =
                (edits == Math.rint(edits) ? "" : "about ") + TextFormat.count(Math.round(edits), scenario.unit());
        if (perNode().isPresent()) {
            return count + " (a budget of " + perNode().getAsInt() + " for each account)";
        }
        return count + (inPercent() ? " (a budget of " + condition.budget() + " of " + scenario.whole() + ")" : "");
    }

    /** Such as "after training (evasion)". */
    public static String when(Stage stage) {
        return (stage == Stage.POISONING ? "before" : "after") + " training (" + stage.label() + ")";
    }
}

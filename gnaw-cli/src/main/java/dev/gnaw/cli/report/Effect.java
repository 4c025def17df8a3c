package dev.gnaw.cli.report;

import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Stage;
import java.util.Comparator;
import java.util.Optional;

/**
 * What one condition came to, over all trials.
 *
 * @param budget empty for a replayed graph
 * @param edits the fakes or flips that the budget bought, or the edges that a replayed graph changed
 * @param score the accuracy or, for a targeted attack, the share of targets that were overturned
 * @param harm the accuracy that was lost, or again that share
 * @param held whether the attacker held the victim
 */
record Effect(
        Condition condition,
        Threat threat,
        Optional<Budget> budget,
        double edits,
        Estimate score,
        double harm,
        boolean held,
        boolean sawTestLabels) {
    static final String LABELS_MARK = "†";

    /** The greatest is the most harmful and, among equals, the cheapest. */
    static final Comparator<Effect> BY_HARM =
            Comparator.comparingDouble(Effect::harm).thenComparingDouble(effect -> -effect.edits);

    boolean targeted() {
        return threat == Threat.TARGETED;
    }

    Stage stage() {
        return condition.stage();
    }

    /** The attack's name, marked if it saw the test labels. */
    String attack() {
        return condition.attack() + (sawTestLabels ? " " + LABELS_MARK : "");
    }

    /** Such as "124 fake nodes (5% of the nodes)". */
    String cost() {
        boolean share = budget.filter(Budget::isPercentage).isPresent();
        return (share && targeted() ? "about " : "")
                + Words.count(Math.round(edits), threat.unit)
                + (share ? " (" + condition.budget() + " of " + threat.whole + ")" : "");
    }
}

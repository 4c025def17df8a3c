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

    /** Such as "5% (124 fake nodes)", or only the count. */
    String budgetAndCount() {
        return inPercent() ? condition.budget() + " (" + count() + ")" : count();
    }

    boolean inPercent() {
        return budget.filter(Budget::isPercentage).isPresent();
    }

    /** A share of the targets' degrees buys another number of flips in each trial. */
    private String count() {
        return (inPercent() && targeted() ? "about " : "") + Words.count(Math.round(edits), threat.unit);
    }

    /** Such as "124 fake nodes (5% of the nodes)". */
    String cost() {
        return count() + (inPercent() ? " (" + condition.budget() + " of " + threat.whole + ")" : "");
    }
}

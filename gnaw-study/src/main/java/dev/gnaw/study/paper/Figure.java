package dev.gnaw.study.paper;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import java.math.BigDecimal;

/**
 * A published number, with the digits that the paper prints. An empty budget or setting stands for each one.
 *
 * @param source where in the paper it is
 */
public record Figure(
        String source,
        String graph,
        String victim,
        String attack,
        String budget,
        String setting,
        Metric measure,
        BigDecimal value) {
    /** The victim of a figure that is the mean over all of a study's victims. */
    public static final String AVERAGE = "average";

    boolean describes(Condition condition) {
        return victim.equals(condition.victim())
                && attack.equals(condition.attack())
                && (budget.isEmpty() || budget.equals(condition.budget()))
                && (setting.isEmpty() || setting.equals(condition.stage().label()));
    }
}

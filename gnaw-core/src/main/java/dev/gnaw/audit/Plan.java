package dev.gnaw.audit;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import java.util.List;

/**
 * An attack, with its name in the results and the budgets to run it at.
 *
 * @param stages the settings that it is measured in, among those of the study
 */
public record Plan(String name, Attack attack, List<Budget> budgets, List<Stage> stages) {
    public Plan {
        budgets = List.copyOf(budgets);
        stages = List.copyOf(stages);
    }

    /** In every setting of the study. */
    public Plan(String name, Attack attack, List<Budget> budgets) {
        this(name, attack, budgets, Stage.ATTACKED);
    }

    /** Returns the plan at the usual budget for the attack's family and goal. */
    public static Plan of(String name, Attack attack) {
        return new Plan(name, attack, List.of(usualBudget(attack.family(), attack.goal())));
    }

    /** Returns the budget of an attack for which none is given. */
    public static Budget usualBudget(Family family, Aim goal) {
        return goal == Aim.HIDE ? Budget.perNode(2) : Budget.percent(family == Family.TARGETED ? 20 : 5);
    }

    /** Returns the plan at these budgets instead, if there are any. */
    public Plan at(List<Budget> others) {
        return others.isEmpty() ? this : new Plan(name, attack, others, stages);
    }

    /** Returns the plan in these settings only, if there are any. */
    public Plan in(List<Stage> others) {
        return others.isEmpty() ? this : new Plan(name, attack, budgets, others);
    }
}

package dev.gnaw.audit;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import java.util.List;

/** An attack, with its name in the results and the budgets to run it at. */
public record Plan(String name, Attack attack, List<Budget> budgets) {
    public Plan {
        budgets = List.copyOf(budgets);
    }

    /** At the usual budget of the attack's family. */
    public static Plan of(String name, Attack attack) {
        return new Plan(name, attack, List.of(Budget.percent(attack.family() == Family.TARGETED ? 20 : 5)));
    }

    /** At these budgets instead, if there are any. */
    public Plan at(List<Budget> others) {
        return others.isEmpty() ? this : new Plan(name, attack, others);
    }
}

package dev.gnaw.audit;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import java.util.List;

/** An attack, with its name in the results and the budgets to run it at. */
public record Plan(String name, Attack attack, List<Budget> budgets) {
    public Plan {
        budgets = List.copyOf(budgets);
    }
}

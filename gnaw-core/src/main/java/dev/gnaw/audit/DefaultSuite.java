package dev.gnaw.audit;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.model.Victims;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What an audit runs when no attack is named: for each threat, the strongest attack with and without the victim in
 * hand, beside a random floor. It follows from the graph and the victims alone, never from a clock.
 *
 * @param baselines victims to add to the user's own
 * @param notes what was left out or scaled down and why, a sentence each
 */
public record DefaultSuite(List<Victim> baselines, List<Plan> plans, int trials, List<String> notes) {
    private static final String BASELINE = "mlp";

    /**
     * The attacks of one family by their catalogue names, and the strongest one's budgets in percent, ascending.
     *
     * @param forEvasion settings that make the strongest one stronger still against a model that is not trained again
     */
    private record Threat(String strongest, String forEvasion, String floor, List<Integer> percents) {}

    private static final List<Threat> THREATS = List.of(
            new Threat("greedy-injection", ":unseen=false", "random-injection", List.of(1, 2, 5)),
            new Threat("prbcd", "", "dice", List.of(2, 5)),
            new Threat("unified", "", "random-flips", List.of(10, 20, 50)));

    /**
     * How much of the suite is run, up to a size of the job: the cost of a pass for each victim that is attacked. None
     * has two trials, whose interval would be too wide to mean anything.
     */
    private enum Scale {
        FULL(300_000, 4, ""),
        ONE_BUDGET(700_000, 4, "one budget for each threat"),
        ONE_TRIAL(1_500_000, 1, "one trial, and one budget for each threat"),
        ONE_ATTACK(3_000_000, 1, "one trial, and one attack at one budget for each threat, beside its floor"),
        LEAST(Long.MAX_VALUE, 1, "one trial, and one attack at a small budget for each threat, beside its floor");

        private final long largest;
        private final int trials;
        private final String cuts;

        Scale(long largest, int trials, String cuts) {
            this.largest = largest;
            this.trials = trials;
            this.cuts = cuts;
        }

        /** Those of the ascending budgets that an attack is run at. */
        List<Budget> select(List<Budget> budgets, boolean strongest) {
            return this == FULL && strongest ? budgets : List.of(budgets.get(this == LEAST ? 0 : budgets.size() - 1));
        }
    }

    public DefaultSuite {
        baselines = List.copyOf(baselines);
        plans = List.copyOf(plans);
        notes = List.copyOf(notes);
    }

    public static DefaultSuite of(Dataset data, List<Victim> victims) {
        Graph graph = data.graph();
        long size = graph.passCost()
                * victims.stream().filter(victim -> !victim.ignoresEdges()).count();
        Scale scale = Arrays.stream(Scale.values())
                .filter(each -> size <= each.largest)
                .findFirst()
                .orElseThrow();
        List<String> notes = new ArrayList<>();
        if (scale != Scale.FULL) {
            notes.add("The default suite was scaled down for the size of this job: " + scale.cuts
                    + ". Give --trials or --budget to run more.");
        }

        if (victims.stream().anyMatch(victim -> !victim.transparent())) {
            notes.add("A model that only answers with logits is attacked through a surrogate. An attacker who holds its"
                    + " weights may do more harm.");
        }
        if (victims.stream().anyMatch(victim -> !victim.trainable())) {
            notes.add("Poisoning was left out for a model that is already trained, since it cannot be trained again.");
        }
        List<Plan> plans = new ArrayList<>();
        THREATS.forEach(threat -> plans.addAll(plans(threat, graph, scale, victims, notes)));
        return new DefaultSuite(baselines(graph, victims, notes), plans, scale.trials, notes);
    }

    private static List<Victim> baselines(Graph graph, List<Victim> victims, List<String> notes) {
        if (!graph.hasFeatures()) {
            notes.add("The MLP that ignores the edges was left out, since the graph has no features for it to read.");
            return List.of();
        }
        return victims.stream().anyMatch(Victim::ignoresEdges)
                ? List.of()
                : List.of(Victim.trained(BASELINE, Victims.CATALOGUE.parse(BASELINE)));
    }

    /** The strongest attack that applies comes first. */
    private static List<Plan> plans(Threat threat, Graph graph, Scale scale, List<Victim> victims, List<String> notes) {
        boolean held = victims.stream().anyMatch(victim -> victim.transparent() && !victim.ignoresEdges());
        boolean retrained = victims.stream().anyMatch(victim -> victim.trainable() && !victim.ignoresEdges());
        String strongest = withAccess(threat.strongest, held ? Access.VICTIM : Access.SURROGATE);
        String suited = retrained ? "" : threat.forEvasion;
        Set<String> names = new LinkedHashSet<>(List.of(strongest + suited));
        if (scale.compareTo(Scale.ONE_ATTACK) < 0) {
            names.add(strongest + threat.forEvasion);
            names.add(withAccess(threat.strongest, Access.SURROGATE) + suited);
        }
        names.add(threat.floor);
        List<Plan> plans = new ArrayList<>();
        Map<String, List<String>> refusals = new LinkedHashMap<>();
        for (String name : names) {
            Attack attack = Attacks.CATALOGUE.parse(name);
            try {
                attack.check(graph);
                List<Budget> budgets = budgets(attack.family(), threat.percents, graph);
                plans.add(new Plan(name, attack, scale.select(budgets, plans.isEmpty())));
            } catch (InputException e) {
                // What follows a semicolon is advice for someone who asked for the attack.
                String cause = String.valueOf(e.getMessage()).split(";", 2)[0];
                refusals.computeIfAbsent(cause, reason -> new ArrayList<>()).add(name);
            }
        }
        refusals.forEach(
                (reason, refused) -> notes.add("Left out " + String.join(", ", refused) + ": " + reason + "."));
        return plans;
    }

    /** The shortest text that a user could type for the attack with this access. */
    private static String withAccess(String name, Access access) {
        return Attacks.CATALOGUE.parse(name).access() == access
                ? name
                : name + ":access=" + access.name().toLowerCase(Locale.ROOT);
    }

    /** The percentages that buy at least one edit, or else one edit. */
    private static List<Budget> budgets(Family family, List<Integer> percents, Graph graph) {
        long whole = family == Family.INJECTION ? graph.nodeCount() : graph.edgeCount();
        List<Budget> budgets = percents.stream()
                .map(Budget::percent)
                .filter(budget -> family == Family.TARGETED || budget.of(whole) >= 1)
                .toList();
        return budgets.isEmpty() ? List.of(Budget.count(1)) : budgets;
    }
}

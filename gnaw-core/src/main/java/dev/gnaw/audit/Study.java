package dev.gnaw.audit;

import dev.gnaw.InputException;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Seeds;
import dev.gnaw.settings.Settings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What to measure on a graph: each victim under each attack and budget, in each setting, in every trial.
 *
 * @param replays graphs that were attacked elsewhere, to be evaluated as they are
 * @param searchesFlips whether the first trial also looks for the fewest flips that overturn each test node
 */
public record Study(
        List<Victim> victims,
        List<Plan> plans,
        List<Named<Graph>> replays,
        List<Stage> stages,
        Splitting splitting,
        Targeting targeting,
        int trials,
        long seed,
        boolean searchesFlips) {
    public static final int MOST_TRIALS = 100_000;

    public Study {
        victims = List.copyOf(victims);
        plans = List.copyOf(plans);
        replays = List.copyOf(replays);
        stages = List.copyOf(stages);
        Settings.requireBetween("trials", trials, 1, MOST_TRIALS);
        InputException.require(!victims.isEmpty(), "a study needs a victim");
        InputException.require(
                !stages.isEmpty() && !stages.contains(Stage.CLEAN), "the setting must be evasion, poisoning or both");
        requireDistinct("victim", victims.stream().map(Victim::name));
        requireDistinct(
                "attack",
                Stream.concat(plans.stream().map(Plan::name), replays.stream().map(Named::name)));
        requireDistinct("setting", stages.stream().map(Stage::label));
        plans.forEach(plan -> requireDistinct("budget", plan.budgets().stream().map(Budget::text)));
        InputException.require(
                stages.contains(Stage.EVASION) || victims.stream().allMatch(Victim::trainable),
                "a model that is already trained cannot be poisoned; use the evasion setting");
    }

    /** Evasion and poisoning over the default splits and targets. */
    public static Study of(List<Victim> victims, List<Plan> plans, int trials, long seed) {
        return new Study(
                victims,
                plans,
                List.of(),
                List.of(Stage.EVASION, Stage.POISONING),
                Splitting.DEFAULT,
                Targeting.DEFAULT,
                trials,
                seed,
                true);
    }

    private static void requireDistinct(String kind, Stream<String> names) {
        Set<String> seen = new HashSet<>();
        names.forEach(name -> InputException.require(seen.add(name), "%s '%s' is given twice", kind, name));
    }

    /** The victim whose single nodes are followed: the first that reads the edges, or else the first. */
    public Victim audited() {
        return victims.stream()
                .filter(victim -> !victim.ignoresEdges())
                .findFirst()
                .orElse(victims.get(0));
    }

    /** The seed from which everything in one trial derives. */
    public long seedOf(int trial) {
        return Seeds.derive(seed, trial);
    }

    /** The seed with which every victim of one trial is trained. */
    public long victimSeedOf(int trial) {
        return Seeds.derive(seedOf(trial), "victim");
    }

    public Split splitOf(Dataset data, int trial) {
        return splitting.of(data, trial, seedOf(trial));
    }

    /** How many conditions each trial measures, the clean ones included. */
    public int conditionCount() {
        int attacked = replays.size()
                + plans.stream().mapToInt(plan -> plan.budgets().size()).sum();
        return victims.stream()
                .mapToInt(victim -> 1 + attacked * (victim.trainable() ? stages.size() : 1))
                .sum();
    }

    /** Refuses, before any work, whatever could not run on this graph. */
    public void check(Dataset data) {
        Graph graph = data.graph();
        InputException.require(graph.classCount() >= 2, "%s needs labels with at least two classes", data.name());
        Split split = splitOf(data, 0);
        InputException.require(split.test().length > 0, "the split of %s leaves no test nodes", data.name());
        for (Victim victim : victims) {
            explained(victim.name(), data, () -> victim.trainer().check(graph));
        }
        for (Plan plan : plans) {
            Family family = plan.attack().family();
            int[] targets = family == Family.TARGETED ? targeting.of(data, split, List.of(), seed) : split.test();
            explained(plan.name(), data, () -> {
                plan.attack().check(graph);
                plan.budgets().forEach(budget -> family.allowance(budget, graph, targets));
            });
        }
    }

    private static void explained(String name, Dataset data, Runnable check) {
        try {
            check.run();
        } catch (InputException e) {
            throw new InputException(name + " on " + data.name() + ": " + e.getMessage(), e);
        }
    }

    /** Checks the study and runs its trials side by side. */
    public List<TrialResult> run(Dataset data) {
        check(data);
        return Parallel.map(
                trials, MemoryPlan.of(this, data).trialsAtOnce(), index -> Trial.run(this, data, index, Observer.NONE));
    }
}

package dev.gnaw.audit;

import dev.gnaw.InputException;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Goal;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.audit.training.AdversarialTraining;
import dev.gnaw.audit.trial.MemoryPlan;
import dev.gnaw.audit.trial.Observer;
import dev.gnaw.audit.trial.Trial;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What to measure on a graph: each victim under each attack and budget, in each setting, in every trial.
 *
 * @param replays graphs that were attacked elsewhere, to be evaluated as they are
 * @param inductive whether the test nodes and their edges are hidden during training
 * @param positive the class to catch, which makes recall the headline
 * @param searchesFlips whether the first trial also looks for the fewest flips that overturn each test node
 */
public record Study(
        List<Victim> victims,
        List<Plan> plans,
        List<Named<Graph>> replays,
        List<Stage> stages,
        Splitting splitting,
        boolean inductive,
        Targeting targeting,
        Optional<PositiveClass> positive,
        Attacker attacker,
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

    /** Returns a study of evasion and poisoning over the default splits and targets, with no positive class. */
    public static Study of(List<Victim> victims, List<Plan> plans, int trials, long seed) {
        return new Study(
                victims,
                plans,
                List.of(),
                Stage.ATTACKED,
                Splitting.DEFAULT,
                false,
                Targeting.DEFAULT,
                Optional.empty(),
                Attacker.DEFAULT,
                trials,
                seed,
                true);
    }

    private static void requireDistinct(String kind, Stream<String> names) {
        Set<String> seen = new HashSet<>();
        names.forEach(name -> InputException.require(seen.add(name), "%s '%s' is given twice", kind, name));
    }

    /** The victim whose single nodes are followed: the first that is fixed or reads the edges, or else the first. */
    public Victim audited() {
        return victims.stream()
                .filter(victim -> !victim.trainable() || !victim.ignoresEdges())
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
        return splitting.of(data, trial, seedOf(trial), inductive);
    }

    /** Returns those of the given settings in which the study measures this victim. */
    public List<Stage> stagesOf(Victim victim, List<Stage> among) {
        return stages.stream()
                .filter(stage -> among.contains(stage) && victim.stages().contains(stage))
                .toList();
    }

    /** The rule of an attacker who does not know the victim's threshold. */
    public DecisionRule publicRule() {
        return positive.map(rare -> new DecisionRule(rare.label(), 0)).orElse(DecisionRule.ARGMAX);
    }

    /**
     * Refuses, before any work, whatever could not run on this graph.
     *
     * @throws InputException that names the victim or the attack, and the reason
     */
    public void check(Dataset data) {
        InputException.require(
                data.graph().classCount() >= 2, "%s needs labels with at least two classes", data.name());
        Split split = splitOf(data, 0);
        InputException.require(split.test().length > 0, "the split of %s leaves no test nodes", data.name());
        positive.ifPresent(rare -> IntStream.range(
                        0, Math.min(trials, Math.max(1, data.splits().size()) * 4))
                .forEach(trial -> checkBothClasses(data, splitOf(data, trial), rare.label())));
        for (Victim victim : victims) {
            explained(victim.name(), data, () -> {
                victim.trainer().check(data.graph());
                AdversarialTraining.of(victim, this, split).ifPresent(training -> training.check(data.graph()));
            });
        }
        plans.forEach(plan -> explained(plan.name(), data, () -> check(plan, data, split)));
    }

    /**
     * Refuses one attack that could not run in this study.
     *
     * @throws InputException with the reason
     */
    public void check(Plan plan, Dataset data, Split split) {
        if (plan.attack().family() == Family.INJECTION) {
            victims.forEach(victim -> victim.trainer().refusesFakes().ifPresent(reason -> {
                throw new InputException(victim.name() + " cannot take fakes: " + reason);
            }));
        }
        plan.attack().check(data.graph());
        plan.budgets().forEach(budget -> plan.attack().check(threatOf(plan.attack(), budget, data, split)));
    }

    private static void checkBothClasses(Dataset data, Split split, int positive) {
        long count = Arrays.stream(data.graph().labelsOf(split.test()))
                .filter(label -> label == positive)
                .count();
        InputException.require(
                count > 0 && count < split.test().length,
                "%s of the test nodes of %s are of class '%s', so recall and false alarms cannot both be measured;"
                        + " give another --split, or --positive none",
                count == 0 ? "none" : "all",
                data.name(),
                data.classNames().get(positive));
    }

    /** Returns what an attack may change on this split, with any test nodes standing in for targets yet to be drawn. */
    public ThreatModel threatOf(Attack attack, Budget budget, Dataset data, Split split) {
        Aim aim = attack.goal();
        InputException.require(
                positive.isPresent() || !aim.needsPositiveClass(), "its goal needs a class to catch; give --positive");
        Goal goal = aim == Aim.TARGETS
                ? new Goal(aim, targeting.of(data, split, node -> true, seed), publicRule())
                : Goal.onTestNodes(aim, data.graph(), split, publicRule());
        return new ThreatModel(
                attack.family(), budget, data.graph(), goal, attacker.restrictions(aim, data, split, publicRule()));
    }

    private static void explained(String name, Dataset data, Runnable check) {
        try {
            check.run();
        } catch (InputException e) {
            throw new InputException(name + " on " + data.name() + ": " + e.getMessage(), e);
        }
    }

    /**
     * Checks the study and runs its trials side by side.
     *
     * @return what each trial found, in order
     * @throws InputException as {@link #check} does, or if one trial does not fit in memory
     */
    public List<TrialResult> run(Dataset data) {
        check(data);
        return Parallel.map(
                trials, MemoryPlan.of(this, data).trialsAtOnce(), index -> Trial.run(this, data, index, Observer.NONE));
    }
}

package dev.gnaw.study.harden;

import dev.gnaw.InputException;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.trial.Observer;
import dev.gnaw.audit.trial.Trial;
import dev.gnaw.audit.trial.TrialSetup;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.model.TorchModule;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.summary.Advice;
import dev.gnaw.study.summary.Recommendation.Candidate;
import dev.gnaw.study.summary.TextFormat;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A rehearsal of the first trial, with its validation nodes as the hidden test nodes. The candidates are trained again
 * for it: one that had seen those nodes could have memorised them, and would win without deserving to.
 */
final class Validation {
    /** The share of the training nodes that stands in for the validation nodes: one in so many. */
    private static final int HELD_OUT = 5;

    /** With fewer validation nodes, or fewer positives among them, chance may well decide. */
    private static final int ENOUGH_NODES = 50;

    private static final int ENOUGH_POSITIVES = 20;

    private Validation() {}

    /** Returns a warning if there is little to choose by. */
    static Optional<String> warning(Job job) {
        int[] labels =
                job.data().graph().labelsOf(job.study().splitOf(job.data(), 0).validation());
        String nodes = TextFormat.count(labels.length, "validation node");
        return job.study()
                .positive()
                .map(rare -> Arrays.stream(labels)
                        .filter(label -> label == rare.label())
                        .count())
                .filter(positives -> positives < ENOUGH_POSITIVES)
                .map(positives -> TextFormat.count(positives, "positive") + " among " + nodes)
                .or(() -> Optional.of(nodes).filter(any -> labels.length < ENOUGH_NODES))
                .map(few ->
                        Advice.THIN + few + ", so chance may decide it; give a --split with more validation nodes.");
    }

    /** Refuses a study that gives nothing to choose by. */
    static void check(Job job) {
        Study study = job.study();
        Split split = study.splitOf(job.data(), 0);
        InputException.require(
                split.validation().length > 0, "the choice is made on validation nodes, and the split has none");
        study.positive()
                .ifPresent(
                        rare -> InputException.require(
                                Arrays.stream(job.data().graph().labelsOf(split.validation()))
                                                .mapToObj(label -> label == rare.label())
                                                .distinct()
                                                .count()
                                        == 2,
                                "the choice is made on validation nodes, which need both positives and others; give another --split"));
        InputException.require(
                deciding(study).findAny().isPresent(),
                "no attack here aims at the %s, so there is nothing to choose by; leave out --attack",
                study.positive().isPresent() ? "recall" : "accuracy");
    }

    private static Stream<Plan> deciding(Study study) {
        return study.plans().stream()
                .filter(plan ->
                        plan.attack().goal() == Aim.ACCURACY || plan.attack().goal() == Aim.HIDE);
    }

    /** Returns how each victim did. A model of the user's is only measured, not attacked. */
    static List<Candidate> run(Job job) {
        Study study = job.study();
        Split real = study.splitOf(job.data(), 0);
        Split split = rehearsed(real, job.data().graph(), study.seedOf(0));
        List<Plan> plans = deciding(study).map(plan -> scaled(plan, job, real)).toList();
        Results trained = results(job, split, Victim::trainable, plans);
        return study.victims().stream()
                .map(victim -> Candidate.of(
                        victim.name(),
                        victim.trainable() ? trained : results(job, split, victim::equals, List.of()),
                        victim.trainable()
                                && victim.trainer()
                                        .architecture()
                                        .filter(TorchModule::runs)
                                        .isPresent()))
                .toList();
    }

    private static Split rehearsed(Split real, Graph graph, long seed) {
        int[] shuffled = Selection.shuffled(real.train(), Seeds.random(seed, "rehearsal"));
        int[] seen = new int[graph.classCount()];
        IntArrayList train = new IntArrayList();
        IntArrayList heldOut = new IntArrayList();
        for (int node : shuffled) {
            (++seen[graph.label(node)] % HELD_OUT == 0 ? heldOut : train).add(node);
        }
        return new Split(train.toIntArray(), heldOut.toIntArray(), real.validation());
    }

    /** The attacker gets as many edits for each validation node as the audit's has for each test node. */
    private static Plan scaled(Plan plan, Job job, Split real) {
        double share = (double) real.validation().length / real.test().length;
        Graph graph = job.data().graph();
        return plan.at(plan.budgets().stream()
                .map(budget -> {
                    Family family = plan.attack().family();
                    if (budget.perNode().isPresent() || (family == Family.FEATURES && budget.isPercentage())) {
                        return budget;
                    }
                    int allowance = job.study()
                            .threatOf(plan.attack(), budget, job.data(), real)
                            .allowance();
                    int most = family == Family.GLOBAL
                            ? graph.edgeCount()
                            : family == Family.INJECTION ? graph.nodeCount() : allowance;
                    return Budget.count((int) Math.max(1, Math.min(most, Math.round(share * allowance))));
                })
                .distinct()
                .toList());
    }

    private static Results results(Job job, Split split, Predicate<Victim> included, List<Plan> plans) {
        Study all = job.study();
        Study study = new Study(
                all.victims().stream().filter(included).toList(),
                plans,
                List.of(),
                plans.isEmpty() ? List.of(Stage.EVASION) : all.stages(),
                all.splitting(),
                true,
                all.targeting(),
                all.positive(),
                all.attacker(),
                1,
                all.seed(),
                false);
        Graph blind = job.data().graph().withLabelsOf(split.known());
        return new Results(List.of(Trial.run(new TrialSetup(study, job.data(), 0, split, blind), Observer.NONE)));
    }
}

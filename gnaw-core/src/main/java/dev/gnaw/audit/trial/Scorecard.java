package dev.gnaw.audit.trial;

import dev.gnaw.attack.threat.CertifiedBound;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.TrialResult.Measurement;
import dev.gnaw.audit.TrialResult.TargetOutcome;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.model.decision.RankedScores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The measurements of one trial, in the order in which they were taken. */
final class Scorecard {
    private final Graph graph;
    private final int[] test;
    private final List<Measurement> measurements = new ArrayList<>();
    private final List<TargetOutcome> targets = new ArrayList<>();

    Scorecard(TrialSetup setup) {
        this.graph = setup.graph();
        this.test = setup.split().test();
    }

    List<Measurement> measurements() {
        return List.copyOf(measurements);
    }

    List<TargetOutcome> targets() {
        return List.copyOf(targets);
    }

    void clean(TrainedVictim trained) {
        Condition condition = Condition.clean(trained.name());
        Prediction clean = trained.clean();
        quality(condition, clean);
        add(condition, Metric.TARGET_SIMILARITY, clean.targetSimilarity());
        if (clean.rule().hasPositive()) {
            add(
                    condition,
                    Metric.THRESHOLD,
                    1 / (1 + StrictMath.exp(-clean.rule().threshold())));
        }
        trained.model()
                .filter()
                .filter(filter -> graph.edgeCount() > 0)
                .ifPresent(filter -> add(
                        condition,
                        Metric.EDGES_DROPPED,
                        1 - (double) filter.prune(graph).edgeCount() / graph.edgeCount()));
    }

    void attacked(Condition condition, Changes changes, int[] targetNodes, Prediction before, Prediction after) {
        quality(condition, after);
        if (targetNodes.length > 0) {
            followTargets(condition, targetNodes, changes.flips(), before, after);
        }
        int nodes = after.graph().nodeCount();
        if (after.rule().hasPositive()) {
            IntPredicate flagged = node -> after.label(node) == after.rule().positive();
            IntStream caught = Arrays.stream(test)
                    .filter(node -> graph.label(node) == before.rule().positive() && before.isCorrect(node));
            add(condition, Metric.ESCAPE_RATE, share(caught, flagged.negate()));
            if (changes.injects()) {
                add(condition, Metric.FAKES_FLAGGED, share(IntStream.range(graph.nodeCount(), nodes), flagged));
            }
        }
        add(condition, Metric.DEGREE_STATISTIC, changes.degreeStatistic());
        add(condition, Metric.NODES_INJECTED, nodes - graph.nodeCount());
        add(condition, Metric.EDGES_CHANGED, changes.flips().size());
        changes.features().ifPresent(count -> add(condition, Metric.FEATURES_CHANGED, count));
    }

    /**
     * Records the proved bound on the headline metric.
     *
     * @throws IllegalStateException if the attack got under it
     */
    void certified(Condition condition, CertifiedBound bound, List<Flip> flips, Prediction before, Prediction after) {
        DecisionRule rule = before.rule();
        int[] counted = Arrays.stream(test)
                .filter(node -> !rule.hasPositive() || graph.label(node) == rule.positive())
                .toArray();
        int[] correct = Arrays.stream(counted).filter(before::isCorrect).toArray();
        bound.check(correct, flips, before, after);
        add(
                condition,
                rule.hasPositive() ? Metric.CERTIFIED_RECALL : Metric.CERTIFIED_ACCURACY,
                (double) bound.survivors(correct) / counted.length);
    }

    private void quality(Condition condition, Prediction prediction) {
        add(condition, Metric.ACCURACY, prediction.accuracy(test));
        add(condition, Metric.MACRO_F1, prediction.macroF1(test));
        if (prediction.rule().hasPositive()) {
            RankedScores ranked = prediction.ranked(test);
            RankedScores.Cut flagged = ranked.at(prediction.rule().threshold());
            add(condition, Metric.RECALL, (double) flagged.truePositives() / ranked.positives());
            add(condition, Metric.PRECISION, (double) flagged.truePositives() / Math.max(1, flagged.flagged()));
            add(condition, Metric.FALSE_POSITIVE_RATE, (double) flagged.falsePositives() / ranked.negatives());
            add(condition, Metric.AUROC, ranked.auroc());
            add(condition, Metric.AUPRC, ranked.auprc());
            add(condition, Metric.RECALL_AT_K, ranked.recallAt(ranked.positives()));
        }
    }

    private void followTargets(
            Condition condition, int[] nodes, List<Flip> flips, Prediction before, Prediction after) {
        int overturned = 0;
        for (int node : nodes) {
            int own = (int) flips.stream()
                    .filter(flip -> flip.u() == node || flip.v() == node)
                    .count();
            boolean wrong = graph.label(node) != Graph.UNLABELLED && !before.isCorrect(node);
            TargetOutcome outcome = new TargetOutcome(
                    condition, node, graph.degree(node), own, before.label(node), after.label(node), wrong);
            targets.add(outcome);
            overturned += outcome.overturned() ? 1 : 0;
        }
        add(condition, Metric.SUCCESS_RATE, (double) overturned / nodes.length);
    }

    /** It is 0 of no nodes. */
    private static double share(IntStream nodes, IntPredicate test) {
        return nodes.mapToDouble(node -> test.test(node) ? 1 : 0).average().orElse(0);
    }

    private void add(Condition condition, Metric metric, double value) {
        measurements.add(new Measurement(condition, metric, value));
    }
}

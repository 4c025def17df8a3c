package dev.gnaw.study.summary;

import dev.gnaw.attack.Family;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.TrialResult.SanityCheck;
import dev.gnaw.io.Notes;
import dev.gnaw.study.summary.Design.VictimDesign;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A reason why a victim's small losses would not show that it is robust. No gate passes while there is one. */
public record Doubt(String victim, String sentence) {
    /** What to do about a model whose split is not known. */
    public static final String SPLIT_ADVICE =
            "Give that split with --split FILE or, if it was trained on none of these nodes, add --model-unseen.";

    /** A figure must be this many standard errors above chance. */
    private static final double ERRORS = 2;

    /** With fewer to catch, even a perfect recall may be luck. */
    private static final int LEAST_POSITIVES = 5;

    /** Matching the outputs to other classes should not gain this much accuracy. */
    private static final double REORDERING = 0.1;

    static List<Doubt> of(Findings findings) {
        List<Doubt> doubts = new ArrayList<>();
        for (VictimDesign victim : findings.victims()) {
            if (!findings.design().isBaseline(victim)) {
                Optional<SanityCheck> check = findings.study().trials().get(0).checks().stream()
                        .filter(each -> each.victim().equals(victim.name()))
                        .findFirst();
                Stream.of(
                                check.flatMap(each -> classOrder(findings, victim, each))
                                        .or(() -> chance(findings, victim)),
                                check.flatMap(each -> behaviour(findings, victim, each)),
                                check.flatMap(each -> unnoticed(victim, each)),
                                check.flatMap(each -> decisionsOnly(victim, each)),
                                noEdits(findings, victim),
                                split(victim))
                        .flatMap(Optional::stream)
                        .forEach(sentence -> doubts.add(new Doubt(victim.name(), sentence)));
            }
        }
        return doubts;
    }

    /** Whether there is a doubt about this victim, or would be if it were not a baseline. */
    static boolean concerns(Findings findings, VictimDesign victim) {
        return findings.doubts().stream().anyMatch(doubt -> doubt.victim.equals(victim.name()))
                || chance(findings, victim).isPresent();
    }

    private static Optional<String> classOrder(Findings findings, VictimDesign victim, SanityCheck check) {
        double accuracy = findings.study().results().values(Condition.clean(victim.name()), Metric.ACCURACY)[0];
        if (victim.trainable()
                || check.reorderedAccuracy() < REORDERING + Math.max(accuracy, findings.largestShare())) {
            return Optional.empty();
        }
        return Optional.of("Even without an attack, " + victim.name() + " gets " + TextFormat.percent(accuracy)
                + " accuracy, but it would get " + TextFormat.percent(check.reorderedAccuracy())
                + " with its outputs in another order. " + orderAdvice(findings)
                + " The order of the nodes or the features"
                + " may differ too.");
    }

    private static String orderAdvice(Findings findings) {
        return "Check the order of the classes, which Gnaw takes to be "
                + Notes.list(findings.design().classNames()) + ".";
    }

    private static Optional<String> chance(Findings findings, VictimDesign victim) {
        Optional<String> figures = findings.headline() == Metric.RECALL
                ? flagsAtChance(findings, victim)
                : namesAtChance(findings, victim);
        String cause = victim.trainable()
                ? "A model that has learnt little has little to lose, so small losses do not show that it is robust."
                : "The order of the nodes or of the features may differ from that in its training. "
                        + orderAdvice(findings);
        return figures.map(text -> "Even without an attack, " + victim.name() + " is " + text + ". " + cause);
    }

    private static Optional<String> namesAtChance(Findings findings, VictimDesign victim) {
        double accuracy = findings.clean(victim.name()).mean();
        double largest = findings.largestShare();
        return Optional.of(comparison(accuracy - largest, findings.negatives()) + " always naming the largest class: "
                        + TextFormat.percent(accuracy) + " accuracy against " + TextFormat.percent(largest))
                .filter(text -> accuracy < largest + noise(largest, findings.negatives()));
    }

    /** Flagging at random catches the same share of the positives as of the others. */
    private static Optional<String> flagsAtChance(Findings findings, VictimDesign victim) {
        double recall = findings.clean(victim.name()).mean();
        double alarms =
                findings.clean(victim.name(), Metric.FALSE_POSITIVE_RATE).mean();
        double auroc = findings.clean(victim.name(), Metric.AUROC).mean();
        return Optional.of(comparison(recall - alarms, findings.positives()) + " chance at its threshold: it flags "
                        + TextFormat.percent(recall) + " of the positives and "
                        + TextFormat.percent(alarms) + " of the others, with an AUROC of "
                        + TextFormat.decimal(auroc, 2)
                        + (auroc > 0.7 ? ", so try another --threshold" : ""))
                .filter(text -> findings.positives() < LEAST_POSITIVES
                        || recall < alarms + noise(alarms, findings.positives()));
    }

    /** A lead that too few nodes cannot prove is still a lead. */
    private static String comparison(double lead, double nodes) {
        return lead < Findings.NEGLIGIBLE
                ? "no better than"
                : "on " + TextFormat.count(Math.round(nodes), "test node") + " not provably better than";
    }

    /** How far above a share the result of guessing may lie, on so many nodes. */
    private static double noise(double share, double nodes) {
        return Math.max(Findings.NEGLIGIBLE, ERRORS * Math.sqrt(share * (1 - share) / nodes));
    }

    private static Optional<String> behaviour(Findings findings, VictimDesign victim, SanityCheck check) {
        if (!check.repeatable()) {
            return Optional.of(victim.name() + " is not repeatable: it gave other logits for the same graph. Dropout or"
                    + " sampling may still be on; put it in evaluation mode, and fix its seed.");
        }
        if (check.reacts() != victim.ignoresEdges()) {
            return Optional.empty();
        }
        if (check.reacts()) {
            return Optional.of(victim.name() + " is said to ignore the edges, so they were not attacked, but its logits"
                    + " moved when some were changed. Leave out --model-ignores-edges.");
        }
        boolean filters = findings.study().results().has(Condition.clean(victim.name()), Metric.EDGES_DROPPED);
        return Optional.of(
                "The logits of " + victim.name() + " did not react when edges at the test nodes were changed. "
                        + (filters
                                ? "Its filter drops the edges; lower its threshold."
                                : victim.transparent()
                                        ? "Its weights make no use of the edges."
                                        : "It may read a cached copy of the clean graph, in place of the one that it is given. If it"
                                                + " is meant to ignore the edges, say so with --model-ignores-edges."));
    }

    private static Optional<String> unnoticed(VictimDesign victim, SanityCheck check) {
        return check.unnoticed().stream()
                .findFirst()
                .map(family -> "The logits of " + victim.name() + " did not react when "
                        + (family == Family.INJECTION
                                ? "fake nodes were linked to the test nodes. It may assume the clean graph's"
                                        + " number of nodes, or read no edge that comes from a new node."
                                : "the features of the test nodes were changed. It may read a cached copy of them."));
    }

    private static Optional<String> decisionsOnly(VictimDesign victim, SanityCheck check) {
        return Optional.of(
                        victim.name() + " gives only decisions, which leave a search nothing to follow. Have it return"
                                + " its logits or probabilities.")
                .filter(sentence -> !check.graded() && check.reacts());
    }

    private static Optional<String> noEdits(Findings findings, VictimDesign victim) {
        List<Effect> tried = findings.effects(victim.name())
                .filter(effect -> effect.metric() == findings.headline())
                .toList();
        boolean idle = !tried.isEmpty()
                && tried.stream()
                        .allMatch(effect ->
                                effect.edits() == 0 && !effect.scenario().isReplay());
        return Optional.of(
                        "No attack on " + victim.name() + " made a single edit. If --controlled names a file, it must"
                                + " list all of the attacker's nodes, also those that it wants to hide.")
                .filter(sentence -> idle
                        && !victim.ignoresEdges()
                        && findings.certified(victim.name()).isEmpty());
    }

    private static Optional<String> split(VictimDesign victim) {
        return Optional.of("The split that " + victim.name() + " was trained on is missing, so it may be tested on its"
                        + " own training nodes. " + SPLIT_ADVICE)
                .filter(sentence -> victim.mayKnowTestNodes());
    }
}

package dev.gnaw.study.summary;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.io.Notes;
import dev.gnaw.study.summary.Design.VictimDesign;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The lesser things that bear on a verdict's figures, a sentence each. */
final class Remarks {
    private Remarks() {}

    static List<String> of(Findings findings) {
        return Stream.of(
                        detection(findings).stream(),
                        aim(findings).stream(),
                        proof(findings).stream(),
                        wrongTargets(findings).stream(),
                        findings.victims().stream().flatMap(victim -> filter(findings, victim).stream()),
                        findings.design().baseline().map(victim -> baseline(findings, victim)).stream(),
                        findings.nodes().fewestFlips().stream())
                .flatMap(sentences -> sentences)
                .toList();
    }

    private static Optional<String> detection(Findings findings) {
        ToDoubleFunction<Metric> clean =
                metric -> findings.clean(findings.audited(), metric).mean();
        Condition unattacked = Condition.clean(findings.audited());
        OptionalDouble precision = findings.precision(unattacked);
        int trials = findings.design().trials();
        return findings.design()
                .positive()
                .map(positive -> "Without an attack, " + (trials > 1 ? "as a mean over " + trials + " trials, " : "")
                        + findings.audited() + " catches "
                        + TextFormat.number(findings.caught(unattacked))
                        + " of "
                        + TextFormat.number(Math.round(findings.positives())) + " with "
                        + TextFormat.count(
                                Math.round(clean.applyAsDouble(Metric.FALSE_POSITIVE_RATE) * findings.negatives()),
                                "false alarm")
                        + " (threshold " + TextFormat.decimal(clean.applyAsDouble(Metric.THRESHOLD), 2) + ", precision "
                        + (precision.isPresent() ? TextFormat.percent(precision.getAsDouble()) : "–") + ", AUROC "
                        + TextFormat.decimal(clean.applyAsDouble(Metric.AUROC), 3) + ", AUPRC "
                        + TextFormat.decimal(clean.applyAsDouble(Metric.AUPRC), 3) + ", recall at k "
                        + TextFormat.percent(clean.applyAsDouble(Metric.RECALL_AT_K)) + ").");
    }

    private static Optional<String> aim(Findings findings) {
        List<Design.AttackDesign> attacks = findings.design().attacks();
        return findings.design()
                .positive()
                .filter(positive -> !attacks.isEmpty()
                        && attacks.stream().noneMatch(attack -> attack.aim().needsPositiveClass()))
                .map(positive ->
                        "No attack here tried to hide the " + findings.design().positivesNoun()
                                + ", so the recall may fall much further. The default suite does.");
    }

    private static Optional<String> proof(Findings findings) {
        return findings.effects(findings.audited())
                .filter(effect -> effect.metric() == findings.headline())
                .flatMap(effect -> findings.certified(effect).stream())
                .min(Comparator.comparingDouble(Estimate::mean))
                .map(bound -> findings.audited() + " provably keeps " + TextFormat.percent(bound.mean()) + " "
                        + TextFormat.name(findings.headline()) + " under any attack in evasion at these budgets"
                        + (findings.certified(findings.audited()).isPresent()
                                ? "."
                                : " that its proof covers; some of those tried are beyond it."));
    }

    private static Optional<String> wrongTargets(Findings findings) {
        List<String> names = findings.study().trials().stream()
                .flatMap(trial -> trial.targets().stream())
                .filter(target ->
                        target.wrongBefore() && target.condition().victim().equals(findings.audited()))
                .map(target -> findings.study().node(target.node()).id())
                .distinct()
                .toList();
        return Optional.of("Some targets were misclassified before any attack, and count as no success: "
                        + Notes.list(names) + ".")
                .filter(sentence -> !names.isEmpty());
    }

    private static Optional<String> filter(Findings findings, VictimDesign victim) {
        if (!findings.study().results().has(Condition.clean(victim.name()), Metric.EDGES_DROPPED)) {
            return Optional.empty();
        }
        double share = findings.clean(victim.name(), Metric.EDGES_DROPPED).mean();
        return Optional.of(victim.name() + " drops "
                + (share == 0
                        ? "none of the clean graph's edges (0%), so it may act as no defence at all; raise its threshold."
                        : share == 1
                                ? "all of the edges (100%), so it never reads the graph; lower its threshold."
                                : TextFormat.percent(share) + " of the clean graph's edges."));
    }

    private static String baseline(Findings findings, VictimDesign baseline) {
        double blind = findings.clean(baseline.name()).mean();
        String consequence;
        if (findings.design().mayMemorise(baseline)) {
            consequence = " on nodes that it saw in training; --inductive tests it on new ones.";
        } else if (findings.headline() == Metric.RECALL) {
            consequence = " with "
                    + TextFormat.percent(findings.clean(baseline.name(), Metric.FALSE_POSITIVE_RATE)
                            .mean()) + " false alarms.";
        } else if (blind >= findings.clean(findings.audited()).mean()) {
            consequence = ", so the edges add risk here and no accuracy.";
        } else {
            consequence = findings.worst(findings.audited())
                    .filter(worst -> worst.metric() == findings.headline()
                            && worst.score().mean() < blind)
                    .map(worst -> ", so under this attack the edges do more harm than good.")
                    .orElse(".");
        }
        return "A model that ignores the edges (" + baseline.name() + ") gets " + TextFormat.percent(blind) + " "
                + TextFormat.name(findings.headline()) + consequence;
    }
}

package dev.gnaw.study.summary;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How bad it is for the audited victim, in plain words.
 *
 * @param standIn says so if the victim is one that Gnaw trained, and not the user's
 * @param warnings what must be known before any figure is read
 * @param context how the worst case came about, and what it compares with
 * @param remarks lesser things that bear on the figures
 */
public record Verdict(
        Optional<String> standIn, List<String> warnings, String headline, List<String> context, List<String> remarks) {
    public static final String CAVEAT = "Attacks give only an upper bound on robustness: these are the worst cases that"
            + " were found, and a stronger attack may do more harm.";

    /** The headline of an attacker who hides is the cheapest attack that comes this close to the worst. */
    private static final double NEARLY = 0.9;

    static Verdict of(Findings findings) {
        Optional<Effect> told = told(findings);
        return new Verdict(
                standIn(findings),
                findings.doubts().stream().map(Doubt::sentence).toList(),
                told.map(effect -> headline(findings, effect))
                        .orElseGet(() ->
                                "The " + TextFormat.name(findings.headline()) + " of " + findings.audited() + " is "
                                        + TextFormat.percent(findings.clean(findings.audited())
                                                .mean()) + ". No attack was run."),
                context(findings, told),
                Remarks.of(findings));
    }

    private static Optional<String> standIn(Findings findings) {
        return Optional.of(findings.design().audited())
                .filter(victim -> victim.trainable() && !victim.description().equals("Your own model"))
                .map(victim -> victim.name() + " is a stand-in that Gnaw trained (" + victim.description()
                        + "). To audit your own model, give --model FILE or --model-command CMD.");
    }

    /** Returns the effect that the headline tells of. */
    private static Optional<Effect> told(Findings findings) {
        return worstHarm(findings)
                .map(worst -> findings.effects(findings.audited())
                        .filter(effect ->
                                effect.perNode().isPresent() && worst.perNode().isPresent())
                        .filter(effect -> effect.metric() == worst.metric() && effect.harm() >= NEARLY * worst.harm())
                        .min(Comparator.comparingDouble(Effect::size).thenComparing(Effect.BY_HARM.reversed()))
                        .orElse(worst));
    }

    /** Where the headline metric held, harm of another kind must not pass as "nothing moved". */
    private static Optional<Effect> worstHarm(Findings findings) {
        Optional<Effect> worst = findings.worst(findings.audited());
        Predicate<Effect> harms = effect -> effect.harm() >= Findings.NEGLIGIBLE;
        return worst.filter(harms)
                .or(() -> findings.effects(findings.audited()).filter(harms).max(Effect.BY_HARM))
                .or(() -> worst);
    }

    private static String headline(Findings findings, Effect effect) {
        String victim = findings.audited();
        String score = TextFormat.percent(effect.score().mean());
        String clean =
                TextFormat.percent(findings.clean(victim, effect.metric()).mean());
        String metric = TextFormat.name(effect.metric());
        if (effect.targeted()) {
            return "An attacker overturned " + score + " of its chosen targets in " + victim + ".";
        } else if (effect.harm() < Findings.NEGLIGIBLE) {
            return "No attack tried moved the " + clean + " " + metric + " of " + victim + " by as much as a point"
                    + (effect.harm() < 0 ? " for the worse." : ".");
        } else if (effect.metric() == Metric.RECALL && effect.perNode().isPresent() && lost(findings, effect) > 0) {
            return TextFormat.capitalised(lets(findings, effect)) + " of the "
                    + TextFormat.number(findings.caught(Condition.clean(victim))) + " "
                    + findings.design().positivesNoun() + " that "
                    + (standIn(findings).isPresent() ? victim + " catches" : "you catch") + " go unnoticed"
                    + worse(findings, effect)
                            .map(worst -> "; at worst, " + lets(findings, worst) + " do so")
                            .orElse("") + ".";
        }
        return "An attacker " + (effect.metric().harm() < 0 ? "cut" : "raised") + " the " + metric + " of " + victim
                + " from " + clean + " to " + score + ".";
    }

    /** Returns how many fewer positives are caught, so that the counts agree with the recall. */
    private static long lost(Findings findings, Effect effect) {
        return findings.caught(Condition.clean(findings.audited())) - findings.caught(effect.condition());
    }

    /** Such as "two new links each let 12". */
    private static String lets(Findings findings, Effect effect) {
        return each(effect)
                + (effect.perNode().orElseThrow() == 1 ? " lets " : " let ")
                + TextFormat.number(lost(findings, effect));
    }

    private static String each(Effect effect) {
        return TextFormat.inWords(
                        effect.perNode().orElseThrow(), effect.scenario().unit()) + " each";
    }

    /** Returns the worst case, if the headline tells of a cheaper attack. */
    private static Optional<Effect> worse(Findings findings, Effect told) {
        return findings.worst(findings.audited())
                .filter(worst -> worst.metric() == told.metric() && worst.harm() > told.harm());
    }

    private static List<String> context(Findings findings, Optional<Effect> told) {
        List<String> sentences = new ArrayList<>();
        told.filter(effect -> effect.harm() >= Findings.NEGLIGIBLE).ifPresent(effect -> {
            sentences.add(cause(findings, effect));
            outsider(findings, effect)
                    .ifPresent(other -> sentences.add(
                            "With the same budget an outsider, who has no access to the model," + " gets it to "
                                    + TextFormat.percent(other.score().mean()) + "."));
            worse(findings, effect)
                    .ifPresent(worst -> sentences.add("At worst, with " + each(worst) + ", it "
                            + (worst.metric().harm() < 0 ? "falls" : "rises") + " to "
                            + TextFormat.percent(worst.score().mean()) + "."));
            if (findings.design().trials() > 1) {
                sentences.add("These are means over " + findings.design().trials() + " trials.");
            }
        });
        int queries = findings.effects(findings.audited())
                .mapToInt(Effect::queries)
                .max()
                .orElse(0);
        if (queries > 0) {
            sentences.add("The model only answers with logits, and was queried up to "
                    + TextFormat.count(queries, "time") + " in each search; more queries=N may find more.");
        }
        return sentences;
    }

    private static String cause(Findings findings, Effect effect) {
        String recall = effect.metric() == Metric.RECALL && effect.perNode().isPresent()
                ? "The recall of " + findings.audited() + " falls from "
                        + TextFormat.percent(findings.clean(findings.audited()).mean()) + " to "
                        + TextFormat.percent(effect.score().mean()) + ". "
                : "";
        if (!effect.scenario().isReplay()) {
            return recall + "That took " + effect.cost() + ", " + Effect.when(effect.stage()) + ", "
                    + effect.insight().phrase() + ".";
        }
        List<String> changes = Stream.of(Metric.NODES_INJECTED, Metric.EDGES_CHANGED, Metric.FEATURES_CHANGED)
                .filter(metric -> findings.estimate(effect.condition(), metric).mean() > 0)
                .map(metric -> TextFormat.count(
                        Math.round(findings.estimate(effect.condition(), metric).mean()),
                        metric.title().toLowerCase(Locale.ROOT).replaceFirst("s$", "")))
                .toList();
        return "That took " + (changes.isEmpty() ? "no change" : TextFormat.list(changes)) + " in " + effect.attack()
                + ", " + Effect.when(effect.stage()) + ".";
    }

    /** Returns the most that an outsider did in the same scenario and setting and at the same budget. */
    public static Optional<Effect> outsider(Findings findings, Effect effect) {
        return findings.effects(effect.condition().victim(), effect.scenario(), effect.stage()).stream()
                .filter(other -> effect.insight() != Insight.OUTSIDER && other.insight() == Insight.OUTSIDER)
                .filter(other -> other.budget().equals(effect.budget()))
                .max(Effect.BY_HARM);
    }
}

package dev.gnaw.study.report;

import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Insight;
import dev.gnaw.study.summary.Scenario;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** What one scenario does to the audited victim, in plain words: the worst case in each setting. */
record Card(Scenario scenario, List<Worst> stages) {
    /** The loss of a share, and the share of targets, whose smallest budget is reported. */
    private static final double SERIOUS_LOSS = 0.05;

    private static final double SERIOUS_SHARE = 0.5;

    /** One setting, with what is said under its figure, a sentence each. */
    record Worst(Effect effect, boolean serious, List<String> details) {
        String figure() {
            return TextFormat.percent(effect.score().mean());
        }

        String meaning() {
            if (effect.targeted()) {
                return "of targets overturned";
            }
            boolean up = effect.harm() * effect.metric().harm() > 0;
            return TextFormat.name(effect.metric())
                    + (up ? ", up " : ", down ")
                    + TextFormat.points(Math.abs(effect.harm()));
        }
    }

    static List<Card> of(Findings findings) {
        return findings.scenarios().stream()
                .map(scenario -> new Card(
                        scenario,
                        findings.design().stages().stream()
                                .flatMap(stage -> worst(findings.effects(findings.audited(), scenario, stage)).stream())
                                .toList()))
                .toList();
    }

    private static Optional<Worst> worst(List<Effect> effects) {
        Comparator<Effect> bySize = Comparator.comparingDouble(size(effects));
        Optional<Effect> cheapest = effects.stream()
                .filter(effect -> effect.harm() > (effect.targeted() ? SERIOUS_SHARE : SERIOUS_LOSS) - 1e-9)
                .min(bySize.thenComparing(Effect.BY_HARM.reversed()));
        return effects.stream().max(Effect.BY_HARM).map(effect -> {
            List<String> details = new ArrayList<>(
                    List.of("By " + effect.cost() + ", " + effect.insight().phrase() + "."));
            Effect largest = effects.stream().max(bySize).orElseThrow();
            for (Insight weaker : List.of(Insight.OUTSIDER, Insight.RANDOM)) {
                effects.stream()
                        .filter(other -> other.insight() == weaker && effect.insight() != weaker)
                        .filter(other -> other.budget().equals(effect.budget())
                                || other.budget().equals(largest.budget()))
                        .min(bySize.thenComparing(Effect.BY_HARM.reversed()))
                        .ifPresent(other -> details.add(weaker.title()
                                + (other.budget().equals(effect.budget())
                                        ? ""
                                        : ", at " + other.condition().budget()) + ": "
                                + TextFormat.percent(other.score().mean()) + "."));
            }
            smallestBudget(effects, effect, cheapest).ifPresent(details::add);
            return new Worst(effect, cheapest.isPresent(), details);
        });
    }

    /** A percentage and a count can be compared only by the edits that each bought. */
    private static ToDoubleFunction<Effect> size(List<Effect> effects) {
        long units = effects.stream()
                .map(effect -> List.of(effect.inPercent(), effect.perNode().isPresent()))
                .distinct()
                .count();
        return units > 1 ? Effect::edits : Effect::size;
    }

    private static Optional<String> smallestBudget(List<Effect> effects, Effect worst, Optional<Effect> cheapest) {
        String harm = worst.targeted() ? "overturned half of them" : "cost 5 points or more";
        ToDoubleFunction<Effect> size = size(effects);
        double smallest = effects.stream().mapToDouble(size).min().orElseThrow();
        if (worst.scenario().isReplay()
                || effects.stream().allMatch(effect -> size.applyAsDouble(effect) == smallest)) {
            return Optional.empty();
        }
        return Optional.of(cheapest.map(found -> size.applyAsDouble(found) > smallest
                        ? "Smallest budget tried that " + harm + ": "
                                + found.condition().budget() + "."
                        : "Even the smallest budget tried, " + found.condition().budget() + ", " + loss(found) + ".")
                .orElse("No budget tried " + harm + "."));
    }

    private static String loss(Effect effect) {
        return effect.targeted()
                ? "overturned " + TextFormat.percent(effect.score().mean()) + " of them"
                : "cost " + TextFormat.points(effect.harm());
    }
}

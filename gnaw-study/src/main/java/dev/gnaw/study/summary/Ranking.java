package dev.gnaw.study.summary;

import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Stage;
import dev.gnaw.study.summary.Design.VictimDesign;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Several victims, from the one with the mildest worst case to the one with the gravest. Those whose figures prove
 * nothing come last: a model in {@link Doubt}, and one that may have memorised the test nodes.
 *
 * @param cautions why the order may flatter some of them
 */
public record Ranking(List<Place> places, List<String> cautions) {
    /**
     * One victim.
     *
     * @param givenUp what it lacks of the best victim's headline metric on the clean graph
     * @param contends whether it may win
     * @param falseAlarms its false-positive rate on the clean graph, where there is a positive class
     */
    public record Place(
            String victim,
            Effect worst,
            Estimate clean,
            double givenUp,
            boolean contends,
            Optional<Estimate> falseAlarms) {
        public boolean moved() {
            return worst.harm() > 0;
        }

        public String sentence() {
            String attacked = moved()
                    ? TextFormat.percent(worst.score().mean()) + " " + TextFormat.name(worst.metric()) + " at worst ("
                            + worst.scenario().title().toLowerCase(Locale.ROOT) + ")"
                    : "unmoved";
            return victim + ": " + attacked + ", " + TextFormat.percent(clean.mean()) + " clean"
                    + falseAlarms
                            .map(rate -> " with " + TextFormat.percent(rate.mean()) + " false alarms")
                            .orElse("")
                    + (contends ? "" : " (not ranked)");
        }
    }

    static Optional<Ranking> of(Findings findings) {
        Design design = findings.design();
        List<VictimDesign> attacked = design.victims().stream()
                .filter(victim -> findings.worst(victim.name()).isPresent())
                .toList();
        if (attacked.stream().filter(victim -> !victim.ignoresEdges()).count() < 2) {
            return Optional.empty();
        }
        double best = attacked.stream()
                .mapToDouble(victim -> findings.clean(victim.name()).mean())
                .max()
                .orElseThrow();
        List<Place> places = attacked.stream()
                .map(victim -> place(findings, victim, best))
                .sorted(Comparator.comparing((Place place) -> !place.contends)
                        .thenComparingDouble(place -> place.worst.metric().harm()
                                * place.worst.score().mean())
                        .thenComparingDouble(Place::givenUp))
                .toList();
        return Optional.of(new Ranking(places, cautions(findings, places)));
    }

    private static Place place(Findings findings, VictimDesign victim, double best) {
        String name = victim.name();
        return new Place(
                name,
                findings.worst(name).orElseThrow(),
                findings.clean(name),
                best - findings.clean(name).mean(),
                !findings.design().mayMemorise(victim) && !Doubt.concerns(findings, victim),
                findings.design().positive().map(positive -> findings.clean(name, Metric.FALSE_POSITIVE_RATE)));
    }

    /** The answer, in a sentence. */
    public String winner() {
        Place first = places.get(0);
        if (!first.contends) {
            return "None can be said to, for the reasons that follow.";
        }
        return first.victim + " does: its worst case is "
                + TextFormat.percent(first.worst.score().mean()) + " "
                + TextFormat.name(first.worst.metric())
                + (first.givenUp > 0
                        ? ", and without an attack it is " + TextFormat.points(first.givenUp) + " behind the best."
                        : ", and without an attack it is the best too.");
    }

    private static List<String> cautions(Findings findings, List<Place> places) {
        Design design = findings.design();
        List<String> cautions = new ArrayList<>();
        Estimate first = places.get(0).worst.score();
        Estimate second = places.get(1).worst.score();
        if (!first.hasInterval()) {
            cautions.add("One trial cannot tell close places apart; use --trials to run more.");
        } else if (Math.abs(first.mean() - second.mean()) < first.margin() + second.margin()) {
            cautions.add("The intervals of the first two overlap, so more trials may change their order.");
        }
        List<String> memorisers = names(design.victims(), design::mayMemorise);
        if (!memorisers.isEmpty()) {
            cautions.add(TextFormat.list(memorisers) + " saw the test nodes in training and may have memorised them, so"
                    + " can be ranked only with --inductive.");
        }
        Metric ranked = places.get(0).worst.metric();
        List<String> neverHeld = names(
                design.graphModels(),
                victim -> findings.effects(victim.name())
                        .noneMatch(effect -> effect.insight().holdsModel() && effect.metric() == ranked));
        if (!neverHeld.isEmpty()) {
            cautions.add("No attack in this ranking held " + TextFormat.list(neverHeld)
                    + " (access=victim), which flatters " + (neverHeld.size() == 1 ? "it." : "them."));
        }
        if (findings.effects().anyMatch(effect -> effect.stage() == Stage.POISONING)) {
            names(design.graphModels(), victim -> !victim.trainable())
                    .forEach(name ->
                            cautions.add(name + " could not be poisoned, so its worst case is from evasion alone."));
        }
        return cautions;
    }

    private static List<String> names(List<VictimDesign> victims, Predicate<VictimDesign> test) {
        return victims.stream().filter(test).map(VictimDesign::name).toList();
    }
}

package dev.gnaw.cli.report;

import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Victim;
import dev.gnaw.cli.report.Table.Cell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Several victims, from the one with the mildest worst case to the one with the gravest.
 *
 * @param cautions why the order may flatter some of them
 */
record Ranking(List<Place> places, List<String> cautions, Table table) {
    /** The accuracy that is given up is against the most accurate victim on the clean graph. */
    record Place(String victim, Effect worst, Estimate clean, double givenUp) {
        boolean moved() {
            return worst.harm() > 0;
        }

        String sentence() {
            String attacked = moved()
                    ? Words.percent(worst.score().mean()) + (worst.targeted() ? " of targets overturned" : "")
                            + " at worst (" + worst.attack() + ")"
                    : "unmoved";
            return victim + ": " + attacked + ", " + Words.percent(clean.mean()) + " clean"
                    + (givenUp > 0 ? ", giving up " + Words.points(givenUp) : "");
        }
    }

    /** Empty unless at least two victims read the edges and were attacked. */
    static Optional<Ranking> of(Findings findings) {
        if (findings.audit().graphModels().size() < 2 || findings.threats().isEmpty()) {
            return Optional.empty();
        }
        List<String> victims =
                findings.audit().study().victims().stream().map(Victim::name).toList();
        double best = victims.stream()
                .mapToDouble(victim -> findings.clean(victim).mean())
                .max()
                .orElseThrow();
        List<Place> places = victims.stream()
                .map(victim -> new Place(
                        victim,
                        findings.worst(victim).orElseThrow(),
                        findings.clean(victim),
                        best - findings.clean(victim).mean()))
                .sorted(Comparator.comparingDouble((Place place) -> place.worst.targeted()
                                ? place.worst.harm()
                                : -place.worst.score().mean())
                        .thenComparingDouble(Place::givenUp))
                .toList();
        return Optional.of(new Ranking(places, cautions(findings, places), table(findings, places)));
    }

    /** The answer, in a sentence. */
    String winner() {
        Place first = places.get(0);
        String score = Words.percent(first.worst.score().mean());
        return first.victim + " does: at worst it "
                + (first.worst.targeted() ? "lost " + score + " of the targets" : "kept an accuracy of " + score)
                + (first.givenUp > 0
                        ? ", and without an attack it is " + Words.points(first.givenUp) + " behind the best."
                        : ", and without an attack it is the most accurate.");
    }

    private static List<String> cautions(Findings findings, List<Place> places) {
        List<String> cautions = new ArrayList<>();
        Estimate first = places.get(0).worst.score();
        Estimate second = places.get(1).worst.score();
        if (!first.hasInterval()) {
            cautions.add("One trial cannot tell close places apart; use --trials to run more.");
        } else if (Math.abs(first.mean() - second.mean()) < first.margin() + second.margin()) {
            cautions.add("The intervals of the first two overlap, so more trials may change their order.");
        }
        List<String> neverHeld = findings.audit().graphModels().stream()
                .map(Victim::name)
                .filter(victim -> findings.effects(victim)
                        .noneMatch(effect -> effect.held()
                                && effect.targeted() == places.get(0).worst.targeted()))
                .toList();
        if (!neverHeld.isEmpty()) {
            cautions.add("No attack in this ranking held " + Words.list(neverHeld) + " (access=victim), which flatters "
                    + (neverHeld.size() == 1 ? "it." : "them."));
        }
        for (Victim victim : findings.audit().graphModels()) {
            if (!victim.trainable() && findings.effects().anyMatch(effect -> effect.stage() == Stage.POISONING)) {
                cautions.add(victim.name() + " could not be poisoned, so its worst case is from evasion alone.");
            }
        }
        return cautions;
    }

    private static Table table(Findings findings, List<Place> places) {
        List<Cell> header = new ArrayList<>(List.of(
                Cell.text("Victim"),
                Cell.number("Worst case").with(places.get(0).worst.targeted() ? "overturned, %" : "accuracy, %"),
                Cell.number("Clean").with("accuracy, %"),
                Cell.number("Gives up").with("points")));
        findings.threats()
                .forEach(threat -> header.add(
                        Cell.number(threat.title).with(threat == Threat.TARGETED ? "overturned, %" : "accuracy, %")));
        List<List<Cell>> rows = new ArrayList<>();
        for (Place place : places) {
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.text((rows.size() + 1) + ". " + place.victim)
                            .with(place.moved() ? "worst: " + place.worst.attack() : "unmoved"),
                    Cell.of(place.worst),
                    Cell.of(place.clean),
                    Cell.number(Words.decimal(100 * place.givenUp, 1))));
            findings.threats()
                    .forEach(threat -> row.add(findings.effects(place.victim)
                            .filter(effect -> effect.threat() == threat)
                            .max(Effect.BY_HARM)
                            .map(Cell::of)
                            .orElse(Cell.NONE)));
            rows.add(row);
        }
        return new Table("", header, rows);
    }
}

package dev.gnaw.study.paper;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Named;
import dev.gnaw.study.paper.Panel.Cell;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison's results in plain words. */
final class ComparisonText {
    /** Less than this is rounding in a sum of equal numbers. */
    private static final double TIE = 1e-9;

    private ComparisonText() {}

    /** How many published figures are met, and each miss. Where the paper averages its victims, that speaks for them. */
    static List<String> disagreements(Panel panel) {
        List<Cell> judged = panel.cells()
                .filter(cell -> cell.published().isPresent() && cell.measured().hasInterval())
                .toList();
        if (judged.isEmpty() || panel.measure() == Metric.SECONDS_PER_FLIP) {
            return List.of();
        }
        Predicate<Cell> average = cell -> cell.condition().victim().equals(Figure.AVERAGE);
        Stream<Cell> named = judged.stream().anyMatch(average) ? judged.stream().filter(average) : judged.stream();
        String tally = String.format(
                Locale.ROOT,
                "%s: %d of %d published figures lie within the measured intervals.",
                panel.title(),
                judged.stream().filter(cell -> cell.side() == 0).count(),
                judged.size());
        return Stream.concat(
                        Stream.of(tally),
                        named.filter(cell -> cell.side() != 0).map(cell -> disagreement(panel.measure(), cell)))
                .toList();
    }

    private static String disagreement(Metric measure, Cell cell) {
        Condition condition = cell.condition();
        Figure figure = cell.published().orElseThrow();
        String height = cell.side() > 0 ? "higher" : "lower";
        String strength = cell.side() * measure.harm() > 0 ? "stronger" : "weaker";
        String verdict = condition.attack().equals(Condition.NO_ATTACK)
                ? "the clean figure is " + height
                : describe(condition) + " is " + (measure.harm() == 0 ? height : strength);
        return String.format(
                Locale.ROOT,
                "Disagrees with %s: %s than published (%s: %s against %s).",
                figure.source(),
                verdict,
                condition.victim(),
                measure.format(cell.measured()),
                figure.value());
    }

    /** Whether an attack is ahead of its rivals, as the source claims if there is one. */
    static String contest(Metric measure, Condition own, List<Named<Estimate>> leads, Optional<String> source) {
        List<Named<Estimate>> closestFirst = leads.stream()
                .sorted(Comparator.comparingDouble(lead -> lead.value().mean()))
                .toList();
        Named<Estimate> closest = closestFirst.get(0);
        String claimed = source.map(place -> " " + place + " has it ahead.").orElse("");
        if (Math.abs(closest.value().mean()) < TIE) {
            return describe(own) + " ties with " + closest.name() + "." + claimed;
        }
        if (closest.value().mean() > 0) {
            String rival = leads.size() == 1 ? "" : "every rival, the nearest being ";
            return describe(own) + " beats " + rival + margin(measure, closest) + "." + claimed;
        }
        String winners = closestFirst.stream()
                .filter(lead -> lead.value().mean() < -TIE)
                .map(lead -> margin(measure, lead))
                .collect(Collectors.joining("; "));
        return source.map(place -> "Disagrees with " + place + ": ").orElse("") + describe(own) + " is beaten by "
                + winners + ".";
    }

    private static String margin(Metric measure, Named<Estimate> lead) {
        Estimate gap = lead.value().times(Math.signum(lead.value().mean()));
        boolean clear = gap.hasInterval() && gap.mean() > gap.margin();
        return lead.name() + " (by " + measure.format(gap) + (clear ? ")" : ", which may be chance)");
    }

    private static String describe(Condition condition) {
        return condition.attack() + " at " + condition.budget() + " under "
                + condition.stage().label();
    }
}

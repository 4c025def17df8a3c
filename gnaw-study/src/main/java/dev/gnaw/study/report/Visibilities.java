package dev.gnaw.study.report;

import dev.gnaw.attack.Family;
import dev.gnaw.attack.FlipLog;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.evidence.Appearance;
import dev.gnaw.audit.evidence.Evidence.Visibility;
import dev.gnaw.audit.evidence.Percentiles;
import dev.gnaw.study.report.HtmlTable.Bar;
import dev.gnaw.study.report.HtmlTable.Cell;
import dev.gnaw.study.report.HtmlTable.Stretch;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** How visible each attack on the audited victim is at its largest budget, beside the real graph. */
final class Visibilities {
    private record Trace(Effect effect, double added, double removed, Appearance edits) {}

    private final Findings findings;
    private final Appearance real;
    private final List<Trace> traces;

    Visibilities(Findings findings) {
        this.findings = findings;
        this.real = findings.study().trials().get(0).evidence().real();
        this.traces = largest(findings).stream().map(this::trace).toList();
    }

    /** Each attack on the audited victim, at its largest budget. */
    static Collection<Effect> largest(Findings findings) {
        return findings.effects(findings.audited())
                .collect(Collectors.toMap(
                        Effect::attack,
                        Function.identity(),
                        (first, second) -> second.size() > first.size() ? second : first,
                        LinkedHashMap::new))
                .values();
    }

    boolean hasSimilarity() {
        return real.similarity().isPresent();
    }

    private Trace trace(Effect effect) {
        List<Visibility> trials = findings.visibilities(effect);
        return new Trace(
                effect,
                mean(trials, Visibility::added),
                mean(trials, Visibility::removed),
                new Appearance(meanSpread(trials, Appearance::degrees), meanSpread(trials, Appearance::similarity)));
    }

    private static Optional<Percentiles> meanSpread(
            List<Visibility> trials, Function<Appearance, Optional<Percentiles>> part) {
        List<Percentiles> spreads = trials.stream()
                .flatMap(seen -> part.apply(seen.edits()).stream())
                .toList();
        return spreads.isEmpty()
                ? Optional.empty()
                : Optional.of(new Percentiles(
                        mean(spreads, Percentiles::low),
                        mean(spreads, Percentiles::lowerQuartile),
                        mean(spreads, Percentiles::median),
                        mean(spreads, Percentiles::upperQuartile),
                        mean(spreads, Percentiles::high)));
    }

    private static <T> double mean(List<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).average().orElseThrow();
    }

    /** Whether the most harmful attack would be noticed. */
    String summary() {
        String attack = findings.worst(findings.audited()).orElseThrow().attack();
        Trace trace = traces.stream()
                .filter(each -> each.effect.attack().equals(attack))
                .findFirst()
                .orElseThrow();
        String nodes = trace.effect.scenario().is(Family.INJECTION) ? "its fakes" : "the nodes that it touched";
        List<String> clauses = Stream.of(
                        compared("the degrees of " + nodes, trace.edits.degrees(), real.degrees(), 0),
                        compared(
                                "the similarities along its new edges", trace.edits.similarity(), real.similarity(), 2))
                .flatMap(Optional::stream)
                .toList();
        if (clauses.isEmpty()) {
            return "The most harmful attack changed no edge.";
        }
        return "For the most harmful attack, " + String.join(", and ", clauses) + ". " + duplicates(trace.effect)
                + "A test of the"
                + " whole graph's degrees against a clean copy would "
                + (passes(degreeStatistic(trace.effect)) ? "miss" : "catch") + " it.";
    }

    private String duplicates(Effect effect) {
        long alike = Math.round(findings.duplicates(effect));
        return alike == 0
                ? ""
                : "Of its " + TextFormat.count(Math.round(effect.edits()), "fake") + ", " + TextFormat.number(alike)
                        + " have the very same features as another, which gives them away. ";
    }

    private double degreeStatistic(Effect effect) {
        return findings.estimate(effect.condition(), Metric.DEGREE_STATISTIC).mean();
    }

    private static boolean passes(double statistic) {
        return statistic < FlipLog.UNNOTICEABLE;
    }

    private static Optional<String> compared(
            String what, Optional<Percentiles> edits, Optional<Percentiles> usual, int places) {
        return edits.flatMap(own -> usual.map(other -> what
                + (own.median() < other.lowerQuartile()
                        ? " are on the low side"
                        : own.median() > other.upperQuartile() ? " are on the high side" : " look ordinary")
                + " (median " + TextFormat.decimal(own.median(), places) + ", against "
                + TextFormat.decimal(other.median(), places) + " in the real graph)"));
    }

    HtmlTable table() {
        List<Cell> header = new ArrayList<>(
                List.of(Cell.text("Attack"), Cell.text("Degrees").with("logarithmic")));
        if (real.similarity().isPresent()) {
            header.add(Cell.text("Neighbour similarity").with("cosine of the features"));
        }
        header.add(Cell.number("Edges").with("added, removed"));
        header.add(Cell.number("Degree test").with("noticed from " + FlipLog.UNNOTICEABLE));
        List<List<Cell>> rows = new ArrayList<>();

        rows.add(row(Cell.text("The real graph"), real, "real", Cell.NONE, Cell.NONE));
        for (Trace trace : traces) {
            Effect effect = trace.effect;
            double statistic = degreeStatistic(effect);
            rows.add(row(
                    Cell.text(effect.scenario().title()
                                    + (effect.stage() == Stage.POISONING ? ", before training" : ""))
                            .with(findings.label(effect)
                                    + effect.budget()
                                            .map(budget -> ", at " + budget)
                                            .orElse("")),
                    trace.edits,
                    "box",
                    Cell.number("+" + TextFormat.number(Math.round(trace.added)) + ", −"
                            + TextFormat.number(Math.round(trace.removed))),
                    Cell.number(TextFormat.decimal(statistic, 4)).with(passes(statistic) ? "unnoticed" : "noticed")));
        }
        return new HtmlTable("", header, rows);
    }

    private List<Cell> row(Cell name, Appearance appearance, String kind, Cell edges, Cell test) {
        List<Cell> row = new ArrayList<>(List.of(name, box(appearance, Appearance::degrees, Math::log1p, 0, kind)));
        if (real.similarity().isPresent()) {
            row.add(box(appearance, Appearance::similarity, DoubleUnaryOperator.identity(), 2, kind));
        }
        row.addAll(List.of(edges, test));
        return row;
    }

    /** A box plot with its median in figures, on a scale that holds every row's. */
    private Cell box(
            Appearance appearance,
            Function<Appearance, Optional<Percentiles>> part,
            DoubleUnaryOperator warp,
            int places,
            String kind) {
        DoubleUnaryOperator at = warp.andThen(
                Bar.scaleOver(Stream.concat(Stream.of(real), traces.stream().map(Trace::edits))
                        .flatMap(each -> part.apply(each).stream())
                        .flatMapToDouble(spread -> DoubleStream.of(spread.low(), spread.high()))
                        .map(warp)));
        return part.apply(appearance)
                .map(spread -> Cell.text(TextFormat.decimal(spread.median(), places))
                        .with(new Bar(List.of(
                                Stretch.on(at, "whisker", spread.low(), spread.high()),
                                Stretch.on(at, kind, spread.lowerQuartile(), spread.upperQuartile()),
                                Stretch.on(at, "mark", spread.median(), spread.median())))))
                .orElse(Cell.text("–"));
    }
}

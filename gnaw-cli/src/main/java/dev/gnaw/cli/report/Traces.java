package dev.gnaw.cli.report;

import dev.gnaw.attack.FlipLog;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.evidence.Appearance;
import dev.gnaw.audit.evidence.Evidence.Visibility;
import dev.gnaw.audit.evidence.Spread;
import dev.gnaw.cli.report.Table.Bar;
import dev.gnaw.cli.report.Table.Cell;
import dev.gnaw.cli.report.Table.Stretch;
import java.util.ArrayList;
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
final class Traces {
    private record Trace(Effect effect, double added, double removed, Appearance edits) {}

    private final Findings findings;
    private final Appearance real;
    private final List<Trace> traces;

    Traces(Findings findings) {
        this.findings = findings;
        this.real = findings.audit().trials().get(0).evidence().real();
        this.traces = findings
                .effects(findings.audit().audited())
                .collect(Collectors.toMap(
                        Effect::attack,
                        Function.identity(),
                        (first, second) -> second.edits() > first.edits() ? second : first,
                        LinkedHashMap::new))
                .values()
                .stream()
                .map(this::trace)
                .toList();
    }

    private Trace trace(Effect effect) {
        Condition condition = effect.condition();
        List<Visibility> trials = findings.audit()
                .evidence()
                .flatMap(evidence -> evidence.visibilities().stream())
                .filter(seen -> seen.attack().equals(condition.attack())
                        && seen.budget().equals(condition.budget())
                        && seen.victims().contains(condition.victim()))
                .toList();
        return new Trace(
                effect,
                mean(trials, Visibility::added),
                mean(trials, Visibility::removed),
                new Appearance(meanSpread(trials, Appearance::degrees), meanSpread(trials, Appearance::similarity)));
    }

    private static Optional<Spread> meanSpread(List<Visibility> trials, Function<Appearance, Optional<Spread>> part) {
        List<Spread> spreads = trials.stream()
                .flatMap(seen -> part.apply(seen.edits()).stream())
                .toList();
        return spreads.isEmpty()
                ? Optional.empty()
                : Optional.of(new Spread(
                        mean(spreads, Spread::low),
                        mean(spreads, Spread::lowerQuartile),
                        mean(spreads, Spread::median),
                        mean(spreads, Spread::upperQuartile),
                        mean(spreads, Spread::high)));
    }

    private static <T> double mean(List<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).average().orElseThrow();
    }

    /** Whether the most harmful attack would be noticed. */
    String summary() {
        String attack = findings.worst(findings.audit().audited()).orElseThrow().attack();
        Trace trace = traces.stream()
                .filter(each -> each.effect.attack().equals(attack))
                .findFirst()
                .orElseThrow();
        String nodes = trace.effect.threat() == Threat.INJECTION ? "its fakes" : "the nodes that it touched";
        List<String> clauses = Stream.of(
                        compared("the degrees of " + nodes, trace.edits.degrees(), real.degrees(), 0),
                        compared(
                                "the similarities along its new edges", trace.edits.similarity(), real.similarity(), 2))
                .flatMap(Optional::stream)
                .toList();
        if (clauses.isEmpty()) {
            return attack + " changed nothing.";
        }
        return "For " + attack + ", the most harmful attack, " + String.join(", and ", clauses) + ". A test of the"
                + " whole graph's degrees against a clean copy would "
                + (passes(degreeStatistic(trace.effect)) ? "miss" : "catch") + " it.";
    }

    private double degreeStatistic(Effect effect) {
        return findings.estimate(effect.condition(), Metric.DEGREE_STATISTIC).mean();
    }

    private static boolean passes(double statistic) {
        return statistic < FlipLog.UNNOTICEABLE;
    }

    private static Optional<String> compared(String what, Optional<Spread> edits, Optional<Spread> usual, int places) {
        return edits.flatMap(own -> usual.map(other -> what
                + (own.median() < other.lowerQuartile()
                        ? " are on the low side"
                        : own.median() > other.upperQuartile() ? " are on the high side" : " look ordinary")
                + " (median " + Words.decimal(own.median(), places) + ", against "
                + Words.decimal(other.median(), places) + " in the real graph)"));
    }

    Table table() {
        List<Cell> header = new ArrayList<>(
                List.of(Cell.text("Attack"), Cell.text("Degrees").with("logarithmic")));
        if (real.similarity().isPresent()) {
            header.add(Cell.text("Neighbour similarity").with("cosine of the features"));
        }
        header.add(Cell.number("Edges").with("added, removed"));
        header.add(Cell.number("Degree test").with("noticed from " + FlipLog.UNNOTICEABLE));
        List<List<Cell>> rows = new ArrayList<>();
        Cell edges = Cell.number(Words.number(findings.audit().graph().edgeCount()));
        rows.add(row(Cell.text("The real graph"), real, "real", edges, Cell.NONE));
        for (Trace trace : traces) {
            Effect effect = trace.effect;
            double statistic = degreeStatistic(effect);
            rows.add(row(
                    Cell.text(effect.attack())
                            .with(effect.budget().map(budget -> "at " + budget).orElse("")),
                    trace.edits,
                    "box",
                    Cell.number("+" + Words.number(Math.round(trace.added)) + ", −"
                            + Words.number(Math.round(trace.removed))),
                    Cell.number(Words.decimal(statistic, 4)).with(passes(statistic) ? "unnoticed" : "noticed")));
        }
        return new Table("", header, rows);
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
            Function<Appearance, Optional<Spread>> part,
            DoubleUnaryOperator warp,
            int places,
            String kind) {
        DoubleUnaryOperator at = warp.andThen(
                Bar.scaleOver(Stream.concat(Stream.of(real), traces.stream().map(Trace::edits))
                        .flatMap(each -> part.apply(each).stream())
                        .flatMapToDouble(spread -> DoubleStream.of(spread.low(), spread.high()))
                        .map(warp)));
        return part.apply(appearance)
                .map(spread -> Cell.text(Words.decimal(spread.median(), places))
                        .with(new Bar(List.of(
                                Stretch.on(at, "whisker", spread.low(), spread.high()),
                                Stretch.on(at, kind, spread.lowerQuartile(), spread.upperQuartile()),
                                Stretch.on(at, "mark", spread.median(), spread.median())))))
                .orElse(Cell.text("–"));
    }
}

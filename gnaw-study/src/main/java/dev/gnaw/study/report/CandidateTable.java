package dev.gnaw.study.report;

import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.study.report.Chart.Line;
import dev.gnaw.study.report.Chart.Point;
import dev.gnaw.study.report.Chart.Stroke;
import dev.gnaw.study.report.HtmlTable.Cell;
import dev.gnaw.study.summary.Advice;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Recommendation.Candidate;
import dev.gnaw.study.summary.Summary;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The candidates of {@code gnaw harden}, as a table for the page and the terminal, and as a chart. */
public final class CandidateTable {
    private final Advice advice;
    private final Findings findings;

    public CandidateTable(Advice advice) {
        this.advice = advice;
        this.findings = advice.findings();
    }

    private boolean flags() {
        return findings.design().positive().isPresent();
    }

    private List<String> headings() {
        List<String> headings = new ArrayList<>(
                List.of("candidate", flags() ? "worst validation F1" : "worst validation", "clean", "worst", "proved"));
        if (flags()) {
            headings.addAll(List.of("false alarms %", "framed %"));
        }
        return headings;
    }

    private List<String> row(Candidate candidate) {
        String victim = candidate.victim();
        boolean attacked = findings.design().victims().stream()
                .anyMatch(each -> each.name().equals(victim) && each.trainable());
        List<Optional<Double>> shares = new ArrayList<>(List.of(
                Optional.of(candidate.merit()).filter(any -> attacked),
                Optional.of(findings.clean(victim).mean()),
                Optional.of(Summary.worstCase(findings, victim).worst()),
                findings.certified(victim).map(Estimate::mean)));
        if (flags()) {
            shares.add(Optional.of(
                    findings.clean(victim, Metric.FALSE_POSITIVE_RATE).mean()));
            shares.add(advice.framed(victim).map(effect -> effect.score().mean()));
        }
        return Stream.concat(
                        Stream.of(victim + (isChosen(victim) ? " (chosen)" : "")),
                        shares.stream()
                                .map(share -> share.map(value -> TextFormat.decimal(100 * value, 1))
                                        .orElse("–")))
                .toList();
    }

    private boolean isChosen(String victim) {
        return victim.equals(advice.recommendation().chosen());
    }

    private String caption() {
        return "Test " + TextFormat.name(findings.headline()) + " in %, beside the worst case on the validation nodes"
                + (flags() ? ". False alarms, with no attack and when framed, are in % of the honest test nodes" : "");
    }

    /** Returns the table as lines of text, under its caption. */
    public List<String> lines() {
        TextTable table = new TextTable(headings());
        advice.recommendation().candidates().forEach(candidate -> table.add(row(candidate)));
        return Stream.concat(Stream.of(caption()), table.lines().stream()).toList();
    }

    HtmlTable table() {
        return new HtmlTable(
                caption(),
                cells(headings().stream().map(TextFormat::capitalised).toList()),
                advice.recommendation().candidates().stream()
                        .map(this::row)
                        .map(CandidateTable::cells)
                        .toList());
    }

    private static List<Cell> cells(List<String> texts) {
        return Stream.concat(
                        Stream.of(Cell.text(texts.get(0))),
                        texts.stream().skip(1).map(Cell::number))
                .toList();
    }

    /** Each candidate is a point, under the line on which an attack costs nothing. */
    Chart chart() {
        List<Line> lines = new ArrayList<>();
        for (Candidate candidate : advice.recommendation().candidates()) {
            Summary.WorstCase worst = Summary.worstCase(findings, candidate.victim());
            lines.add(new Line(
                    candidate.victim(),
                    isChosen(candidate.victim()) ? Chart.colour(0) : Chart.colour(1),
                    Stroke.NAMED,
                    List.of(Point.exact(100 * worst.clean(), 100 * worst.worst()))));
        }
        DoubleSummaryStatistics clean =
                lines.stream().mapToDouble(line -> line.points().get(0).x()).summaryStatistics();
        double from = Math.max(0, 5 * Math.floor(clean.getMin() / 5 - 0.2));
        double to = Math.min(100, 5 * Math.ceil(clean.getMax() / 5 + 0.2));
        lines.add(new Line(
                "Unmoved by any attack",
                Chart.GREY,
                Stroke.REFERENCE,
                List.of(Point.exact(from, from), Point.exact(to, to))));
        String metric = TextFormat.name(findings.headline());
        return new Chart("Clean against worst case", "Clean " + metric + ", %", "Worst " + metric + ", %", lines);
    }
}

package dev.gnaw.study.report;

import dev.gnaw.attack.Family;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.evidence.Escapes;
import dev.gnaw.audit.evidence.Escapes.Escape;
import dev.gnaw.audit.evidence.Escapes.FeatureShift;
import dev.gnaw.study.report.HtmlTable.Cell;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Scenario;
import dev.gnaw.study.summary.TextFormat;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a fraud lead acts on: the alarms, who escapes and how, who serves as cover, and how the fakes look. */
record DetectionTables(Findings findings) {
    private static final int SHOWN_FOR_EACH_MOVE = 5;

    private Escapes escapes() {
        return findings.study().trials().get(0).evidence().escapes();
    }

    /** The audited victim without an attack, and at its worst in each scenario. */
    HtmlTable alarms() {
        List<List<Cell>> rows = new ArrayList<>();
        rows.add(alarms(Cell.text("No attack"), Condition.clean(findings.audited())));
        for (Scenario scenario : findings.scenarios()) {
            findings.effects(findings.audited())
                    .filter(effect -> effect.scenario().equals(scenario))
                    .max(Effect.BY_HARM)
                    .ifPresent(worst -> rows.add(alarms(
                            Cell.text(scenario.title())
                                    .with("at worst"
                                            + worst.budget()
                                                    .map(budget -> ", " + budget)
                                                    .orElse("")),
                            worst.condition())));
        }
        double positives = findings.positives();
        return new HtmlTable(
                "",
                List.of(
                        Cell.text(""),
                        Cell.number("Caught").with("of " + TextFormat.number(Math.round(positives))),
                        Cell.number("False alarms").with("of " + TextFormat.number(Math.round(findings.negatives()))),
                        Cell.number("Precision").with("%"),
                        Cell.number("AUROC").with("chance is 0.5"),
                        Cell.number("AUPRC")
                                .with("chance is "
                                        + TextFormat.decimal(positives / (positives + findings.negatives()), 2)),
                        Cell.number("Recall at k").with("%, k = " + TextFormat.number(Math.round(positives)))),
                rows);
    }

    private List<Cell> alarms(Cell name, Condition condition) {
        ToDoubleFunction<Metric> mean =
                metric -> findings.estimate(condition, metric).mean();
        OptionalDouble precision = findings.precision(condition);
        return List.of(
                name,
                Cell.number(TextFormat.number(findings.caught(condition))),
                Cell.number(TextFormat.number(
                        Math.round(mean.applyAsDouble(Metric.FALSE_POSITIVE_RATE) * findings.negatives()))),
                precision.isPresent() ? Cell.number(TextFormat.decimal(100 * precision.getAsDouble(), 1)) : Cell.NONE,
                Cell.number(TextFormat.decimal(mean.applyAsDouble(Metric.AUROC), 3)),
                Cell.number(TextFormat.decimal(mean.applyAsDouble(Metric.AUPRC), 3)),
                Cell.number(TextFormat.decimal(100 * mean.applyAsDouble(Metric.RECALL_AT_K), 1)));
    }

    /** A few for each move, from the first trial. */
    HtmlTable cheapestEscapes() {
        List<List<Cell>> rows = escapes().cheapest().stream()
                .collect(Collectors.groupingBy(
                        escape ->
                                List.of(escape.puppets() > 0, escape.features().isEmpty()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(move -> move.stream().limit(SHOWN_FOR_EACH_MOVE))
                .map(escape -> List.of(
                        Cell.id(findings.study().nodeName(escape.node())),
                        Cell.text(TextFormat.capitalised(edits(escape)))
                                .naming(Stream.concat(escape.linked().stream(), escape.unlinked().stream())
                                        .map(findings.study()::nodeName)
                                        .toList()),
                        Cell.number(TextFormat.decimal(escape.before(), 3) + " → "
                                + TextFormat.decimal(escape.after(), 3))))
                .toList();
        double threshold = findings.study().results().values(Condition.clean(findings.audited()), Metric.THRESHOLD)[0];
        return new HtmlTable(
                "In the first trial, a score of " + TextFormat.decimal(threshold, 3) + " or more is flagged",
                List.of(
                        Cell.text("Account"),
                        Cell.text("What it does"),
                        Cell.number("Score").with("before, after")),
                rows);
    }

    private String edits(Escape escape) {
        List<String> steps = new ArrayList<>();
        if (!escape.linked().isEmpty()) {
            steps.add("links to " + names(escape.linked()));
        }
        if (!escape.unlinked().isEmpty()) {
            steps.add("cuts its link to " + names(escape.unlinked()));
        }
        if (escape.puppets() > 0) {
            steps.add("is linked to " + TextFormat.inWords(escape.puppets(), "sock puppet"));
        }
        escape.features()
                .forEach(shift -> steps.add("changes " + TextFormat.clipped(shift.name()) + " from "
                        + value(shift.from()) + " to " + value(shift.to())));
        return String.join("; ", steps);
    }

    private String names(List<Integer> nodes) {
        return TextFormat.list(nodes.stream().map(findings.study()::nodeName).toList());
    }

    /** Five digits, beyond which rescaling has left only rounding. */
    private static String value(double number) {
        return new BigDecimal(Math.abs(number) < 1e-5 ? 0 : number)
                .round(new MathContext(5))
                .stripTrailingZeros()
                .toPlainString();
    }

    HtmlTable covers() {
        return new HtmlTable(
                "",
                List.of(
                        Cell.text("Account"),
                        Cell.text("Class"),
                        Cell.number("Its own links"),
                        Cell.number("Escapes that used it")),
                escapes().covers().stream()
                        .map(cover -> List.of(
                                Cell.id(findings.study().nodeName(cover.node())),
                                Cell.text(TextFormat.clipped(
                                        findings.study().node(cover.node()).className())),
                                Cell.number(TextFormat.number(
                                        findings.study().node(cover.node()).degree())),
                                Cell.number(TextFormat.number(cover.links()))))
                        .toList());
    }

    /** Each attack with fakes, at its largest budget. */
    HtmlTable fakes() {
        List<List<Cell>> rows = Visibilities.largest(findings).stream()
                .filter(effect -> effect.scenario().is(Family.INJECTION))
                .map(effect -> List.of(
                        Cell.text(findings.label(effect))
                                .with("at " + effect.condition().budget()),
                        Cell.of(effect),
                        Cell.number(TextFormat.number(Math.round(effect.edits()))),
                        Cell.number(TextFormat.number(Math.round(effect.edits()
                                * findings.estimate(effect.condition(), Metric.FAKES_FLAGGED)
                                        .mean()))),
                        Cell.number(TextFormat.number(Math.round(findings.duplicates(effect))))))
                .toList();
        return new HtmlTable(
                "",
                List.of(
                        Cell.text("Attacker"),
                        Cell.number("Recall").with("%"),
                        Cell.number("Fakes"),
                        Cell.number("Flagged").with("by the model"),
                        Cell.number("Duplicates").with("of another fake")),
                rows);
    }

    HtmlTable puppets() {
        List<FeatureShift> shifts = escapes().puppets();
        return new HtmlTable(
                "Where the most harmful fakes differ most",
                List.of(
                        Cell.text("Feature"),
                        Cell.number("Real accounts").with("median"),
                        Cell.number("Fakes").with("median")),
                shifts.stream()
                        .map(shift -> List.of(
                                Cell.text(TextFormat.clipped(shift.name())),
                                Cell.number(value(shift.from())),
                                Cell.number(value(shift.to()))))
                        .toList());
    }
}

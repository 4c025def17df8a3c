package dev.gnaw.study.report;

import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Stage;
import dev.gnaw.study.report.HtmlTable.Cell;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Scenario;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every result, as a table of attacks by victims for each scenario. */
final class ResultGrid {
    private record Column(String victim, Stage stage) {
        static Column of(Effect effect) {
            return new Column(effect.condition().victim(), effect.stage());
        }
    }

    private record Row(String attack, String budget) {
        static Row of(Effect effect) {
            return new Row(effect.attack(), effect.budget().map(Budget::text).orElse("–"));
        }
    }

    private ResultGrid() {}

    static List<HtmlTable> of(Findings findings) {
        return findings.scenarios().stream()
                .map(scenario -> table(findings, scenario))
                .toList();
    }

    private static HtmlTable table(Findings findings, Scenario scenario) {
        Design design = findings.design();
        List<Effect> own = findings.effects()
                .filter(effect -> effect.scenario().equals(scenario))
                .toList();
        Map<Row, Map<Column, Effect>> effects = own.stream()
                .collect(Collectors.groupingBy(
                        Row::of, LinkedHashMap::new, Collectors.toMap(Column::of, Function.identity())));
        // A baseline that nothing moved needs one column, and none where it is about targets.
        Metric metric = scenario.metric(findings.headline());
        List<Column> columns = design.victims().stream()
                .flatMap(victim -> own.stream()
                        .filter(effect -> effect.condition().victim().equals(victim.name()))
                        .filter(effect -> !design.isBaseline(victim)
                                || effect.harm() != 0
                                || (effect.stage() == design.stages().get(0) && !effect.targeted()))
                        .map(Column::of)
                        .distinct())
                .toList();
        List<List<Cell>> rows = new ArrayList<>();
        if (metric != Metric.SUCCESS_RATE) {
            rows.add(row("No attack", "", columns, column -> Cell.of(findings.clean(column.victim, metric))));
        }
        Set<String> named = new HashSet<>();
        effects.forEach((row, cells) -> rows.add(row(
                named.add(row.attack) ? row.attack : "",
                row.budget,
                columns,
                column -> Optional.ofNullable(cells.get(column)).map(Cell::of).orElse(Cell.NONE))));
        return new HtmlTable(
                scenario.title() + ": " + TextFormat.name(metric) + ", %",
                row(
                        "Attack",
                        "Budget",
                        columns,
                        column -> Cell.number(column.victim).with(column.stage.label())),
                rows);
    }

    private static List<Cell> row(String attack, String budget, List<Column> columns, Function<Column, Cell> cell) {
        return Stream.concat(
                        Stream.of(Cell.text(attack), Cell.number(budget)),
                        columns.stream().map(cell))
                .toList();
    }
}

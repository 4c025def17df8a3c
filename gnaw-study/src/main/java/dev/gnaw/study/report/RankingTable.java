package dev.gnaw.study.report;

import dev.gnaw.audit.Metric;
import dev.gnaw.study.report.HtmlTable.Cell;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Ranking;
import dev.gnaw.study.summary.Ranking.Place;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.List;

/** A {@link Ranking} as a table, with each victim's worst case in each scenario. */
final class RankingTable {
    private RankingTable() {}

    static HtmlTable of(Findings findings, Ranking ranking) {
        List<Cell> header = new ArrayList<>(List.of(
                Cell.text("Victim"),
                Cell.number("Worst case")
                        .with(unit(ranking.places().get(0).worst().metric())),
                Cell.number("Clean").with(unit(findings.headline())),
                Cell.number("Gives up").with("points")));
        findings.design()
                .positive()
                .ifPresent(positive -> header.add(Cell.number("False alarms").with("clean, %")));
        findings.scenarios()
                .forEach(scenario ->
                        header.add(Cell.number(scenario.title()).with(unit(scenario.metric(findings.headline())))));
        List<List<Cell>> rows = new ArrayList<>();
        for (Place place : ranking.places()) {
            List<Cell> row = new ArrayList<>(List.of(
                    Cell.text((place.contends() ? rows.size() + 1 + ". " : "") + place.victim())
                            .with(!place.contends() ? "not ranked" : place.moved() ? "" : "unmoved"),
                    Cell.of(place.worst()),
                    Cell.of(place.clean()),
                    Cell.number(TextFormat.decimal(100 * place.givenUp(), 1))));
            place.falseAlarms().ifPresent(rate -> row.add(Cell.of(rate)));
            findings.scenarios()
                    .forEach(scenario -> row.add(findings.effects(place.victim())
                            .filter(effect -> effect.scenario().equals(scenario))
                            .max(Effect.BY_HARM)
                            .map(Cell::of)
                            .orElse(Cell.NONE)));
            rows.add(row);
        }
        return new HtmlTable("", header, rows);
    }

    private static String unit(Metric metric) {
        return TextFormat.name(metric) + ", %";
    }
}

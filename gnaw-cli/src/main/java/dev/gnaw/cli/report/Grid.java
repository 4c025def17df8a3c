package dev.gnaw.cli.report;

import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Stage;
import dev.gnaw.cli.report.Table.Cell;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every result, as a table of attacks by victims for each threat. */
final class Grid {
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

    private Grid() {}

    static List<Table> of(Findings findings) {
        return findings.threats().stream()
                .map(threat -> table(findings, threat))
                .toList();
    }

    private static Table table(Findings findings, Threat threat) {
        Map<Row, Map<Column, Effect>> effects = findings.effects()
                .filter(effect -> effect.threat() == threat)
                .collect(Collectors.groupingBy(
                        Row::of, LinkedHashMap::new, Collectors.toMap(Column::of, Function.identity())));
        // The baseline is the same in every setting, and no target of its own can be overturned.
        Optional<String> baseline = findings.audit().baseline();
        Stage first = findings.audit().study().stages().get(0);
        List<Column> columns = findings.effects()
                .map(Column::of)
                .distinct()
                .filter(column -> threat == Threat.REPLAY
                        || !baseline.equals(Optional.of(column.victim))
                        || (column.stage == first && threat != Threat.TARGETED))
                .toList();
        List<List<Cell>> rows = new ArrayList<>();
        if (threat != Threat.TARGETED) {
            rows.add(row("No attack", "", columns, column -> Cell.of(findings.clean(column.victim))));
        }
        Set<String> named = new HashSet<>();
        effects.forEach((row, cells) -> rows.add(row(
                named.add(row.attack) ? row.attack : "",
                row.budget,
                columns,
                column -> Cell.of(Objects.requireNonNull(cells.get(column))))));
        return new Table(
                threat.title + (threat == Threat.TARGETED ? ": targets overturned, %" : ": accuracy, %"),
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

package dev.gnaw.study.report;

import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Condition;
import dev.gnaw.study.paper.Comparison;
import dev.gnaw.study.paper.Figure;
import dev.gnaw.study.paper.Panel;
import dev.gnaw.study.report.Chart.Line;
import dev.gnaw.study.report.Chart.Point;
import dev.gnaw.study.report.Chart.Stroke;
import dev.gnaw.study.report.HtmlTable.Bar;
import dev.gnaw.study.report.HtmlTable.Cell;
import dev.gnaw.study.report.HtmlTable.Stretch;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** One panel of a paper's study as a table and, where a budget or a setting varies, as a chart. */
record PanelView(Panel panel) {

    static List<Chart> charts(Comparison comparison) {
        return comparison.panels().stream()
                .flatMap(panel -> new PanelView(panel).chart().stream())
                .toList();
    }

    private Optional<Chart> chart() {
        List<Panel.Row> attacks = panel.rows().stream()
                .filter(row -> !row.attack().equals(Condition.NO_ATTACK))
                .toList();
        Optional<String> varied = variedSetting(attacks);
        List<Line> lines = new ArrayList<>();
        if (varied.isPresent()) {
            for (int at = 0; at < panel.columns().size(); at++) {
                int column = at;
                List<Panel.Cell> cells =
                        attacks.stream().map(row -> row.cells().get(column)).toList();
                lines.addAll(lines(
                        panel.columns().get(at), at, cells, each -> valueOf(varied.get(), each.attack(), attacks)));
            }
            return Optional.of(
                    new Chart(panel.title(), varied.get(), panel.measure().title(), lines));
        }
        if (!byBudget()) {
            return Optional.empty();
        }
        for (int at = 0; at < attacks.size(); at++) {
            Panel.Row row = attacks.get(at);
            lines.addAll(lines(row.attack(), at, row.cells(), each -> new Budget(each.budget()).amount()));
        }
        return Optional.of(new Chart(panel.title(), "Budget, %", panel.measure().title(), lines));
    }

    /** The one setting in which the rows differ, if they are all one attack and that setting is a number. */
    private static Optional<String> variedSetting(List<Panel.Row> rows) {
        if (rows.size() < 2
                || rows.stream().map(row -> row.settings().keySet()).distinct().count() > 1) {
            return Optional.empty();
        }
        List<String> varied = rows.get(0).settings().keySet().stream()
                .filter(name -> rows.stream()
                                .map(row -> row.settings().get(name))
                                .distinct()
                                .count()
                        > 1)
                .toList();
        return varied.stream()
                .filter(name -> varied.size() == 1
                        && rows.stream()
                                .allMatch(row ->
                                        row.settings().getOrDefault(name, "").matches("[\\d.]+")))
                .findFirst();
    }

    private static double valueOf(String setting, String attack, List<Panel.Row> rows) {
        return rows.stream()
                .filter(row -> row.attack().equals(attack))
                .mapToDouble(row -> Double.parseDouble(row.settings().getOrDefault(setting, "0")))
                .sum();
    }

    private boolean byBudget() {
        return panel.cells().map(cell -> cell.condition().budget()).distinct().count() > 1;
    }

    /** The measured line and, in the same colour, the published one. */
    private static List<Line> lines(String name, int index, List<Panel.Cell> cells, ToDoubleFunction<Condition> x) {
        List<Point> measured = cells.stream()
                .map(cell -> Point.of(x.applyAsDouble(cell.condition()), cell.measured()))
                .toList();
        List<Point> published = cells.stream()
                .flatMap(cell -> published(cell).mapToObj(y -> Point.exact(x.applyAsDouble(cell.condition()), y)))
                .toList();
        return Stream.of(
                        new Line(name, Chart.colour(index), Stroke.MEASURED, measured),
                        new Line(name + ", published", Chart.colour(index), Stroke.PUBLISHED, published))
                .filter(line -> !line.points().isEmpty())
                .toList();
    }

    private static DoubleStream published(Panel.Cell cell) {
        return cell.published().stream().mapToDouble(figure -> figure.value().doubleValue());
    }

    HtmlTable table() {
        boolean drawn = !byBudget() && panel.rows().size() > 1;
        List<Cell> header =
                line(Cell.text("Attack"), "", panel.columns().stream().map(Cell::number));
        if (drawn) {
            header.add(
                    Cell.text(panel.columns().get(panel.columns().size() - 1)).with("measured, published"));
        }
        List<List<Cell>> rows = new ArrayList<>();
        for (Panel.Row row : panel.rows()) {
            List<Cell> measured = line(
                    Cell.text(row.attack()), "measured", row.cells().stream().map(this::measured));
            List<Cell> published =
                    line(Cell.text(""), "published", row.cells().stream().map(PanelView::printed));
            if (drawn) {
                measured.add(Cell.text("").with(bar(last(row))));
            }
            rows.add(measured);
            if (row.cells().stream().anyMatch(cell -> cell.published().isPresent())) {
                rows.add(published);
            }
        }
        List<String> sources = panel.cells()
                .flatMap(cell -> cell.published().stream())
                .map(Figure::source)
                .distinct()
                .toList();
        return new HtmlTable(
                panel.title() + (sources.isEmpty() ? "" : " (published: " + TextFormat.list(sources) + ")"),
                header,
                rows);
    }

    private static List<Cell> line(Cell name, String kind, Stream<Cell> cells) {
        return Stream.concat(Stream.of(name, Cell.text("").with(kind)), cells)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private Cell measured(Panel.Cell cell) {
        String[] parts = panel.measure().format(cell.measured()).split(" ", 2);
        return Cell.number(parts[0]).with(parts.length > 1 ? parts[1] : "");
    }

    private static Cell printed(Panel.Cell cell) {
        return cell.published()
                .map(figure -> figure.value().toPlainString())
                .map(value -> cell.side() == 0
                        ? Cell.number(value)
                        : Cell.number(value + " *").tinted(0.4))
                .orElse(Cell.NONE);
    }

    private static Panel.Cell last(Panel.Row row) {
        return row.cells().get(row.cells().size() - 1);
    }

    /** The measured interval as a box and the published figure as a mark, on a scale that holds every row's. */
    private Bar bar(Panel.Cell cell) {
        DoubleUnaryOperator at =
                Bar.scaleOver(panel.rows().stream().map(PanelView::last).flatMapToDouble(each -> {
                    Point point = Point.of(0, each.measured());
                    return DoubleStream.concat(DoubleStream.of(point.low(), point.high()), published(each));
                }));
        Point point = Point.of(0, cell.measured());
        return new Bar(Stream.concat(
                        Stream.of(Stretch.on(at, "box", point.low(), point.high())),
                        published(cell).mapToObj(value -> Stretch.on(at, "mark", value, value)))
                .toList());
    }
}

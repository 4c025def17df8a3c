package dev.gnaw.study.report;

import dev.gnaw.attack.Family;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Stage;
import dev.gnaw.study.report.Chart.Line;
import dev.gnaw.study.report.Chart.Point;
import dev.gnaw.study.report.Chart.Stroke;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Scenario;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Harm against budget, for one scenario in one setting. */
final class Curves {
    private final Findings findings;
    private final Scenario scenario;
    private final Stage stage;
    private final Metric metric;
    private final boolean inPercent;
    private final boolean perNode;

    private Curves(Findings findings, Scenario scenario, Stage stage) {
        List<Effect> effects = findings.effects()
                .filter(effect -> effect.scenario().equals(scenario))
                .toList();
        this.findings = findings;
        this.scenario = scenario;
        this.stage = stage;
        this.metric = scenario.metric(findings.headline());
        this.inPercent = effects.stream().allMatch(Effect::inPercent);
        this.perNode = effects.stream().allMatch(effect -> effect.perNode().isPresent());
    }

    /** Each attack on the audited victim. */
    static List<Chart> ofAttacks(Findings findings) {
        return charts(findings, Curves::attacks);
    }

    /** Each victim's worst case. */
    static List<Chart> ofVictims(Findings findings) {
        return charts(findings, Curves::victims);
    }

    private static List<Chart> charts(Findings findings, Function<Curves, List<Line>> lines) {
        return findings.scenarios().stream()
                .flatMap(scenario ->
                        findings.design().stages().stream().map(stage -> new Curves(findings, scenario, stage)))
                .flatMap(curves -> curves.chart(lines.apply(curves)).stream())
                .toList();
    }

    private Optional<Chart> chart(List<Line> lines) {
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        List<Line> all = new ArrayList<>(lines);
        findings.design()
                .baseline()
                .filter(baseline -> metric == findings.headline() && !scenario.is(Family.FEATURES))
                .ifPresent(baseline -> all.add(level(baseline, lines)));
        String units = TextFormat.capitalised(scenario.unit()) + "s";
        return Optional.of(new Chart(
                scenario.title() + ", " + Effect.when(stage),
                inPercent ? "Budget, % of " + scenario.whole() : perNode ? units + " for each account" : units,
                TextFormat.capitalised(TextFormat.name(metric)) + ", %",
                all));
    }

    private List<Line> attacks() {
        String victim = findings.audited();
        // An attacker keeps its colour from chart to chart, unless there are too many.
        List<String> attackers =
                findings.effects(victim).map(findings::label).distinct().toList();
        boolean shared = Chart.hasColoursFor(attackers.size());
        List<Line> lines = new ArrayList<>();
        findings.effects(victim, scenario, stage).stream()
                .collect(Collectors.groupingBy(findings::label, LinkedHashMap::new, Collectors.toList()))
                .forEach((label, own) -> lines.add(new Line(
                        label,
                        Chart.colour(shared ? attackers.indexOf(label) : lines.size()),
                        Stroke.MEASURED,
                        curve(victim, own))));
        if (!lines.isEmpty()) {
            lines.add(new Line("Most harm found", Chart.INK, Stroke.ENVELOPE, envelope(victim)));
            proved(victim, "Proved lower bound", Chart.INK).ifPresent(lines::add);
        }
        return lines;
    }

    /** One budget gives a point, since a line from the clean graph would suggest results in between. */
    private List<Point> curve(String victim, List<Effect> own) {
        List<Point> points = points(victim, own, UnaryOperator.identity());
        return own.size() == 1 ? points.subList(points.size() - 1, points.size()) : points;
    }

    private List<Line> victims() {
        List<Design.VictimDesign> victims = findings.design().graphModels();
        List<Line> lines = new ArrayList<>();
        for (int at = 0; at < victims.size(); at++) {
            String name = victims.get(at).name();
            if (!findings.effects(name, scenario, stage).isEmpty()) {
                lines.add(new Line(name, Chart.colour(at), Stroke.MEASURED, envelope(name)));
                proved(name, name + ", proved", Chart.colour(at)).ifPresent(lines::add);
            }
        }
        return lines;
    }

    /** The bound under which no attack can get, at each budget where the victim has one. */
    private Optional<Line> proved(String victim, String name, String colour) {
        Map<Double, Double> bounds =
                new TreeMap<>(Map.of(0.0, findings.clean(victim).mean()));
        for (Effect effect : findings.effects(victim, scenario, stage)) {
            findings.certified(effect).ifPresent(bound -> bounds.merge(x(effect), bound.mean(), Math::min));
        }
        List<Point> points = bounds.entrySet().stream()
                .map(bound -> Point.exact(bound.getKey(), 100 * bound.getValue()))
                .toList();
        return Optional.of(new Line(name, colour, Stroke.PROVED, points))
                .filter(line -> points.size() > 1 && metric == findings.headline());
    }

    /** At each budget, the worst effect of any attack at that or a lower one (Mujkanovic et al., 2022). */
    private List<Point> envelope(String victim) {
        List<Effect> effects = findings.effects(victim, scenario, stage);
        return points(
                victim,
                effects,
                here -> effects.stream()
                        .filter(other -> x(other) <= x(here))
                        .max(Effect.BY_HARM)
                        .orElseThrow());
    }

    /** The clean graph at budget 0, and then what is shown at each effect's budget. */
    private List<Point> points(String victim, List<Effect> effects, UnaryOperator<Effect> shown) {
        Stream<Point> attacked = effects.stream()
                .sorted(Comparator.comparingDouble(this::x))
                .map(effect -> Point.of(x(effect), shown.apply(effect).score().times(100)));
        return Stream.concat(
                        Stream.of(Point.of(0, findings.clean(victim, metric).times(100))), attacked)
                .distinct()
                .toList();
    }

    private Line level(Design.VictimDesign baseline, List<Line> others) {
        double last = others.stream()
                .flatMap(line -> line.points().stream())
                .mapToDouble(Point::x)
                .max()
                .orElseThrow();
        double y = 100 * findings.clean(baseline.name()).mean();
        return new Line(
                baseline.name() + ", which ignores the edges"
                        + (findings.design().mayMemorise(baseline) ? " but saw these nodes" : ""),
                Chart.GREY,
                Stroke.REFERENCE,
                List.of(Point.exact(0, y), Point.exact(last, y)));
    }

    private double x(Effect effect) {
        return inPercent || perNode ? effect.size() : effect.edits();
    }
}

package dev.gnaw.cli.report;

import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Victim;
import dev.gnaw.cli.report.Chart.Line;
import dev.gnaw.cli.report.Chart.Point;
import dev.gnaw.cli.report.Chart.Stroke;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Harm against budget, for one threat in one setting. */
final class Curves {
    private final Findings findings;
    private final Threat threat;
    private final Stage stage;
    private final boolean inPercent;

    private Curves(Findings findings, Threat threat, Stage stage) {
        this.findings = findings;
        this.threat = threat;
        this.stage = stage;
        this.inPercent =
                findings.effects().filter(effect -> effect.threat() == threat).allMatch(Effect::inPercent);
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
        return findings.threats().stream()
                .flatMap(threat ->
                        findings.audit().study().stages().stream().map(stage -> new Curves(findings, threat, stage)))
                .flatMap(curves -> curves.chart(lines.apply(curves)).stream())
                .toList();
    }

    private Optional<Chart> chart(List<Line> lines) {
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        boolean targeted = threat == Threat.TARGETED;
        List<Line> all = new ArrayList<>(lines);
        findings.audit()
                .baseline()
                .filter(baseline -> !targeted)
                .ifPresent(baseline -> all.add(level(baseline, lines)));
        return Optional.of(new Chart(
                threat.title + ", " + Threat.when(stage),
                inPercent ? "Budget, % of " + threat.whole : "Number of " + threat.unit + "s",
                targeted ? "Targets overturned, %" : "Accuracy, %",
                all));
    }

    private List<Line> attacks() {
        String victim = findings.audit().audited();
        List<Effect> effects = findings.effects(victim, threat, stage);
        List<Line> lines = new ArrayList<>();
        effects.stream()
                .collect(Collectors.groupingBy(Effect::attack, LinkedHashMap::new, Collectors.toList()))
                .forEach((attack, own) ->
                        lines.add(new Line(attack, Chart.colour(lines.size()), Stroke.MEASURED, curve(victim, own))));
        if (!lines.isEmpty()) {
            lines.add(new Line("worst case", Chart.INK, Stroke.ENVELOPE, envelope(victim)));
        }
        return lines;
    }

    /** One budget gives a point, since a line from the clean graph would suggest results in between. */
    private List<Point> curve(String victim, List<Effect> own) {
        List<Point> points = points(victim, own, UnaryOperator.identity());
        return own.size() == 1 ? points.subList(points.size() - 1, points.size()) : points;
    }

    private List<Line> victims() {
        List<Victim> victims = findings.audit().graphModels();
        return IntStream.range(0, victims.size())
                .filter(at ->
                        findings.worst(victims.get(at).name(), threat, stage).isPresent())
                .mapToObj(at -> new Line(
                        victims.get(at).name(),
                        Chart.colour(at),
                        Stroke.MEASURED,
                        envelope(victims.get(at).name())))
                .toList();
    }

    /** At each budget, the worst effect of any attack at that or a lower one (Mujkanovic et al., 2022). */
    private List<Point> envelope(String victim) {
        List<Effect> effects = findings.effects(victim, threat, stage);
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
        Point clean = threat == Threat.TARGETED
                ? Point.exact(0, 0)
                : Point.of(0, findings.clean(victim).times(100));
        Stream<Point> attacked = effects.stream()
                .sorted(Comparator.comparingDouble(this::x))
                .map(effect -> Point.of(x(effect), shown.apply(effect).score().times(100)));
        return Stream.concat(Stream.of(clean), attacked).distinct().toList();
    }

    private Line level(String baseline, List<Line> others) {
        double last = others.stream()
                .flatMap(line -> line.points().stream())
                .mapToDouble(Point::x)
                .max()
                .orElseThrow();
        double y = 100 * findings.clean(baseline).mean();
        return new Line(
                baseline + ", which ignores the edges",
                Chart.GREY,
                Stroke.REFERENCE,
                List.of(Point.exact(0, y), Point.exact(last, y)));
    }

    private double x(Effect effect) {
        return inPercent ? effect.budget().orElseThrow().amount() : effect.edits();
    }
}

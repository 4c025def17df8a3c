package dev.gnaw.study.report;

import dev.gnaw.audit.evidence.Neighbourhood;
import dev.gnaw.audit.evidence.Neighbourhood.Link;
import dev.gnaw.audit.evidence.Neighbourhood.Member;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.StudyRecord;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One attacked neighbourhood before and after, laid out in rings around the node that fell.
 *
 * @param right the class that the node has, and was given before the attack
 * @param wrong the class that it was given afterwards
 */
record Drawing(String story, String right, String wrong, List<Panel> panels) {
    private static final double INNER_RING = 72;
    private static final double OUTER_RING = 130;

    record Panel(String title, List<Stroke> strokes, List<Dot> dots) {}

    /** The kinds are classes in the style sheet. */
    record Dot(Spot at, int radius, String kind, boolean fake, String name) {}

    record Stroke(Spot from, Spot to, String kind) {}

    record Spot(int x, int y) {
        static Spot polar(double radius, double angle) {
            return new Spot((int) Math.round(1.25 * radius * StrictMath.cos(angle)), (int)
                    Math.round(radius * StrictMath.sin(angle)));
        }
    }

    /** Whether any dot or stroke is of this kind, so that the legend names only what is there. */
    boolean shows(String kind) {
        return panels.stream()
                .anyMatch(panel -> panel.strokes.stream().anyMatch(stroke -> stroke.kind.equals(kind))
                        || panel.dots.stream().anyMatch(dot -> dot.kind.equals(kind)));
    }

    boolean showsFakes() {
        return panels.stream().flatMap(panel -> panel.dots.stream()).anyMatch(Dot::fake);
    }

    /** From the earliest trial that has one. */
    static Optional<Drawing> of(Findings findings) {
        return findings.study()
                .evidence()
                .flatMap(evidence -> evidence.neighbourhood().stream())
                .findFirst()
                .map(around -> of(findings, around));
    }

    private static Drawing of(Findings findings, Neighbourhood around) {
        StudyRecord study = findings.study();
        Member centre = around.members().get(0);
        Effect effect = findings.effects()
                .filter(each -> each.condition().equals(around.condition()))
                .findFirst()
                .orElseThrow();
        String story = "Node " + study.nodeName(centre.node()) + ", in the middle, fell to an attack of "
                + effect.cost() + " in all. Colours show what the model predicts."
                + (around.omitted() > 0
                        ? " Not drawn: " + TextFormat.count(around.omitted(), "more neighbour") + "."
                        : "");
        Spot[] spots = layout(around.members());
        return new Drawing(
                story,
                study.className(centre.before()),
                study.className(centre.after()),
                List.of(panel(study, around, spots, false), panel(study, around, spots, true)));
    }

    /** Neighbours are spread evenly, and theirs fan out behind them. */
    private static Spot[] layout(List<Member> members) {
        Map<Integer, List<Integer>> children = IntStream.range(1, members.size())
                .boxed()
                .collect(Collectors.groupingBy(at -> members.get(at).parent()));
        List<Integer> neighbours = children.getOrDefault(0, List.of());
        Spot[] spots = new Spot[members.size()];
        spots[0] = new Spot(0, 0);
        double sector = 2 * Math.PI / neighbours.size();
        for (int i = 0; i < neighbours.size(); i++) {
            double angle = sector * i - Math.PI / 3;
            spots[neighbours.get(i)] = Spot.polar(INNER_RING, angle);
            List<Integer> outer = children.getOrDefault(neighbours.get(i), List.of());
            for (int j = 0; j < outer.size(); j++) {
                double offset = (j - (outer.size() - 1) / 2.0) * Math.min(0.3, sector / outer.size());
                spots[outer.get(j)] = Spot.polar(OUTER_RING, angle + offset);
            }
        }
        return spots;
    }

    private static Panel panel(StudyRecord study, Neighbourhood around, Spot[] spots, boolean after) {
        List<Member> members = around.members();
        Member centre = members.get(0);
        ToIntFunction<Member> predicted = member -> after ? member.after() : member.before();
        boolean[] visible = new boolean[members.size()];
        visible[0] = true;
        for (Link link : around.links()) {
            boolean leadsThere = link.from() == members.get(link.to()).parent();
            visible[link.to()] |= leadsThere && visible[link.from()] && (after || link.before());
        }
        List<Stroke> strokes = around.links().stream()
                .filter(link -> visible[link.from()] && visible[link.to()] && (after || link.before()))
                .map(link -> new Stroke(
                        spots[link.from()],
                        spots[link.to()],
                        !after || link.before() == link.after() ? "edge" : link.after() ? "added" : "removed"))
                .toList();
        List<Dot> dots = new ArrayList<>();
        for (int at = 0; at < members.size(); at++) {
            Member member = members.get(at);
            int label = predicted.applyAsInt(member);
            boolean fake = member.before() == Neighbourhood.ABSENT;
            if (visible[at]) {
                dots.add(new Dot(
                        spots[at],
                        at == 0 ? 16 : member.parent() == 0 ? 10 : 6,
                        label == centre.before() ? "right" : label == centre.after() ? "wrong" : "other",
                        fake,
                        (fake ? "A fake" : study.nodeName(member.node())) + ": " + study.className(label)));
            }
        }
        return new Panel(
                (after ? "After" : "Before") + ": put in class " + study.className(predicted.applyAsInt(centre)),
                strokes,
                dots);
    }
}

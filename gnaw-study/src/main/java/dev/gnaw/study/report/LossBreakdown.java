package dev.gnaw.study.report;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.evidence.Evidence;
import dev.gnaw.audit.evidence.NodeCounts;
import dev.gnaw.study.report.HtmlTable.Bar;
import dev.gnaw.study.report.HtmlTable.Cell;
import dev.gnaw.study.report.HtmlTable.Stretch;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.StudyRecord;
import dev.gnaw.study.summary.TextFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which classes and degrees bore the audited victim's worst loss of accuracy. */
record LossBreakdown(String summary, HtmlTable byClass, HtmlTable byDegree) {
    private static final int MOST_CLASSES = 12;
    private static final double LEAST_SHARE = 0.05;

    /** The test nodes of one class or range of degrees, and the correct ones, summed over the trials. */
    private record Group(int index, long tested, long before, long after) {
        double loss() {
            return (double) (before - after) / tested;
        }
    }

    static Optional<LossBreakdown> of(Findings findings) {
        return findings.worst(findings.audited())
                .filter(worst -> worst.metric() == Metric.ACCURACY)
                .map(worst -> of(findings, worst));
    }

    private static LossBreakdown of(Findings findings, Effect worst) {
        StudyRecord study = findings.study();
        Condition clean = Condition.clean(findings.audited());
        List<Group> classes = groups(study, worst.condition(), NodeCounts::byClass);
        List<Group> shown = classes.stream()
                .sorted(Comparator.comparingDouble(Group::loss).reversed())
                .limit(MOST_CLASSES)
                .toList();
        List<Group> degrees = groups(study, worst.condition(), NodeCounts::byDegree);
        String summary = hardestHit(degrees) + "The attack made " + worst.cost() + ", "
                + Effect.when(worst.stage())
                + ". Macro-F1, which weighs every class alike however small it is, goes from "
                + TextFormat.percent(findings.estimate(clean, Metric.MACRO_F1).mean()) + " to "
                + TextFormat.percent(
                        findings.estimate(worst.condition(), Metric.MACRO_F1).mean()) + ". The largest class holds "
                + TextFormat.percent(findings.largestShare()) + " of the test nodes.";
        String caption = shown.size() < classes.size()
                ? "By class: the " + shown.size() + " worst hit of " + TextFormat.number(classes.size())
                : "By class";
        return new LossBreakdown(
                summary,
                table(study, caption, "Class", shown, study::className),
                table(study, "By degree", "Degree", degrees, NodeCounts::rangeName));
    }

    /** The range of degrees that lost the most, among those with enough nodes to judge by. */
    private static String hardestHit(List<Group> degrees) {
        long tested = degrees.stream().mapToLong(Group::tested).sum();
        return degrees.stream()
                .filter(group -> group.tested >= LEAST_SHARE * tested && group.loss() >= Findings.NEGLIGIBLE)
                .max(Comparator.comparingDouble(Group::loss))
                .map(group -> "Nodes with " + NodeCounts.rangeName(group.index)
                        + (group.index == 1 ? " neighbour" : " neighbours") + " were hit hardest, and lost "
                        + TextFormat.points(group.loss()) + ". ")
                .orElse("");
    }

    private static List<Group> groups(
            StudyRecord study, Condition attacked, Function<NodeCounts, List<Integer>> counts) {
        long[] tested = sum(study.evidence().map(Evidence::tested).map(counts));
        long[] before = sum(correct(study, Condition.clean(attacked.victim())).map(counts));
        long[] after = sum(correct(study, attacked).map(counts));
        return IntStream.range(0, tested.length)
                .filter(at -> tested[at] > 0)
                .mapToObj(at -> new Group(at, tested[at], before[at], after[at]))
                .toList();
    }

    private static Stream<NodeCounts> correct(StudyRecord study, Condition condition) {
        return study.evidence()
                .flatMap(evidence -> evidence.breakdowns().stream())
                .filter(breakdown -> breakdown.condition().equals(condition))
                .map(Evidence.Breakdown::correct);
    }

    private static long[] sum(Stream<List<Integer>> counts) {
        List<List<Integer>> trials = counts.toList();
        return IntStream.range(0, trials.get(0).size())
                .mapToLong(
                        at -> trials.stream().mapToLong(trial -> trial.get(at)).sum())
                .toArray();
    }

    private static HtmlTable table(
            StudyRecord study, String caption, String kind, List<Group> groups, IntFunction<String> name) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Group group : groups) {
            double before = (double) group.before / group.tested;
            double after = (double) group.after / group.tested;
            rows.add(List.of(
                    Cell.text(name.apply(group.index)),
                    Cell.number(TextFormat.number((long)
                            Math.ceil((double) group.tested / study.trials().size()))),
                    Cell.text("")
                            .with(new Bar(List.of(new Stretch("kept", 0, after), new Stretch("lost", after, before)))),
                    Cell.number(TextFormat.decimal(100 * before, 0) + " → " + TextFormat.decimal(100 * after, 0))));
        }
        return new HtmlTable(
                caption,
                List.of(Cell.text(kind), Cell.number("Nodes"), Cell.text("Kept and lost"), Cell.number("Accuracy, %")),
                rows);
    }
}

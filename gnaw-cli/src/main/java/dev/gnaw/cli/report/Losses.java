package dev.gnaw.cli.report;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.evidence.Evidence;
import dev.gnaw.audit.evidence.Tally;
import dev.gnaw.cli.report.Table.Bar;
import dev.gnaw.cli.report.Table.Cell;
import dev.gnaw.cli.report.Table.Stretch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which classes and degrees bore the audited victim's worst loss of accuracy. */
record Losses(String summary, Table byClass, Table byDegree) {
    private static final int MOST_CLASSES = 12;
    private static final double LEAST_SHARE = 0.05;

    /** The test nodes of one class or range of degrees, and the correct ones, summed over the trials. */
    private record Group(int index, long tested, long before, long after) {
        double loss() {
            return (double) (before - after) / tested;
        }
    }

    static Optional<Losses> of(Findings findings) {
        return findings.worst(findings.audit().audited())
                .filter(worst -> !worst.targeted())
                .map(worst -> of(findings, worst));
    }

    private static Losses of(Findings findings, Effect worst) {
        Audit audit = findings.audit();
        Condition clean = Condition.clean(audit.audited());
        List<Group> classes = groups(audit, worst.condition(), Tally::byClass);
        List<Group> shown = classes.stream()
                .sorted(Comparator.comparingDouble(Group::loss).reversed())
                .limit(MOST_CLASSES)
                .toList();
        List<Group> degrees = groups(audit, worst.condition(), Tally::byDegree);
        String summary = hardestHit(degrees) + "The attack is " + worst.attack() + " with " + worst.cost() + ", "
                + Threat.when(worst.stage())
                + ". Macro-F1, which weighs every class alike however small it is, goes from "
                + Words.percent(findings.estimate(clean, Metric.MACRO_F1).mean()) + " to "
                + Words.percent(
                        findings.estimate(worst.condition(), Metric.MACRO_F1).mean()) + ". The largest class holds "
                + Words.percent(findings.largestShare()) + " of the test nodes.";
        String caption = shown.size() < classes.size()
                ? "By class: the " + shown.size() + " worst hit of " + Words.number(classes.size())
                : "By class";
        return new Losses(
                summary,
                table(audit, caption, "Class", shown, audit::className),
                table(audit, "By degree", "Degree", degrees, Tally::rangeName));
    }

    /** The range of degrees that lost the most, among those with enough nodes to judge by. */
    private static String hardestHit(List<Group> degrees) {
        long tested = degrees.stream().mapToLong(Group::tested).sum();
        return degrees.stream()
                .filter(group -> group.tested >= LEAST_SHARE * tested && group.loss() >= Verdict.NEGLIGIBLE)
                .max(Comparator.comparingDouble(Group::loss))
                .map(group ->
                        "Nodes with " + Tally.rangeName(group.index) + (group.index == 1 ? " neighbour" : " neighbours")
                                + " were hit hardest, and lost " + Words.points(group.loss()) + ". ")
                .orElse("");
    }

    private static List<Group> groups(Audit audit, Condition attacked, Function<Tally, List<Integer>> counts) {
        long[] tested = sum(audit.evidence().map(Evidence::tested).map(counts));
        long[] before = sum(correct(audit, Condition.clean(attacked.victim())).map(counts));
        long[] after = sum(correct(audit, attacked).map(counts));
        return IntStream.range(0, tested.length)
                .filter(at -> tested[at] > 0)
                .mapToObj(at -> new Group(at, tested[at], before[at], after[at]))
                .toList();
    }

    private static Stream<Tally> correct(Audit audit, Condition condition) {
        return audit.evidence()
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

    private static Table table(Audit audit, String caption, String kind, List<Group> groups, IntFunction<String> name) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Group group : groups) {
            double before = (double) group.before / group.tested;
            double after = (double) group.after / group.tested;
            rows.add(List.of(
                    Cell.text(name.apply(group.index)),
                    Cell.number(Words.number((long)
                            Math.ceil((double) group.tested / audit.trials().size()))),
                    Cell.text("")
                            .with(new Bar(List.of(new Stretch("kept", 0, after), new Stretch("lost", after, before)))),
                    Cell.number(Words.decimal(100 * before, 0) + " → " + Words.decimal(100 * after, 0))));
        }
        return new Table(
                caption,
                List.of(Cell.text(kind), Cell.number("Nodes"), Cell.text("Kept and lost"), Cell.number("Accuracy, %")),
                rows);
    }
}

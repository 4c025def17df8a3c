package dev.gnaw.cli;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.FlipLog;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.cli.report.Shortfalls;
import dev.gnaw.io.study.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One graph's results as tables: means with their intervals, and who knew what. */
final class Summary {
    private static final List<String> LEADING = List.of("victim", "attack", "budget", "attacker holds");

    private final Terminal terminal;
    private final Study study;
    private final Results results;

    /** A victim under an attack at a budget. The plan is null for a graph that was attacked elsewhere. */
    private record Row(
            Victim victim,
            String attack,
            String budget,
            @Nullable Plan plan) {
        Condition in(Stage stage) {
            return new Condition(victim.name(), attack, budget, stage);
        }

        boolean isTargeted() {
            return plan != null && plan.attack().family() == Family.TARGETED;
        }

        List<String> cells() {
            if (plan == null) {
                return new ArrayList<>(List.of(victim.name(), attack, "", "unknown"));
            }
            String model = victim.accessFor(plan.attack()) == Access.VICTIM ? "the victim" : "a surrogate";
            String labels = plan.attack().seesTestLabels() ? ", test labels" : "";
            return new ArrayList<>(List.of(victim.name(), attack, budget, model + labels));
        }
    }

    Summary(Terminal terminal, Outcome outcome) {
        this.terminal = terminal;
        this.study = outcome.job().study();
        this.results = outcome.results();
    }

    void print() {
        String over = study.trials() == 1
                ? "from 1 trial, so with no interval"
                : "mean ± 95% interval over " + study.trials() + " trials";
        terminal.print("Test accuracy in %%, %s", over);
        terminal.print(accuracies());
        TextTable targeted = successes();
        if (!targeted.isEmpty()) {
            terminal.blank();
            terminal.print("Success rate: the %% of targets overturned, %s", over);
            terminal.print(targeted);
            terminal.print("A degree statistic under %s counts as unnoticeable.", FlipLog.UNNOTICEABLE);
        }
        if (!study.plans().isEmpty()) {
            terminal.blank();
            terminal.print("Every attacker knows the graph, its features, and the training and validation labels.");
            terminal.print("A surrogate is a model that the attacker trains for itself.");
        }
        printShortfalls();
    }

    private TextTable accuracies() {
        List<String> headings = new ArrayList<>(LEADING);
        study.stages().forEach(stage -> headings.addAll(List.of(stage.label(), "points lost")));
        TextTable table = new TextTable(headings);
        for (Victim victim : study.victims()) {
            String clean = percent(Condition.clean(victim.name()), Metric.ACCURACY);
            List<String> unattacked = new ArrayList<>(List.of(victim.name(), "none (clean)", "", ""));
            study.stages().forEach(stage -> unattacked.addAll(List.of(clean, "")));
            table.add(unattacked);
            rows(victim).filter(row -> !row.isTargeted()).forEach(row -> {
                List<String> cells = row.cells();
                for (Stage stage : study.stages()) {
                    String accuracy = percent(row.in(stage), Metric.ACCURACY);
                    cells.add(accuracy);
                    cells.add(
                            accuracy.isEmpty()
                                    ? ""
                                    : results.drop(row.in(stage)).format(1));
                }
                table.add(cells);
            });
        }
        return table;
    }

    private TextTable successes() {
        List<String> headings = new ArrayList<>(LEADING);
        study.stages().forEach(stage -> headings.add(stage.label()));
        headings.addAll(List.of("ms a flip", "degree statistic"));
        TextTable table = new TextTable(headings);
        study.victims().stream().flatMap(this::rows).filter(Row::isTargeted).forEach(row -> {
            List<String> cells = row.cells();
            study.stages().forEach(stage -> cells.add(percent(row.in(stage), Metric.SUCCESS_RATE)));
            Condition any = measured(row).findFirst().orElseThrow();
            cells.add(Terminal.line(
                    "%.2f", 1000 * Estimate.of(results.secondsPerFlip(any)).mean()));
            cells.add(results.estimate(any, Metric.DEGREE_STATISTIC).format(4));
            table.add(cells);
        });
        return table;
    }

    private Stream<Row> rows(Victim victim) {
        boolean baseline = victim.ignoresEdges() && !victim.equals(study.audited());
        Stream<Row> attacks = study.plans().stream()
                .filter(plan -> !baseline)
                .flatMap(plan ->
                        plan.budgets().stream().map(budget -> new Row(victim, plan.name(), budget.text(), plan)));
        Stream<Row> replays =
                study.replays().stream().map(replay -> new Row(victim, replay.name(), Condition.NO_BUDGET, null));
        return Stream.concat(attacks, replays)
                .filter(row -> measured(row).findAny().isPresent());
    }

    private Stream<Condition> measured(Row row) {
        return study.stages().stream().map(row::in).filter(condition -> results.has(condition, Metric.ACCURACY));
    }

    private String percent(Condition condition, Metric metric) {
        return results.has(condition, metric)
                ? results.estimate(condition, metric).times(100).format(1)
                : "";
    }

    void printShortfalls() {
        Shortfalls.of(results).forEach(sentence -> terminal.print("Unspent budget: %s", sentence));
    }
}

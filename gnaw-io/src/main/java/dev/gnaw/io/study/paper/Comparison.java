package dev.gnaw.io.study.paper;

import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Named;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.study.Option;
import dev.gnaw.io.study.Outcome;
import dev.gnaw.io.study.paper.Panel.Cell;
import dev.gnaw.io.study.paper.Panel.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a paper's study measured on one graph, beside what the paper published for that graph. */
public final class Comparison {
    private final PaperStudy paper;
    private final Outcome outcome;
    private final Study study;
    /** Whether the paper ran this experiment on this graph. */
    private final boolean inPaper;

    private final List<Figure> figures;

    public Comparison(PaperStudy paper, Outcome outcome) {
        this.paper = paper;
        this.outcome = outcome;
        this.study = outcome.job().study();
        // A user's file that merely has the name of a data set is another graph.
        boolean named = GraphSource.of(
                        outcome.job().options().text(Option.GRAPH).orElseThrow())
                .isNamed();
        this.inPaper = named
                && paper.spec().graphs().stream()
                        .anyMatch(entry -> entry.texts(Option.GRAPH).contains(graph()));
        this.figures = paper.figures().stream()
                .filter(figure -> inPaper && figure.graph().equals(graph()))
                .toList();
    }

    public String graph() {
        return outcome.job().data().name();
    }

    public List<Panel> panels() {
        List<Stage> stages = study.plans().isEmpty() ? List.of(Stage.CLEAN) : study.stages();
        return paper.measures().stream()
                .flatMap(measure -> stages.stream().map(stage -> panel(measure, stage)))
                .toList();
    }

    private Panel panel(Measure measure, Stage stage) {
        List<String> budgets = budgets();
        boolean byBudget = budgets.size() > 1;
        List<String> columns = byBudget ? budgets : victims();
        List<Row> rows = new ArrayList<>();
        for (String attack : attacks(measure)) {
            List<Cell> cells = columns.stream()
                    .map(column -> byBudget
                            ? new Condition(overall(), attack, column, stage)
                            : new Condition(column, attack, budgets.get(0), stage))
                    .map(condition -> cell(measure, condition))
                    .toList();
            rows.add(new Row(attack, cells));
        }
        return new Panel(measure, stage, columns, rows);
    }

    private Cell cell(Measure measure, Condition condition) {
        return new Cell(
                condition,
                Estimate.of(values(measure, condition)),
                figures.stream()
                        .filter(figure -> figure.measure() == measure && figure.describes(condition))
                        .findFirst());
    }

    /** One for each trial. The victim may be the average, and the attack may be none. */
    private double[] values(Measure measure, Condition condition) {
        List<double[]> each = study.victims().stream()
                .map(Victim::name)
                .filter(victim -> condition.victim().equals(Figure.AVERAGE)
                        || condition.victim().equals(victim))
                .map(victim -> condition.attack().equals(Condition.NO_ATTACK)
                        ? Condition.clean(victim)
                        : new Condition(victim, condition.attack(), condition.budget(), condition.stage()))
                .map(one -> measure.values(outcome.results(), one))
                .toList();
        return IntStream.range(0, study.trials())
                .mapToDouble(trial ->
                        each.stream().mapToDouble(values -> values[trial]).sum() / each.size())
                .toArray();
    }

    private List<String> budgets() {
        return study.plans().isEmpty()
                ? List.of(Condition.NO_BUDGET)
                : study.plans().get(0).budgets().stream().map(Budget::text).toList();
    }

    private List<String> victims() {
        return Stream.concat(study.victims().stream().map(Victim::name), Stream.of(overall()))
                .distinct()
                .toList();
    }

    /** The one victim, or the average of several. */
    private String overall() {
        return study.victims().size() == 1 ? study.victims().get(0).name() : Figure.AVERAGE;
    }

    private List<String> attacks(Measure measure) {
        boolean clean = measure == Measure.ACCURACY || measure == Measure.TARGET_SIMILARITY;
        return Stream.concat(
                        clean ? Stream.of(Condition.NO_ATTACK) : Stream.empty(),
                        study.plans().stream().map(Plan::name))
                .toList();
    }

    /** Where the measured and the published figures disagree, and which attack is the stronger: a sentence each. */
    public List<String> findings() {
        List<String> findings = new ArrayList<>();
        if (!inPaper) {
            findings.add("The paper did not run this on " + graph() + ", so there are no published figures.");
        } else if (study.trials() == 1) {
            findings.add("One trial gives no interval, so no figure can be said to agree or to disagree.");
        }
        panels().forEach(panel -> findings.addAll(Findings.disagreements(panel)));
        for (Claim claim : claims()) {
            for (Stage stage : study.stages()) {
                budgets().stream()
                        .filter(budget ->
                                claim.budget().isEmpty() || claim.budget().equals(budget))
                        .map(budget -> new Condition(overall(), claim.attack(), budget, stage))
                        .forEach(own -> findings.add(Findings.contest(
                                paper.measures().get(0),
                                own,
                                leads(claim, own),
                                inPaper ? Optional.of(claim.source()) : Optional.empty())));
            }
        }
        return findings;
    }

    private List<Claim> claims() {
        Map<String, List<Claim>> byGraph = paper.claims().stream().collect(Collectors.groupingBy(Claim::graph));
        return byGraph.getOrDefault(inPaper ? graph() : "", byGraph.getOrDefault("", List.of()));
    }

    /** By how much the claim's attack is stronger than each rival, paired within trials. */
    private List<Named<Estimate>> leads(Claim claim, Condition own) {
        Measure measure = paper.measures().get(0);
        double[] ours = values(measure, own);
        return study.plans().stream()
                .map(Plan::name)
                .filter(name -> claim.rival().isEmpty() ? !name.equals(claim.attack()) : name.equals(claim.rival()))
                .map(rival -> {
                    double[] theirs = values(measure, new Condition(own.victim(), rival, own.budget(), own.stage()));
                    return new Named<>(
                            rival,
                            Estimate.of(IntStream.range(0, ours.length)
                                    .mapToDouble(trial -> measure.strength() * (ours[trial] - theirs[trial]))
                                    .toArray()));
                })
                .toList();
    }
}

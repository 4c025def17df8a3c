package dev.gnaw.study.paper;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Named;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Stage;
import dev.gnaw.study.paper.Panel.Cell;
import dev.gnaw.study.paper.Panel.Row;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.StudyRecord;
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
    private final Results results;
    private final Design design;
    /** Whether the paper ran this experiment on this graph. */
    private final boolean inPaper;

    private final List<Figure> figures;

    public Comparison(PaperStudy paper, StudyRecord study) {
        this.paper = paper;
        this.results = study.results();
        this.design = study.design();
        // A user's file that merely has the name of a data set is another graph.
        this.inPaper = design.published()
                && paper.spec().graphs().stream()
                        .anyMatch(entry -> entry.texts(Option.GRAPH).contains(graph()));
        this.figures = paper.figures().stream()
                .filter(figure -> inPaper && figure.graph().equals(graph()))
                .toList();
    }

    public String graph() {
        return design.graph();
    }

    public List<Panel> panels() {
        List<Stage> stages = design.attacks().isEmpty() ? List.of(Stage.CLEAN) : design.stages();
        return paper.measures().stream()
                .flatMap(measure -> stages.stream().map(stage -> panel(measure, stage)))
                .toList();
    }

    private Panel panel(Metric measure, Stage stage) {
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
            rows.add(new Row(
                    attack,
                    design.attack(attack).map(Design.AttackDesign::settings).orElse(Map.of()),
                    cells));
        }
        return new Panel(measure, stage, columns, rows);
    }

    private Cell cell(Metric measure, Condition condition) {
        return new Cell(
                condition,
                Estimate.of(values(measure, condition)),
                figures.stream()
                        .filter(figure -> figure.measure() == measure && figure.describes(condition))
                        .findFirst());
    }

    /** One for each trial. The victim may be the average, and the attack may be none. */
    private double[] values(Metric measure, Condition condition) {
        List<double[]> each = design.victims().stream()
                .map(Design.VictimDesign::name)
                .filter(victim -> condition.victim().equals(Figure.AVERAGE)
                        || condition.victim().equals(victim))
                .map(victim -> condition.attack().equals(Condition.NO_ATTACK)
                        ? Condition.clean(victim)
                        : new Condition(victim, condition.attack(), condition.budget(), condition.stage()))
                .map(one -> results.values(one, measure))
                .toList();
        return IntStream.range(0, design.trials())
                .mapToDouble(trial -> each.stream()
                                .mapToDouble(values -> measure.scale() * values[trial])
                                .sum()
                        / each.size())
                .toArray();
    }

    private List<String> budgets() {
        return design.attacks().isEmpty()
                ? List.of(Condition.NO_BUDGET)
                : design.attacks().get(0).budgets();
    }

    private List<String> victims() {
        return Stream.concat(design.victims().stream().map(Design.VictimDesign::name), Stream.of(overall()))
                .distinct()
                .toList();
    }

    /** The one victim, or the average of several. */
    private String overall() {
        return design.victims().size() == 1 ? design.victims().get(0).name() : Figure.AVERAGE;
    }

    private List<String> attacks(Metric measure) {
        boolean clean = measure == Metric.ACCURACY || measure == Metric.TARGET_SIMILARITY;
        return Stream.concat(
                        clean ? Stream.of(Condition.NO_ATTACK) : Stream.empty(),
                        design.attacks().stream().map(Design.AttackDesign::name))
                .toList();
    }

    /** Where the measured and the published figures disagree, and which attack is the stronger: a sentence each. */
    public List<String> findings() {
        List<String> findings = new ArrayList<>();
        if (!inPaper) {
            findings.add("The paper did not run this on " + graph() + ", so there are no published figures.");
        } else if (design.trials() == 1) {
            findings.add("One trial gives no interval, so no figure can be said to agree or to disagree.");
        }
        panels().forEach(panel -> findings.addAll(ComparisonText.disagreements(panel)));
        for (Claim claim : claims()) {
            for (Stage stage : design.stages()) {
                budgets().stream()
                        .filter(budget ->
                                claim.budget().isEmpty() || claim.budget().equals(budget))
                        .map(budget -> new Condition(overall(), claim.attack(), budget, stage))
                        .forEach(own -> findings.add(ComparisonText.contest(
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
        Metric measure = paper.measures().get(0);
        double[] ours = values(measure, own);
        return design.attacks().stream()
                .map(Design.AttackDesign::name)
                .filter(name -> claim.rival().isEmpty() ? !name.equals(claim.attack()) : name.equals(claim.rival()))
                .map(rival -> {
                    double[] theirs = values(measure, new Condition(own.victim(), rival, own.budget(), own.stage()));
                    return new Named<>(
                            rival,
                            Estimate.of(IntStream.range(0, ours.length)
                                    .mapToDouble(trial -> measure.harm() * (ours[trial] - theirs[trial]))
                                    .toArray()));
                })
                .toList();
    }
}

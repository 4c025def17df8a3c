package dev.gnaw.study.report;

import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Stage;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Insight;
import dev.gnaw.study.summary.Ranking;
import dev.gnaw.study.summary.Scenario;
import dev.gnaw.study.summary.Shortfalls;
import dev.gnaw.study.summary.TextFormat;
import dev.gnaw.study.summary.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One graph's findings as lines of text. The short form fits a terminal; the page and the details have the rest. */
public record TerminalReport(Findings findings) {
    /** The lines that the figures may take in the short form. */
    private static final int TABLE_LINES = 10;

    private static final int REMARKS = 3;

    /** Returns a table of the figures: every result if they are few, and otherwise the ranking or the worst cases. */
    public List<String> figures() {
        List<String> all = everyResult();
        if (all.size() <= TABLE_LINES && findings.ranking().isEmpty()) {
            return all;
        }
        return findings.ranking().map(this::ranking).orElseGet(this::byScenario);
    }

    /** Returns every result, and all that bears on them. */
    public List<String> details() {
        List<String> lines = new ArrayList<>(everyResult());
        findings.ranking().ifPresent(ranking -> {
            lines.addAll(ranking(ranking));
            ranking.cautions().stream().skip(1).forEach(caution -> lines.add("  " + caution));
        });
        lines.addAll(findings.nodes().sampling());
        lines.add(Verdict.CAVEAT);
        return lines;
    }

    /** Returns what must be read with the figures, and last the verdict. */
    public List<String> verdict(boolean whole) {
        Verdict verdict = findings.verdict();
        List<String> remarks = new ArrayList<>(verdict.remarks());
        Shortfalls.of(findings.study().results()).forEach(sentence -> remarks.add("Unspent budget: " + sentence));
        // The note on a stand-in has taken one of these lines.
        int room = REMARKS - (verdict.standIn().isPresent() ? 1 : 0);
        List<String> lines = new ArrayList<>(whole ? remarks : atMost(room, remarks));
        lines.addAll(whole ? verdict.warnings() : atMost(REMARKS, verdict.warnings()));
        lines.add(findings.design().graph() + ": "
                + String.join(
                        " ",
                        Stream.concat(Stream.of(verdict.headline()), verdict.context().stream())
                                .toList()));
        return lines;
    }

    /** Returns the sentences on at most so many lines. None is left out: the last line takes the rest. */
    public static List<String> atMost(int lines, List<String> sentences) {
        if (sentences.size() <= lines) {
            return sentences;
        }
        List<String> kept = new ArrayList<>(sentences.subList(0, lines - 1));
        kept.add(String.join(" ", sentences.subList(lines - 1, sentences.size())));
        return kept;
    }

    private String over() {
        int trials = findings.design().trials();
        return trials == 1 ? "from 1 trial, so with no interval" : "mean ± 95% interval over " + trials + " trials";
    }

    private List<String> everyResult() {
        List<Stage> stages = findings.design().stages();
        List<String> headings = new ArrayList<>(List.of("victim", "attack", "budget", "attacker holds"));
        stages.forEach(stage -> headings.addAll(List.of(stage.label(), "points lost")));
        headings.add("measure");
        TextTable table = new TextTable(headings);
        for (Design.VictimDesign victim : findings.design().victims()) {
            table.add(
                    victim.name(),
                    "none (clean)",
                    "",
                    "",
                    findings.clean(victim.name()).times(100).format(1));
            findings.effects(victim.name())
                    .filter(effect -> !findings.design().isBaseline(victim) || effect.harm() != 0)
                    .collect(Collectors.groupingBy(
                            effect ->
                                    List.of(effect.attack(), effect.condition().budget()),
                            LinkedHashMap::new,
                            Collectors.toList()))
                    .values()
                    .forEach(effects -> table.add(row(effects, stages)));
        }
        boolean mixed = findings.effects(findings.audited())
                .anyMatch(effect -> !effect.targeted() && effect.metric() != findings.headline());
        return titled(
                "Test " + TextFormat.name(findings.headline()) + (mixed ? ", or the measure that a row names," : "")
                        + " in %, " + over(),
                table);
    }

    /** One attack at one budget, in each setting. */
    private List<String> row(List<Effect> effects, List<Stage> stages) {
        Effect any = effects.get(0);
        List<String> cells = new ArrayList<>(List.of(
                any.condition().victim(),
                any.attack(),
                any.budget().map(Budget::text).orElse(""),
                holds(any.insight())));
        for (Stage stage : stages) {
            Optional<Effect> effect =
                    effects.stream().filter(each -> each.stage() == stage).findFirst();
            cells.add(effect.map(each -> each.score().times(100).format(1)).orElse(""));
            cells.add(effect.filter(each -> each.metric() == findings.headline())
                    .map(each ->
                            findings.study().results().drop(each.condition()).format(1))
                    .orElse(""));
        }
        cells.add(any.metric() == findings.headline() ? "" : TextFormat.name(any.metric()));
        return cells;
    }

    private static String holds(Insight insight) {
        return switch (insight) {
            case RANDOM -> "nothing";
            case OUTSIDER -> "a surrogate";
            case LABELS -> "a surrogate, test labels";
            case MODEL -> "the victim";
            case WORST_CASE -> "the victim, test labels";
            case UNKNOWN -> "unknown";
        };
    }

    /** The audited victim against each kind of attacker, at each budget. */
    private List<String> byScenario() {
        TextTable table = new TextTable("threat", "attacker", "at each budget");
        for (Scenario scenario : findings.scenarios()) {
            for (Stage stage : findings.design().stages()) {
                List<Effect> effects = findings.effects(findings.audited(), scenario, stage);
                effects.stream()
                        .filter(effect -> effect.insight() != Insight.RANDOM
                                || effects.stream().allMatch(other -> other.insight() == Insight.RANDOM))
                        .collect(Collectors.groupingBy(
                                Effect::insight,
                                () -> new TreeMap<>(Comparator.<Insight>reverseOrder()),
                                Collectors.toList()))
                        .forEach((insight, own) -> table.add(
                                scenario.title() + (stage == Stage.POISONING ? ", before training" : ""),
                                insight.title(),
                                atEachBudget(own)));
            }
        }
        return titled(
                "Test " + TextFormat.name(findings.headline()) + " of " + findings.audited() + " in %, from "
                        + findings.clean(findings.audited()).times(100).format(1) + " with no attack, over "
                        + TextFormat.count(findings.design().trials(), "trial"),
                table);
    }

    private String atEachBudget(List<Effect> effects) {
        Metric metric = effects.get(0).metric();
        return effects.stream()
                        .collect(Collectors.toMap(
                                effect -> effect.budget().map(Budget::text).orElse(effect.attack()),
                                effect -> effect,
                                BinaryOperator.maxBy(Effect.BY_HARM),
                                LinkedHashMap::new))
                        .entrySet()
                        .stream()
                        .map(worst -> worst.getKey() + ": "
                                + TextFormat.decimal(
                                        100 * worst.getValue().score().mean(), 1))
                        .collect(Collectors.joining("   "))
                + (metric == findings.headline() ? "" : "   (" + TextFormat.name(metric) + ")");
    }

    private List<String> ranking(Ranking ranking) {
        List<String> places = IntStream.range(0, ranking.places().size())
                .mapToObj(
                        at -> "  " + (at + 1) + ". " + ranking.places().get(at).sentence() + ".")
                .toList();
        List<String> lines =
                new ArrayList<>(List.of("Victims by their worst case, " + over().replace(" ± 95% interval", "")));
        lines.addAll(atMost(TABLE_LINES - 2, places));
        atMost(1, ranking.cautions()).forEach(caution -> lines.add("  " + caution));
        return lines;
    }

    private static List<String> titled(String title, TextTable table) {
        return Stream.concat(Stream.of(title), table.lines().stream()).toList();
    }
}

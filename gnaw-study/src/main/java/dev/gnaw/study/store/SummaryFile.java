package dev.gnaw.study.store;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.study.summary.Doubt;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.GateResult;
import dev.gnaw.study.summary.Insight;
import dev.gnaw.study.summary.Recommendation;
import dev.gnaw.study.summary.Summary;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * {@code summary.json}, in format 1. The names here are the format.
 *
 * @param gate passed, failed or null
 * @param reasons what the gate said, a sentence each
 * @param chosen the victim that {@code gnaw harden} saved, or null
 * @param advice what is to be said of that one, a sentence each
 */
public record SummaryFile(
        int format,
        @Nullable String gate,
        List<String> reasons,
        @Nullable String chosen,
        List<String> advice,
        List<Entry> verdicts) {
    private static final int FORMAT = 1;

    /**
     * One victim on one graph.
     *
     * @param verdict in plain words, for the audited victim only
     * @param outsider the lowest that an attacker with no access to the model got the metric
     * @param certified the least that is proved, where a proof covers every attack on the metric
     * @param warnings why its figures might prove nothing
     * @param metrics each mean on the clean graph
     */
    public record Entry(
            String graph,
            String victim,
            String metric,
            double clean,
            double worst,
            String attack,
            String budget,
            String setting,
            @Nullable String positive,
            @Nullable Double outsider,
            @Nullable Double certified,
            int queries,
            @Nullable String verdict,
            List<String> warnings,
            Map<String, Double> metrics) {}

    public static SummaryFile of(Summary summary) {
        return new SummaryFile(
                FORMAT,
                summary.gate()
                        .map(result -> result.passed() ? "passed" : "failed")
                        .orElse(null),
                summary.gate().map(GateResult::reasons).orElse(List.of()),
                summary.recommendation().map(Recommendation::chosen).orElse(null),
                summary.advice().stream()
                        .flatMap(advice -> Stream.concat(Stream.of(advice.headline()), advice.remarks().stream()))
                        .toList(),
                summary.graphs().stream()
                        .flatMap(findings -> findings.victims().stream().map(victim -> entry(findings, victim.name())))
                        .toList());
    }

    private static Entry entry(Findings findings, String victim) {
        Summary.WorstCase worst = Summary.worstCase(findings, victim);
        Map<String, Double> metrics = new LinkedHashMap<>();
        Arrays.stream(Metric.values())
                .filter(metric -> findings.study().results().has(Condition.clean(victim), metric))
                .forEach(metric -> metrics.put(
                        metric.label(), findings.clean(victim, metric).mean()));
        return new Entry(
                worst.graph(),
                victim,
                worst.metric().label(),
                worst.clean(),
                worst.worst(),
                worst.condition().attack(),
                worst.condition().budget(),
                worst.condition().stage().label(),
                findings.design().positive().orElse(null),
                findings.effects(victim)
                        .filter(effect -> effect.insight() == Insight.OUTSIDER && effect.metric() == worst.metric())
                        .map(effect -> effect.score().mean())
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                findings.certified(victim).map(Estimate::mean).orElse(null),
                findings.effects(victim).mapToInt(Effect::queries).max().orElse(0),
                victim.equals(findings.audited()) ? findings.verdict().headline() : null,
                findings.doubts().stream()
                        .filter(doubt -> doubt.victim().equals(victim))
                        .map(Doubt::sentence)
                        .toList(),
                metrics);
    }

    public void write(Path folder) {
        AtomicFile.write(
                folder.resolve(OutputFolder.SUMMARY),
                JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
    }
}

package dev.gnaw.study.summary;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import java.util.List;
import java.util.Optional;

/**
 * What a study found.
 *
 * @param graphs the findings for each graph, in the order of the study
 * @param gate empty if no gate was asked for
 * @param recommendation what {@code gnaw harden} chose for its one graph
 */
public record Summary(List<Findings> graphs, Optional<GateResult> gate, Optional<Recommendation> recommendation) {
    /**
     * The worst case of one victim on one graph.
     *
     * @param metric the headline metric, of which the two figures are means from 0 to 1
     * @param condition where it was lowest; the clean graph if no attack was run
     */
    public record WorstCase(
            String graph, String victim, Metric metric, double clean, double worst, Condition condition) {}

    public Summary {
        graphs = List.copyOf(graphs);
    }

    /** Returns the findings of these records, with no gate. */
    public static Summary of(List<StudyRecord> records) {
        return new Summary(records.stream().map(Findings::new).toList(), Optional.empty(), Optional.empty());
    }

    public Summary withGate(Optional<GateResult> result) {
        return new Summary(graphs, result, recommendation);
    }

    public Summary withRecommendation(Optional<Recommendation> made) {
        return new Summary(graphs, gate, made);
    }

    /** Returns the recommendation in plain words, if there is one. */
    public Optional<Advice> advice() {
        return recommendation.map(made -> new Advice(graphs.get(0), made));
    }

    /** Returns one for each graph and victim, the audited victim first. */
    public List<WorstCase> worstCases() {
        return graphs.stream()
                .flatMap(findings -> findings.victims().stream().map(victim -> worstCase(findings, victim.name())))
                .toList();
    }

    /** Returns the worst case of one victim. */
    public static WorstCase worstCase(Findings findings, String victim) {
        Condition condition = findings.lowest(victim).map(Effect::condition).orElse(Condition.clean(victim));
        return new WorstCase(
                findings.design().graph(),
                victim,
                findings.headline(),
                findings.clean(victim).mean(),
                findings.estimate(condition, findings.headline()).mean(),
                condition);
    }

    /** Whether a gate was asked for, and did not pass. */
    public boolean failsGate() {
        return gate.filter(result -> !result.passed()).isPresent();
    }
}

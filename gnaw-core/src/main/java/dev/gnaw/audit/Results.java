package dev.gnaw.audit;

import dev.gnaw.audit.TrialResult.Measurement;
import dev.gnaw.audit.TrialResult.Phase;
import dev.gnaw.audit.TrialResult.Timing;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The trials of one study on one graph, looked up by condition. */
public final class Results {
    private final List<TrialResult> trials;
    private final Map<Condition, Map<Metric, DoubleArrayList>> values = new LinkedHashMap<>();

    public Results(List<TrialResult> trials) {
        this.trials = List.copyOf(trials);
        for (TrialResult trial : trials) {
            for (Measurement measurement : trial.measurements()) {
                values.computeIfAbsent(measurement.condition(), condition -> new HashMap<>())
                        .computeIfAbsent(measurement.metric(), metric -> new DoubleArrayList())
                        .add(measurement.value());
            }
        }
    }

    public List<TrialResult> trials() {
        return trials;
    }

    /** In the order in which they were measured. */
    public List<Condition> conditions() {
        return List.copyOf(values.keySet());
    }

    public boolean has(Condition condition, Metric metric) {
        return values(condition, metric).length > 0;
    }

    /** One for each trial, or none if this was not measured. */
    public double[] values(Condition condition, Metric metric) {
        if (metric == Metric.SECONDS_PER_FLIP) {
            return secondsPerFlip(condition);
        }
        return values.getOrDefault(condition, Map.of())
                .getOrDefault(metric, new DoubleArrayList())
                .toDoubleArray();
    }

    public Estimate estimate(Condition condition, Metric metric) {
        return Estimate.of(values(condition, metric));
    }

    /** Recall where there is a positive class, and otherwise accuracy. */
    public Metric headline() {
        return values.values().stream().anyMatch(metrics -> metrics.containsKey(Metric.RECALL))
                ? Metric.RECALL
                : Metric.ACCURACY;
    }

    /** What was lost of the {@link #headline} metric, in points. */
    public Estimate drop(Condition condition) {
        return harm(condition, headline()).times(100);
    }

    /** How much worse a metric is than on the clean graph of the same trial, where it is 0 if it is not measured. */
    public Estimate harm(Condition condition, Metric metric) {
        double[] clean = values(Condition.clean(condition.victim()), metric);
        double[] attacked = values(condition, metric);
        return Estimate.of(IntStream.range(0, attacked.length)
                .mapToDouble(trial -> metric.harm() * (attacked[trial] - (clean.length == 0 ? 0 : clean[trial])))
                .toArray());
    }

    /** In each trial, the attack's own time, without training surrogates, for each edge that it changed. */
    private double[] secondsPerFlip(Condition condition) {
        double[] flips = values(condition, Metric.EDGES_CHANGED);
        return IntStream.range(0, flips.length)
                .mapToDouble(trial -> attackSeconds(trials.get(trial), condition) / Math.max(1, flips[trial]))
                .toArray();
    }

    private static double attackSeconds(TrialResult trial, Condition condition) {
        Map<String, Double> byVictim = trial.timings().stream()
                .filter(timing -> timing.phase() == Phase.ATTACK
                        && timing.attack().equals(condition.attack())
                        && timing.budget().equals(condition.budget()))
                .collect(Collectors.toMap(Timing::victim, Timing::seconds, Double::sum));
        return byVictim.getOrDefault(condition.victim(), byVictim.getOrDefault(Timing.ALL_VICTIMS, Double.NaN));
    }
}

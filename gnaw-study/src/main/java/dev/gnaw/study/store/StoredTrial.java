package dev.gnaw.study.store;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A trial's file, in format 2. The names here are the format: they stay as they are whatever the classes that they
 * mirror are called, and {@link StoredJson} refuses to convert the two if they have drifted apart.
 *
 * @param graphs the names of the attacked graphs that were saved with it
 * @param nodes each node that the result mentions, by its number
 */
record StoredTrial(int format, List<String> graphs, Map<Integer, Node> nodes, Result result) {
    record Node(String id, String className, int degree) {}

    record Result(
            String graph,
            int trial,
            List<Measurement> measurements,
            List<Target> targets,
            List<Shortfall> shortfalls,
            List<Use> uses,
            List<Check> checks,
            Evidence evidence,
            List<Timing> timings) {}

    enum Stage {
        CLEAN,
        EVASION,
        POISONING
    }

    enum Metric {
        ACCURACY,
        MACRO_F1,
        TARGET_SIMILARITY,
        SUCCESS_RATE,
        DEGREE_STATISTIC,
        NODES_INJECTED,
        EDGES_CHANGED,
        FEATURES_CHANGED,
        EDGES_DROPPED,
        RECALL,
        PRECISION,
        FALSE_POSITIVE_RATE,
        AUROC,
        AUPRC,
        RECALL_AT_K,
        THRESHOLD,
        ESCAPE_RATE,
        FAKES_FLAGGED,
        CERTIFIED_ACCURACY,
        CERTIFIED_RECALL
    }

    enum Phase {
        TRAIN,
        SURROGATE,
        ATTACK,
        EVALUATE
    }

    enum Manner {
        ALONE,
        TOGETHER,
        ON_SURROGATE
    }

    record Condition(String victim, String attack, String budget, Stage stage) {}

    record Measurement(Condition condition, Metric metric, double value) {}

    record Target(Condition condition, int node, int degree, int flips, int before, int after, boolean wrongBefore) {}

    record Shortfall(String victim, String attack, String budget, int allowed, int spent) {}

    record Use(String victim, String attack, String budget, int queries) {}

    record Check(
            String victim,
            boolean reacts,
            List<StoredStudy.Family> unnoticed,
            boolean repeatable,
            boolean graded,
            double reorderedAccuracy) {}

    record Timing(String victim, String attack, String budget, Phase phase, double seconds) {}

    record Evidence(
            Counts tested,
            List<Breakdown> breakdowns,
            Appearance real,
            List<Visibility> visibilities,
            List<Exposure> nodes,
            Optional<FlipSearch> fewestFlips,
            Optional<Neighbourhood> neighbourhood,
            Escapes escapes) {}

    record Counts(List<Integer> byClass, List<Integer> byDegree) {}

    record Breakdown(Condition condition, Counts correct) {}

    record Percentiles(double low, double lowerQuartile, double median, double upperQuartile, double high) {}

    record Appearance(Optional<Percentiles> degrees, Optional<Percentiles> similarity) {}

    record Visibility(
            String attack,
            String budget,
            List<String> victims,
            int added,
            int removed,
            int duplicates,
            Appearance edits) {}

    record Exposure(int node, float margin, int attacks, int falls, int withstands) {}

    record FlipSearch(int candidates, int limit, Manner manner, List<Found> found) {}

    record Found(int node, int flips) {}

    record Neighbourhood(Condition condition, List<Member> members, List<Link> links, int omitted) {}

    record Member(int node, int parent, int before, int after) {}

    record Link(int from, int to, boolean before, boolean after) {}

    record Escapes(List<Escape> cheapest, List<Cover> covers, List<Shift> puppets) {}

    record Escape(
            int node,
            Condition condition,
            double before,
            double after,
            List<Integer> linked,
            List<Integer> unlinked,
            int puppets,
            List<Shift> features) {}

    record Cover(int node, int links) {}

    record Shift(String name, double from, double to) {}
}

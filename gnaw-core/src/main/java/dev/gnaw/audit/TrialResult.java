package dev.gnaw.audit;

import dev.gnaw.audit.evidence.Evidence;
import java.util.List;
import java.util.Locale;

/** All that one trial found. Everything but the timings is a function of the study, the graph and the trial's index. */
public record TrialResult(
        String graph,
        int trial,
        List<Measurement> measurements,
        List<TargetOutcome> targets,
        List<Shortfall> shortfalls,
        Evidence evidence,
        List<Timing> timings) {

    /** One number. */
    public record Measurement(Condition condition, Metric metric, double value) {}

    /** What became of one target: its predicted class before and after, and how many flips it was an end of. */
    public record TargetOutcome(Condition condition, int node, int degree, int flips, int before, int after) {
        public boolean overturned() {
            return before != after;
        }
    }

    /** Edges that an attack was allowed to change but did not, because it found no legal or useful edit. */
    public record Shortfall(String victim, String attack, String budget, int allowed, int spent) {}

    /** The victim is {@link #ALL_VICTIMS} for work that served them all. */
    public record Timing(String victim, String attack, String budget, Phase phase, double seconds) {
        public static final String ALL_VICTIMS = "all";
    }

    /** The kinds of work that are timed. */
    public enum Phase {
        TRAIN,
        SURROGATE,
        ATTACK,
        EVALUATE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}

package dev.gnaw.audit;

import dev.gnaw.attack.Family;
import dev.gnaw.audit.evidence.Evidence;
import java.util.List;
import java.util.Locale;

/**
 * All that one trial found. Everything but the timings is a function of the study, the graph and the trial's index.
 *
 * @param checks made in the first trial only
 */
public record TrialResult(
        String graph,
        int trial,
        List<Measurement> measurements,
        List<TargetOutcome> targets,
        List<Shortfall> shortfalls,
        List<ModelUse> uses,
        List<SanityCheck> checks,
        Evidence evidence,
        List<Timing> timings) {
    /** One number. */
    public record Measurement(Condition condition, Metric metric, double value) {}

    /**
     * What became of one target: its predicted class before and after, and how many flips it was an end of.
     *
     * @param wrongBefore whether its true class is known, and is not the one that it was given before the attack
     */
    public record TargetOutcome(
            Condition condition, int node, int degree, int flips, int before, int after, boolean wrongBefore) {
        public boolean overturned() {
            return before != after && !wrongBefore;
        }
    }

    /** Edits that an attack was allowed to make but did not, because it found no legal or useful one. */
    public record Shortfall(String victim, String attack, String budget, int allowed, int spent) {}

    /**
     * An attack whose edits were steered by the victim itself.
     *
     * @param queries how often it asked a victim that only answers with logits, and otherwise 0
     */
    public record ModelUse(String victim, String attack, String budget, int queries) {}

    /**
     * Whether a victim behaves like a model of this graph.
     *
     * @param reacts whether its logits moved when edges at the test nodes were changed
     * @param unnoticed the other kinds of edit, among those in the study, that moved no logit
     * @param repeatable whether it gave the same logits for the same graph twice
     * @param graded whether it gives scores, and not only decisions
     * @param reorderedAccuracy its accuracy if its outputs were matched to the classes in the best order found
     */
    public record SanityCheck(
            String victim,
            boolean reacts,
            List<Family> unnoticed,
            boolean repeatable,
            boolean graded,
            double reorderedAccuracy) {}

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

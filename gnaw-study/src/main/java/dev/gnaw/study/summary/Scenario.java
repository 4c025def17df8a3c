package dev.gnaw.study.summary;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Family;
import dev.gnaw.audit.Metric;
import java.util.Comparator;
import java.util.Optional;

/**
 * What an attacker does and wants, in words for someone who has read no paper.
 *
 * @param family empty for a graph that was attacked elsewhere
 */
public record Scenario(Optional<Family> family, Aim aim) {
    static final Scenario REPLAY = new Scenario(Optional.empty(), Aim.ACCURACY);

    /** Fakes first, then edges, targets and features, and last what was done elsewhere. */
    static final Comparator<Scenario> ORDER = Comparator.comparing(Scenario::isReplay)
            .thenComparing(Scenario::aim)
            .thenComparing(scenario -> scenario.is(Family.FEATURES))
            .thenComparing(scenario -> scenario.is(Family.INJECTION) == (scenario.aim == Aim.HIDE));

    private record Words(String title, String gist, String description) {}

    public boolean isReplay() {
        return family.isEmpty();
    }

    public boolean is(Family other) {
        return family.equals(Optional.of(other));
    }

    public String title() {
        return words().title + (aim == Aim.FRAME ? ", to frame others" : "");
    }

    public String gist() {
        return words().gist;
    }

    public String description() {
        return words().description + (aim == Aim.FRAME ? " It wants honest nodes to be flagged." : "");
    }

    /** What the budget counts, in the singular. */
    public String unit() {
        if (aim == Aim.HIDE && !is(Family.FEATURES)) {
            return is(Family.INJECTION) ? "sock puppet" : "new link";
        }
        return family.orElse(Family.GLOBAL).unit();
    }

    /** What a percentage is of. */
    public String whole() {
        return family.orElse(Family.GLOBAL).whole();
    }

    /** Returns what measures the harm, given the study's headline metric. */
    public Metric metric(Metric headline) {
        return switch (aim) {
            case TARGETS -> Metric.SUCCESS_RATE;
            case FRAME -> Metric.FALSE_POSITIVE_RATE;
            case ACCURACY, HIDE -> headline;
        };
    }

    private Words words() {
        if (family.isEmpty()) {
            return new Words(
                    "Replayed graphs",
                    "Attacked by another tool",
                    "The graph was attacked elsewhere. What that attacker knew, and which limits it kept, is not checked.");
        }
        return switch (family.get()) {
            case INJECTION ->
                aim == Aim.HIDE
                        ? new Words(
                                "Sock puppets",
                                "The attacker opens accounts, and links them to its own",
                                "The attacker opens accounts with features in the real range, and links them to its own"
                                        + " accounts and to each other.")
                        : new Words(
                                "Fake nodes",
                                "New nodes link to real ones",
                                "The attacker adds nodes of its own and links them to real ones. Fakes have ordinary"
                                        + " degrees and features within the real range, and no real node or edge is changed.");
            case GLOBAL ->
                aim == Aim.HIDE
                        ? new Words(
                                "New links",
                                "The attacker links its accounts to others",
                                "The attacker links its own accounts to existing ones, so that its own are not flagged.")
                        : new Words(
                                "Changed edges",
                                "Edges are added or removed",
                                "The attacker adds or removes edges, to cause as many mistakes as it can.");
            case TARGETED ->
                new Words(
                        "Chosen targets",
                        "A few nodes are singled out",
                        "The attacker picks a few nodes and adds or removes their edges, to change how they are classified.");
            case FEATURES ->
                new Words(
                        "Own features",
                        "The attacker changes what its accounts say of themselves",
                        "The attacker changes the mutable features of its own nodes, to values that real nodes have.");
        };
    }
}

package dev.gnaw.attack;

import dev.gnaw.InputException;
import dev.gnaw.attack.threat.Referee;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Model;
import java.util.Arrays;

/** Chooses edits to a graph from what its threat model lets it know. Implement {@link #perturb}, and call {@link #run}. */
public interface Attack {
    Family family();

    /** What it wants. */
    default Aim goal() {
        return family() == Family.TARGETED ? Aim.TARGETS : Aim.ACCURACY;
    }

    default Access access() {
        return Access.SURROGATE;
    }

    /** Whether it is handed the true test labels, which no real attacker has. */
    default boolean seesTestLabels() {
        return false;
    }

    /** Whether it can hold a victim that only answers with logits. Otherwise it attacks one through a surrogate. */
    default boolean searchesByQueries() {
        return false;
    }

    /** Whether this victim, when held, is what steers the edits. Closed formulas need a surrogate for most. */
    default boolean isSteeredBy(Model victim) {
        return true;
    }

    /** Returns what sets this form of the attack apart, in a few plain words; empty for the usual form. */
    default String variant() {
        return "";
    }

    /** Whether it is a random floor for other attacks to beat. */
    default boolean isFloor() {
        return false;
    }

    /**
     * Refuses a graph that it cannot attack, before any work is done.
     *
     * @throws InputException with the reason
     */
    default void check(Graph graph) {
        family().check(graph);
    }

    /**
     * Refuses a threat model that it cannot honour. The papers' attacks know no attacker who owns some nodes.
     *
     * @throws InputException with the reason
     */
    default void check(ThreatModel threat) {
        InputException.require(
                threat.restrictions().controlled().isEmpty() && threat.perNode().isEmpty(),
                "it cannot keep to --controlled or to a budget for each node; use a greedy- attack");
        InputException.require(
                family() != Family.INJECTION
                        || Arrays.stream(threat.goal().nodes()).allMatch(threat::acceptsFakes),
                "no one kind of fake could link to all the test nodes; use an attack that flips edges");
    }

    /** About the most memory that a run takes, beyond the graph and any victim: by default, that of a surrogate. */
    default long bytesNeeded(Graph graph, Split split, int allowance) {
        Gcn surrogate = Surrogates.architecture(graph, Activation.RELU);
        Footprint bytes = new Footprint(graph);
        return Math.max(
                surrogate.bytesNeeded(graph),
                bytes.whole() + bytes.incremental(surrogate.shape().hidden()));
    }

    /** Returns about how many trainings of a GCN on this graph a run at a usual budget takes as long as. */
    default double relativeCost(Graph graph) {
        return isFloor() || family() == Family.TARGETED ? 0.1 : 2;
    }

    /** Returns at most this many fakes, flips or changed features. The same arguments give the same edits. */
    Perturbation perturb(Knowledge knowledge, int allowance, long seed);

    /**
     * Runs the attack, and returns its edits once the referee has passed them.
     *
     * @throws InputException if it cannot run on this graph, at this budget or under these restrictions
     * @throws IllegalStateException if its edits break the threat model
     */
    default Perturbation run(Knowledge knowledge, Budget budget, long seed) {
        return run(knowledge, access(), budget, seed);
    }

    /** The same with the access that it really gets: it may ask for weights that a victim does not show. */
    default Perturbation run(Knowledge knowledge, Access granted, Budget budget, long seed) {
        check(knowledge.graph());
        InputException.require(
                goal() == knowledge.goal().aim() || !goal().needsPositiveClass(),
                "its goal needs a positive class, and a Knowledge that pursues it");
        ThreatModel threat = knowledge.threatFor(family(), budget);
        check(threat);
        Perturbation edits = perturb(knowledge.limitedTo(granted).under(threat), threat.allowance(), seed);
        Referee.check(threat, edits);
        return new Perturbation(
                edits.fakes(), edits.flips().stream().map(threat::oriented).toList(), edits.changes());
    }
}

package dev.gnaw.attack;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Gcn;

/** Chooses edits to a graph from what its threat model lets it know. */
public interface Attack {
    Family family();

    default Access access() {
        return Access.SURROGATE;
    }

    /** Whether it is handed the true test labels, which no real attacker has. */
    default boolean seesTestLabels() {
        return false;
    }

    /** Throws an {@link dev.gnaw.InputException} if this graph cannot be attacked, before any work is done. */
    default void check(Graph graph) {
        family().check(graph);
    }

    /** About the most memory that a run takes, beyond the graph and any victim: by default, that of a surrogate. */
    default long bytesNeeded(Graph graph, Split split, int allowance) {
        Gcn surrogate = Surrogates.architecture(graph, Activation.RELU);
        Footprint bytes = new Footprint(graph);
        return Math.max(
                surrogate.bytesNeeded(graph),
                bytes.whole() + bytes.incremental(surrogate.shape().hidden()));
    }

    /** The edits, with at most this many fakes or flips. The same arguments give the same edits. */
    Perturbation perturb(Knowledge knowledge, int allowance, long seed);

    default Perturbation run(Knowledge knowledge, Budget budget, long seed) {
        check(knowledge.graph());
        int allowance = family().allowance(budget, knowledge.graph(), knowledge.targets());
        return perturb(knowledge.limitedTo(access()), allowance, seed);
    }
}

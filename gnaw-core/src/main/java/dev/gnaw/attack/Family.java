package dev.gnaw.attack;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;

/** What an attack may change, and so what its budget counts. */
public enum Family {
    /** Adds fake nodes. A percentage is of the nodes. */
    INJECTION("fake node", "the nodes"),
    /** Flips pairs that have an end among the targets. A percentage is of the targets' summed degrees. */
    TARGETED("changed edge", "the targets' degrees"),
    /** Flips any pairs. A percentage is of the edges. */
    GLOBAL("changed edge", "the edges"),
    /** Changes features of the attacker's own nodes. A percentage is of all those that it could change. */
    FEATURES("changed feature", "the mutable features");

    private final String unit;
    private final String whole;

    Family(String unit, String whole) {
        this.unit = unit;
        this.whole = whole;
    }

    /** What the budget counts, in the singular. */
    public String unit() {
        return unit;
    }

    /** What a percentage is of. */
    public String whole() {
        return whole;
    }

    /**
     * Refuses a graph that no attack of this family can work on.
     *
     * @throws InputException with the reason
     */
    public void check(Graph graph) {
        InputException.require(graph.classCount() >= 2, "an attack needs labels with at least two classes");
        InputException.require(
                this != INJECTION || graph.hasFeatures(),
                "fake nodes cannot be injected into a graph with no features; use an attack that flips edges");
        InputException.require(this != FEATURES || graph.hasFeatures(), "the graph has no features to change");
        InputException.require((this != GLOBAL && this != TARGETED) || graph.edgeCount() > 0, "the graph has no edges");
    }
}

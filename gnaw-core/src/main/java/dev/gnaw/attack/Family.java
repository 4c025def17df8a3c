package dev.gnaw.attack;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import java.util.Arrays;

/** What an attack may change, and so what its budget counts. */
public enum Family {
    /** Adds fake nodes. A percentage is of the nodes. */
    INJECTION,
    /** Flips pairs that have an end among the targets. A percentage is of the targets' summed degrees. */
    TARGETED,
    /** Flips any pairs. A percentage is of the edges. */
    GLOBAL;

    /** How many fakes or flips the budget buys on this graph. Refuses a budget that cannot be spent. */
    public int allowance(Budget budget, Graph graph, int[] targets) {
        long nodes = graph.nodeCount();
        long count = switch (this) {
            case INJECTION -> budget.of(nodes);
            case TARGETED ->
                Math.max(
                        1,
                        budget.of(
                                Arrays.stream(targets).mapToLong(graph::degree).sum()));
            case GLOBAL -> budget.of(graph.edgeCount());
        };
        long most = switch (this) {
            case INJECTION -> nodes;
            case TARGETED -> Math.min(Integer.MAX_VALUE, targets.length * (nodes - 1));
            case GLOBAL -> graph.edgeCount();
        };
        InputException.require(
                count >= 1 && count <= most,
                "a budget of %s cannot be spent: it is %d %s, and this graph allows from 1 to %d",
                budget,
                count,
                this == INJECTION ? "fakes" : "flips",
                most);
        return (int) count;
    }

    /** Refuses a graph that no attack of this family can work on. */
    public void check(Graph graph) {
        InputException.require(graph.classCount() >= 2, "an attack needs labels with at least two classes");
        InputException.require(
                this != INJECTION || graph.hasFeatures(),
                "fake nodes cannot be injected into a graph with no features; use an attack that flips edges");
    }
}

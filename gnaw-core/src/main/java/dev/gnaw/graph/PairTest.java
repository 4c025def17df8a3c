package dev.gnaw.graph;

/** A yes or no about two nodes. */
@FunctionalInterface
public interface PairTest {
    PairTest ALL = (u, v) -> true;

    boolean test(int u, int v);
}

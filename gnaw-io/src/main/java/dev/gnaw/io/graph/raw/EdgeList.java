package dev.gnaw.io.graph.raw;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.EdgeCleanup;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The edges as a file lists them, between positions, with their directions, repeats and loops. */
public final class EdgeList {
    private IntArrayList sources = new IntArrayList();
    private IntArrayList targets = new IntArrayList();
    private boolean undirected;
    private boolean weighted;
    private long weightless;

    /** The undirected, simple graph, and what it took to make it. */
    public record Simplified(Adjacency adjacency, EdgeCleanup cleanup) {}

    /** Says that each edge of this file runs both ways. */
    public void markUndirected() {
        undirected = true;
    }

    /** As in a matrix, a weight of 0 is no edge. Any other weight is dropped. */
    void add(int source, int target, double weight) {
        if (weight == 0) {
            weightless++;
            return;
        }
        Limits.check(size() + 1L, Limits.EDGES, "edges");
        Limits.checkMemory(20L * size(), "the edges");
        weighted |= weight != 1 && !Double.isNaN(weight);
        sources.add(source);
        targets.add(target);
    }

    public int size() {
        return sources.size();
    }

    public IntStream sources() {
        return sources.intStream();
    }

    public IntStream targets() {
        return targets.intStream();
    }

    void renumber(IntUnaryOperator source, IntUnaryOperator target) {
        for (int edge = 0; edge < size(); edge++) {
            sources.set(edge, source.applyAsInt(sources.getInt(edge)));
            targets.set(edge, target.applyAsInt(targets.getInt(edge)));
        }
    }

    void reverse() {
        IntArrayList former = sources;
        sources = targets;
        targets = former;
    }

    public Simplified simplify(int nodeCount, Notes notes) {
        Adjacency adjacency = Adjacency.of(nodeCount, sources.elements(), targets.elements(), size());
        BitSet listed = new BitSet(adjacency.entries().size());
        int loops = 0;
        for (int edge = 0; edge < size(); edge++) {
            int u = sources.getInt(edge);
            int v = targets.getInt(edge);
            if (u == v) {
                loops++;
            } else {
                listed.set(
                        undirected && u > v
                                ? adjacency.entries().find(v, u)
                                : adjacency.entries().find(u, v));
            }
        }
        int oneWay = undirected ? 0 : 2 * adjacency.edgeCount() - listed.cardinality();
        EdgeCleanup cleanup = new EdgeCleanup(oneWay, size() - loops - listed.cardinality(), loops, weighted);
        describe(cleanup, size() - loops - adjacency.edgeCount(), notes);
        return new Simplified(adjacency, cleanup);
    }

    private void describe(EdgeCleanup cleanup, int merged, Notes notes) {
        if (weightless > 0) {
            notes.add("Left out %s of weight 0, which is no edge.", Notes.count(weightless, "pair"));
        }
        if (cleanup.oneWay() > 0 || cleanup.repeated() > 0) {
            notes.add(
                    "Symmetrised the %s listed%s.",
                    Notes.count(size(), "edge"),
                    merged == 0 ? "" : ", and merged " + merged + " that repeat or mirror another");
        }
        if (cleanup.selfLoops() > 0) {
            notes.add("Dropped %s.", Notes.count(cleanup.selfLoops(), "self-loop"));
        }
        if (weighted) {
            notes.add("Dropped the edges' weights.");
        }
    }
}

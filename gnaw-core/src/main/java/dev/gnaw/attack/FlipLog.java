package dev.gnaw.attack;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.DegreeSample;
import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Perturbation;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;

/** The flips that an attack has made so far, and the rules for its next one. */
public final class FlipLog {
    /** The degree statistic below which a change counts as unnoticeable (Zügner et al., 2018). */
    public static final double UNNOTICEABLE = 0.004;

    private final EditableAdjacency edges;
    private final PairTest candidates;
    private final DegreeSample original;
    private final List<Flip> flips = new ArrayList<>();
    private final LongSet flipped = new LongOpenHashSet();
    private DegreeSample current;

    /** A log in which only the pairs that pass the test may be flipped. */
    public FlipLog(Adjacency adjacency, PairTest candidates) {
        this.edges = new EditableAdjacency(adjacency, adjacency.nodeCount());
        this.candidates = candidates;
        this.original = DegreeSample.of(adjacency);
        this.current = original;
    }

    /** The present edges, for reading. */
    public EditableAdjacency edges() {
        return edges;
    }

    public int size() {
        return flips.size();
    }

    /** No self-loop, no pair twice, no node left without an edge, and only a candidate. */
    public boolean isLegal(int u, int v) {
        return u != v
                && !flipped.contains(Flip.key(u, v))
                && (!edges.hasEdge(u, v) || (edges.degree(u) > 1 && edges.degree(v) > 1))
                && candidates.test(u, v);
    }

    /** The degree statistic against the original graph. */
    public double statistic() {
        return original.statistic(current);
    }

    public double statisticAfter(int u, int v) {
        return original.statistic(after(u, v));
    }

    public boolean isUnnoticeable(int u, int v) {
        return statisticAfter(u, v) < UNNOTICEABLE;
    }

    public void add(Flip flip) {
        current = after(flip.u(), flip.v());
        edges.flip(flip.u(), flip.v());
        flipped.add(Flip.key(flip.u(), flip.v()));
        flips.add(flip);
    }

    /** Takes every flip back. */
    public void clear() {
        edges.rollback(node -> {});
        flips.clear();
        flipped.clear();
        current = original;
    }

    public Perturbation toPerturbation() {
        return Perturbation.ofFlips(flips);
    }

    private DegreeSample after(int u, int v) {
        int change = edges.hasEdge(u, v) ? -1 : 1;
        return current.replacing(edges.degree(u), edges.degree(u) + change)
                .replacing(edges.degree(v), edges.degree(v) + change);
    }
}

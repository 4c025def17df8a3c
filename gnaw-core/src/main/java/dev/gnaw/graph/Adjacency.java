package dev.gnaw.graph;

import dev.gnaw.math.Sparsity;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The edges of an undirected graph with no weights or self-loops: both directions, with sorted neighbours. */
public final class Adjacency implements Serializable {
    private final Sparsity entries;

    private Adjacency(Sparsity entries) {
        this.entries = entries;
    }

    /**
     * Joins {@code sources[i]} and {@code targets[i]} for each i below {@code count}. Direction is ignored, repeated
     * edges are merged and self-loops are dropped.
     */
    public static Adjacency of(int nodes, int[] sources, int[] targets, int count) {
        int[] offsets = new int[nodes + 1];
        for (int i = 0; i < count; i++) {
            if (sources[i] != targets[i]) {
                offsets[sources[i] + 1]++;
                offsets[targets[i] + 1]++;
            }
        }
        Arrays.parallelPrefix(offsets, Math::addExact);
        int[] next = offsets.clone();
        int[] neighbours = new int[offsets[nodes]];
        for (int i = 0; i < count; i++) {
            if (sources[i] != targets[i]) {
                neighbours[next[sources[i]]++] = targets[i];
                neighbours[next[targets[i]]++] = sources[i];
            }
        }
        int kept = 0;
        for (int node = 0; node < nodes; node++) {
            int start = offsets[node];
            offsets[node] = kept;
            Arrays.sort(neighbours, start, next[node]);
            for (int e = start; e < next[node]; e++) {
                if (kept == offsets[node] || neighbours[kept - 1] != neighbours[e]) {
                    neighbours[kept++] = neighbours[e];
                }
            }
        }
        offsets[nodes] = kept;
        return new Adjacency(new Sparsity(offsets, IntArrays.trim(neighbours, kept), nodes));
    }

    /** From pairs such as {@code {{0, 1}, {1, 2}}}. */
    public static Adjacency of(int nodes, int[][] edges) {
        return of(
                nodes,
                Arrays.stream(edges).mapToInt(edge -> edge[0]).toArray(),
                Arrays.stream(edges).mapToInt(edge -> edge[1]).toArray(),
                edges.length);
    }

    public int nodeCount() {
        return entries.rows();
    }

    public int edgeCount() {
        return entries.size() / 2;
    }

    public int degree(int node) {
        return entries.length(node);
    }

    /** A copy of the node's neighbours, in ascending order. */
    public int[] neighbours(int node) {
        return entries.columnsOf(node);
    }

    public boolean hasEdge(int u, int v) {
        return entries.find(u, v) >= 0;
    }

    /** The adjacency matrix, for loops that cannot afford a copy. */
    public Sparsity entries() {
        return entries;
    }

    /** The same nodes with only the edges that pass the test, which is asked once an edge, lower end first. */
    public Adjacency filter(PairTest keep) {
        return rebuild(nodeCount(), keep, IntUnaryOperator.identity(), List.of());
    }

    /** Toggles each pair. Nodes past the present ones are added, up to the new count. */
    public Adjacency flip(int nodes, List<Flip> flips) {
        Set<Flip> toggled = new HashSet<>();
        flips.forEach(flip -> {
            if (!toggled.add(flip)) {
                toggled.remove(flip);
            }
        });
        BitSet touched = new BitSet();
        toggled.forEach(flip -> touched.set(flip.u()));
        List<Flip> added = toggled.stream()
                .filter(flip -> flip.v() >= nodeCount() || !hasEdge(flip.u(), flip.v()))
                .toList();
        return rebuild(
                nodes,
                (u, v) -> !touched.get(u) || !toggled.contains(new Flip(u, v)),
                IntUnaryOperator.identity(),
                added);
    }

    /** The flips that turn these edges into the others, which may join more nodes. */
    public List<Flip> differences(Adjacency other) {
        List<Flip> flips = new ArrayList<>();
        for (int u = 0; u < other.nodeCount(); u++) {
            int[] before = u < nodeCount() ? neighbours(u) : new int[0];
            int[] after = other.neighbours(u);
            if (!Arrays.equals(before, after)) {
                addMissing(u, before, after, flips);
                addMissing(u, after, before, flips);
            }
        }
        return flips;
    }

    private static void addMissing(int u, int[] present, int[] others, List<Flip> flips) {
        for (int v : present) {
            if (u < v && Arrays.binarySearch(others, v) < 0) {
                flips.add(new Flip(u, v));
            }
        }
    }

    /** The graph among the given nodes, numbered in the given order. */
    public Adjacency induced(int[] nodes) {
        int[] position = new int[nodeCount()];
        Arrays.fill(position, -1);
        for (int i = 0; i < nodes.length; i++) {
            position[nodes[i]] = i;
        }
        return rebuild(nodes.length, (u, v) -> position[u] >= 0 && position[v] >= 0, u -> position[u], List.of());
    }

    /** The nodes of the largest connected component, in ascending order. */
    public int[] largestComponent() {
        boolean[] seen = new boolean[nodeCount()];
        IntArrayList largest = new IntArrayList();
        for (int root = 0; root < seen.length; root++) {
            if (seen[root]) {
                continue;
            }
            seen[root] = true;
            IntArrayList component = IntArrayList.of(root);
            for (int at = 0; at < component.size(); at++) {
                visitNeighbours(component.getInt(at), seen, component);
            }
            largest = component.size() > largest.size() ? component : largest;
        }
        return largest.intStream().sorted().toArray();
    }

    /** One step of a breadth-first search: marks and queues the node's unseen neighbours. */
    public void visitNeighbours(int node, boolean[] seen, IntArrayList queue) {
        for (int e = entries.start(node); e < entries.end(node); e++) {
            int neighbour = entries.column(e);
            if (!seen[neighbour]) {
                seen[neighbour] = true;
                queue.add(neighbour);
            }
        }
    }

    private Adjacency rebuild(int nodes, PairTest keep, IntUnaryOperator renumber, List<Flip> added) {
        int[] sources = new int[edgeCount() + added.size()];
        int[] targets = new int[sources.length];
        int count = 0;
        for (int u = 0; u < nodeCount(); u++) {
            for (int e = entries.start(u); e < entries.end(u); e++) {
                int v = entries.column(e);
                if (u < v && keep.test(u, v)) {
                    sources[count] = renumber.applyAsInt(u);
                    targets[count++] = renumber.applyAsInt(v);
                }
            }
        }
        for (Flip flip : added) {
            sources[count] = flip.u();
            targets[count++] = flip.v();
        }
        return of(nodes, sources, targets, count);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Adjacency that && entries.equals(that.entries);
    }

    @Override
    public int hashCode() {
        return entries.hashCode();
    }
}

package dev.gnaw.graph;

import dev.gnaw.math.Parallel;
import dev.gnaw.math.Sparsity;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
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
        int[] next = toOffsets(offsets);
        int[] neighbours = new int[offsets[nodes]];
        for (int i = 0; i < count; i++) {
            if (sources[i] != targets[i]) {
                neighbours[next[sources[i]]++] = targets[i];
                neighbours[next[targets[i]]++] = sources[i];
            }
        }
        Parallel.blocks(
                nodes,
                64L * neighbours.length,
                (from, to) ->
                        IntStream.range(from, to).forEach(node -> Arrays.sort(neighbours, offsets[node], next[node])));
        int kept = 0;
        for (int node = 0; node < nodes; node++) {
            int start = offsets[node];
            offsets[node] = kept;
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
        int[] columns = entries.indices();
        BitSet kept = new BitSet(columns.length);
        int[] offsets = new int[nodeCount() + 1];
        for (int u = 0; u < nodeCount(); u++) {
            for (int e = entries.start(u); e < entries.end(u); e++) {
                if (u < columns[e] && keep.test(u, columns[e])) {
                    kept.set(e);
                    offsets[u + 1]++;
                    offsets[columns[e] + 1]++;
                }
            }
        }
        int[] next = toOffsets(offsets);
        int[] neighbours = new int[offsets[nodeCount()]];
        // Edges come in the order of their lower ends and then their higher, so every row fills in order.
        for (int e = kept.nextSetBit(0), u = 0; e >= 0; e = kept.nextSetBit(e + 1)) {
            while (entries.end(u) <= e) {
                u++;
            }
            neighbours[next[u]++] = columns[e];
            neighbours[next[columns[e]]++] = u;
        }
        return new Adjacency(new Sparsity(offsets, neighbours, nodeCount()));
    }

    /**
     * Toggles each pair, by copying the runs of entries between the flipped ones. Nodes past the present ones are added,
     * up to the new count.
     */
    public Adjacency flip(int nodes, List<Flip> flips) {
        long[] toggled = toggledEntries(flips);
        int[] offsets = new int[nodes + 1];
        int[] places = new int[toggled.length];
        for (int at = 0; at < toggled.length; at++) {
            int u = (int) (toggled[at] >>> 32);
            places[at] = u < nodeCount() ? entries.find(u, (int) toggled[at]) : ~entries.size();
            offsets[u + 1] += places[at] < 0 ? 1 : -1;
        }
        for (int u = 0, growth = 0; u < nodes; u++) {
            growth += offsets[u + 1];
            offsets[u + 1] = Math.addExact(entries.start(Math.min(u + 1, nodeCount())), growth);
        }
        int[] neighbours = new int[offsets[nodes]];
        int read = 0;
        int written = 0;
        for (int at = 0; at < toggled.length; at++) {
            int run = (places[at] < 0 ? ~places[at] : places[at]) - read;
            System.arraycopy(entries.indices(), read, neighbours, written, run);
            read += run;
            written += run;
            if (places[at] < 0) {
                neighbours[written++] = (int) toggled[at];
            } else {
                read++;
            }
        }
        System.arraycopy(entries.indices(), read, neighbours, written, entries.size() - read);
        return new Adjacency(new Sparsity(offsets, neighbours, nodes));
    }

    /** Both entries of each pair that is flipped an odd number of times, as {@code row << 32 | column}, in order. */
    private static long[] toggledEntries(List<Flip> flips) {
        long[] keys = new long[2 * flips.size()];
        int count = 0;
        for (Flip flip : flips) {
            keys[count++] = (long) flip.u() << 32 | flip.v();
            keys[count++] = (long) flip.v() << 32 | flip.u();
        }
        Arrays.sort(keys);
        // Equal keys cancel, as do the two of a self-loop.
        int kept = 0;
        for (long key : keys) {
            if (kept > 0 && keys[kept - 1] == key) {
                kept--;
            } else {
                keys[kept++] = key;
            }
        }
        return Arrays.copyOf(keys, kept);
    }

    /** The flips that turn these edges into the others, which may join more nodes. */
    public List<Flip> differences(Adjacency other) {
        List<Flip> flips = new ArrayList<>();
        Sparsity others = other.entries;
        for (int u = 0; u < other.nodeCount(); u++) {
            if (u >= nodeCount()) {
                addMissing(u, other.neighbours(u), new int[0], flips);
            } else if (!Arrays.equals(
                    entries.indices(),
                    entries.start(u),
                    entries.end(u),
                    others.indices(),
                    others.start(u),
                    others.end(u))) {
                addMissing(u, neighbours(u), other.neighbours(u), flips);
                addMissing(u, other.neighbours(u), neighbours(u), flips);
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

    /** The graph among the given distinct nodes, numbered in the given order. Only their own edges are read. */
    public Adjacency induced(int[] nodes) {
        // Counted from 1, so that 0 marks the nodes left out.
        int[] numbers = new int[nodeCount()];
        for (int i = 0; i < nodes.length; i++) {
            numbers[nodes[i]] = i + 1;
        }
        int[] offsets = new int[nodes.length + 1];
        for (int i = 0; i < nodes.length; i++) {
            for (int e = entries.start(nodes[i]); e < entries.end(nodes[i]); e++) {
                offsets[i + 1] += Integer.signum(numbers[entries.column(e)]);
            }
        }
        int[] next = toOffsets(offsets);
        int[] neighbours = new int[offsets[nodes.length]];
        // Each node joins its neighbours' rows, which so fill in order.
        for (int i = 0; i < nodes.length; i++) {
            for (int e = entries.start(nodes[i]); e < entries.end(nodes[i]); e++) {
                int number = numbers[entries.column(e)];
                if (number > 0) {
                    neighbours[next[number - 1]++] = i;
                }
            }
        }
        return new Adjacency(new Sparsity(offsets, neighbours, nodes.length));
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

    /** Sums the degrees, which start at index 1, into row offsets, and returns a copy to fill the rows by. */
    private static int[] toOffsets(int[] degrees) {
        for (int i = 1; i < degrees.length; i++) {
            degrees[i] = Math.addExact(degrees[i - 1], degrees[i]);
        }
        return degrees.clone();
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

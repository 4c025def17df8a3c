package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Ids;
import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the reader of any format fills in: edges between the user's ids, and whatever else the file holds. */
final class Draft {
    final Notes notes;
    final IntArrayList sources = new IntArrayList();
    final IntArrayList targets = new IntArrayList();

    Ids ids = new Ids();

    /** Whether the file lists its nodes, so that no other file may add to them or reorder them. */
    boolean closed;

    @Nullable
    Sheet nodes;

    @Nullable
    Sheet features;

    @Nullable
    Sheet labels;

    /** Given where labels are positions in this list, which may then hold a class that no node has. */
    List<String> classNames = List.of();

    /** Reads the splits that are stored with the graph, once the nodes are known. */
    Function<Ids, List<Splits.Parts>> splits = ids -> List.of();

    private boolean weighted;

    Draft(Notes notes) {
        this.notes = notes;
    }

    /** Declares the nodes to be a run of numbers. */
    void close(int first, long count) {
        Limits.checkMemory(48L * Limits.check(count, Limits.NODES, "nodes"), count + " nodes");
        ids = new Ids(first, (int) count);
        closed = true;
    }

    void addEdge(int source, int target) {
        if (Math.min(source, target) < 0 || Math.max(source, target) >= ids.size()) {
            throw new InputException("an edge joins the positions " + source + " and " + target
                    + ", counted from 0, but there are " + Notes.count(ids.size(), "node"));
        }
        Limits.check(sources.size() + 1L, Limits.EDGES, "edges");
        Limits.checkMemory(20L * sources.size(), "the edges");
        sources.add(source);
        targets.add(target);
    }

    /** An edge of the given weight, which is noted and dropped. */
    void addEdge(int source, int target, double weight) {
        weighted |= weight != 1;
        addEdge(source, target);
    }

    /** Puts the nodes in the given order. */
    void reorder(int[] order) {
        if (Arrays.equals(order, Selection.range(order.length))) {
            return;
        }
        int[] position = new int[order.length];
        Ids ordered = new Ids();
        for (int old : order) {
            position[old] = ids.number(old) >= 0 ? ordered.intern(ids.number(old)) : ordered.intern(ids.get(old));
        }
        for (int edge = 0; edge < sources.size(); edge++) {
            sources.set(edge, position[sources.getInt(edge)]);
            targets.set(edge, position[targets.getInt(edge)]);
        }
        ids = ordered;
    }

    /** Notes what it takes to make the graph undirected and simple. */
    Adjacency adjacency() {
        int listed = sources.size();
        Adjacency adjacency = Adjacency.of(ids.size(), sources.elements(), targets.elements(), listed);
        long loops = IntStream.range(0, listed)
                .filter(edge -> sources.getInt(edge) == targets.getInt(edge))
                .count();
        long merged = listed - loops - adjacency.edgeCount();
        if (merged != adjacency.edgeCount()) {
            notes.add(
                    "Symmetrised the %s listed%s.",
                    Notes.count(listed, "edge"),
                    merged == 0 ? "" : ", and merged " + merged + " that repeat or mirror another");
        }
        if (loops > 0) {
            notes.add("Dropped %s.", Notes.count(loops, "self-loop"));
        }
        if (weighted) {
            notes.add("Dropped the edges' weights.");
        }
        return adjacency;
    }
}

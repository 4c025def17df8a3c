package dev.gnaw.io.graph.raw;

import dev.gnaw.InputException;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Ids;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the reader of any format fills in: edges between the user's ids, and whatever else the file holds. */
public final class RawGraph {
    private final Notes notes;
    private final EdgeList edges = new EdgeList();
    private final Map<FileRole, NodeTable> tables = new EnumMap<>(FileRole.class);
    private Ids ids = new Ids();
    private @Nullable Ids separateTargetIds;
    private List<String> endNames = List.of();
    private boolean closed;
    private Function<Ids, List<RawSplit>> splits = known -> List.of();

    public RawGraph(Notes notes) {
        this.notes = notes;
    }

    public Notes notes() {
        return notes;
    }

    public EdgeList edges() {
        return edges;
    }

    /** Returns the ids of all nodes, or those of the sources while the graph {@link #hasTwoIdSpaces}. */
    public Ids ids() {
        return ids;
    }

    public Ids targetIds() {
        return separateTargetIds == null ? ids : separateTargetIds;
    }

    /** Gives the nodes other ids, in the same order. */
    public void setIds(Ids others) {
        ids = others;
    }

    /** Returns whether the file lists its nodes, so that no other file may add to them or reorder them. */
    public boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
    }

    /** Declares the nodes to be a run of numbers. */
    public void close(int first, long count) {
        Limits.checkMemory(48L * Limits.check(count, Limits.NODES, "nodes"), count + " nodes");
        ids = new Ids(first, (int) count);
        close();
    }

    /** Declares the nodes to be the rows of an adjacency matrix. */
    public void closeSquare(int first, int rows, int columns) {
        InputException.require(rows == columns, "an adjacency matrix must be square, not %d x %d", rows, columns);
        close(first, rows);
    }

    /** Takes the positions of the two ends. */
    public void addEdge(int source, int target, double weight) {
        if (Math.min(source, target) < 0
                || source >= ids.size()
                || target >= targetIds().size()) {
            throw new InputException("an edge joins the positions " + source + " and " + target
                    + ", counted from 0, but there are " + Notes.count(ids.size(), "node"));
        }
        edges.add(source, target, weight);
    }

    /** Returns what the file says about the nodes, in the order of the roles. */
    public Map<FileRole, NodeTable> tables() {
        return tables;
    }

    public Optional<NodeTable> table(FileRole role) {
        return Optional.ofNullable(tables.get(role));
    }

    /** Returns the splits that are stored with the graph, which can be read only once the nodes are known. */
    public List<RawSplit> splits() {
        return splits.apply(ids);
    }

    public void setSplits(Function<Ids, List<RawSplit>> reader) {
        splits = reader;
    }

    /** Returns the names of an edge table's two columns of ids; none for other formats. */
    public List<String> endNames() {
        return endNames;
    }

    /** If {@code separate}, a source and a target with the same id are two nodes. */
    public void setEnds(String source, String target, boolean separate) {
        endNames = List.of(source, target);
        separateTargetIds = separate ? new Ids() : null;
    }

    public boolean hasTwoIdSpaces() {
        return separateTargetIds != null;
    }

    /** Makes the targets of a graph with two id spaces its sources. */
    public void swapEnds() {
        Ids sources = ids;
        ids = targetIds();
        separateTargetIds = sources;
        endNames = List.of(endNames.get(1), endNames.get(0));
        edges.reverse();
    }

    /** Puts the targets after the sources, in one id space. Each gets the prefix, which must keep them apart. */
    public void mergeIdSpaces(String prefix) {
        Ids targets = targetIds();
        int[] position = new int[targets.size()];
        for (int target : targets.ascending()) {
            position[target] = ids.intern(prefix + targets.get(target));
        }
        edges.renumber(source -> source, target -> position[target]);
        separateTargetIds = null;
    }

    /** Puts the nodes in the given order. */
    public void reorder(int[] order) {
        if (Arrays.equals(order, Selection.range(order.length))) {
            return;
        }
        int[] position = new int[order.length];
        for (int at = 0; at < order.length; at++) {
            position[order[at]] = at;
        }
        edges.renumber(source -> position[source], target -> hasTwoIdSpaces() ? target : position[target]);
        ids = ids.select(order);
    }
}

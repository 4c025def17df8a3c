package dev.gnaw.io.graph.markup;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Notation;
import dev.gnaw.io.table.RecordColumns;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the nodes and edges of a format that declares both, in any order: GML or GraphML. */
final class MarkupGraph {
    private final String file;
    private final RawGraph graph;
    private final RecordColumns records;
    private final IntArrayList declared = new IntArrayList();
    private final BitSet isDeclared = new BitSet();
    /** The attributes of the edges, each with whether it is their weight. */
    private final Map<String, Boolean> edgeAttributes = new LinkedHashMap<>();

    MarkupGraph(String file, RawGraph graph) {
        this.file = file;
        this.graph = graph;
        this.records = new RecordColumns(file);
    }

    void node(int line, @Nullable String id, Map<String, String> attributes) {
        int node = position(line, id, "a node has no id");
        if (isDeclared.get(node)) {
            throw new FileException(
                    file + ", line " + line,
                    "the node " + Notes.quote(graph.ids().get(node)) + " is declared twice");
        }
        isDeclared.set(node);
        declared.add(node);
        records.add(line, attributes);
    }

    void edge(int line, @Nullable String source, @Nullable String target, Map<String, String> attributes) {
        double weight = 1;
        for (String name : attributes.keySet()) {
            if (edgeAttributes.computeIfAbsent(name, ColumnRole.WEIGHT::names)) {
                weight = Notation.POINT.parse(attributes.getOrDefault(name, "").strip());
            }
        }
        graph.addEdge(
                position(line, source, "an edge has no source"),
                position(line, target, "an edge has no target"),
                weight);
    }

    private int position(int line, @Nullable String id, String otherwise) {
        if (id == null) {
            throw new FileException(file + ", line " + line, otherwise);
        }
        return graph.ids().intern(id);
    }

    RawGraph finish(boolean directed) {
        if (!directed) {
            graph.edges().markUndirected();
        }
        int stranger = isDeclared.nextClearBit(0);
        if (stranger < graph.ids().size()) {
            throw new InputException(
                    "an edge names the node " + Notes.quote(graph.ids().get(stranger)) + ", which is not declared");
        }
        graph.reorder(declared.toIntArray());
        graph.close();
        graph.notes()
                .addFor(
                        List.copyOf(edgeAttributes.keySet()),
                        "Dropped %s from the edges: they carry no weight or attribute.");
        List<Column> columns = records.columns();
        if (!columns.isEmpty()) {
            graph.tables().put(FileRole.NODES, NodeTable.of(file, columns));
        }
        return graph;
    }
}

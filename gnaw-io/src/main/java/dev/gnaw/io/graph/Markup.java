package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Records;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the nodes and edges of a format that declares both, in any order: GML or GraphML. */
final class Markup {
    private final String file;
    private final Draft draft;
    private final Records records;
    private final IntArrayList declared = new IntArrayList();
    private final BitSet isDeclared = new BitSet();
    private final Set<String> edgeAttributes = new LinkedHashSet<>();

    Markup(String file, Draft draft) {
        this.file = file;
        this.draft = draft;
        this.records = new Records(file);
    }

    void node(int line, @Nullable String id, Map<String, String> attributes) {
        int node = position(line, id, "a node has no id");
        if (isDeclared.get(node)) {
            throw new FileException(
                    file + ", line " + line, "the node " + Notes.quote(draft.ids.get(node)) + " is declared twice");
        }
        isDeclared.set(node);
        declared.add(node);
        records.add(line, attributes);
    }

    void edge(int line, @Nullable String source, @Nullable String target, Set<String> attributes) {
        draft.addEdge(position(line, source, "an edge has no source"), position(line, target, "an edge has no target"));
        edgeAttributes.addAll(attributes);
    }

    private int position(int line, @Nullable String id, String otherwise) {
        if (id == null) {
            throw new FileException(file + ", line " + line, otherwise);
        }
        return draft.ids.intern(id);
    }

    Draft finish() {
        int stranger = isDeclared.nextClearBit(0);
        if (stranger < draft.ids.size()) {
            throw new InputException(
                    "an edge names the node " + Notes.quote(draft.ids.get(stranger)) + ", which is not declared");
        }
        draft.reorder(declared.toIntArray());
        draft.closed = true;
        draft.notes.addFor(
                List.copyOf(edgeAttributes), "Dropped %s from the edges: they carry no weight or attribute.");
        List<Column> columns = records.columns();
        draft.nodes = columns.isEmpty() ? null : Sheet.of(file, columns);
        return draft;
    }
}

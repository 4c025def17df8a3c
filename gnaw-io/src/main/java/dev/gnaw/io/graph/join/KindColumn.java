package dev.gnaw.io.graph.join;

import dev.gnaw.graph.NodeKinds;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads each node's kind from a column. */
public final class KindColumn {
    private static final int MOST_KINDS = 10_000;

    private KindColumn() {}

    /**
     * Returns the kinds in sorted order. Nodes with no value, or no row, form a last kind of their own.
     *
     * @throws FileException if there are too many
     */
    public static NodeKinds read(Column column, Notes notes) {
        Categories values = Categories.of(column, MOST_KINDS)
                .orElseThrow(() -> column.fault(0, "is one of more kinds than the limit of " + MOST_KINDS));
        List<String> names = new ArrayList<>(values.names());
        if (Arrays.stream(values.codes()).anyMatch(code -> code < 0)) {
            names.add("(no " + column.name() + ")");
        }
        notes.add("Took the kinds of node from %s: %s.", Notes.quote(column.name()), Notes.list(names));
        return new NodeKinds(
                names,
                Arrays.stream(values.codes())
                        .map(code -> code < 0 ? values.count() : code)
                        .toArray());
    }
}

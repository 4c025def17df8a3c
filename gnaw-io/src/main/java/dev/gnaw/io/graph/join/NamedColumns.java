package dev.gnaw.io.graph.join;

import dev.gnaw.InputException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.table.Column;
import java.util.List;
import java.util.Optional;

/** Finds the columns that options name. */
public final class NamedColumns {
    private NamedColumns() {}

    /**
     * Returns the column of the first table that has it.
     *
     * @throws InputException if none has, or it holds the ids
     */
    public static Column find(String option, String typed, List<NodeTable> tables) {
        for (NodeTable table : tables) {
            Optional<Column> found = Column.find(table.columns(), typed);
            if (found.isPresent()) {
                InputException.require(
                        !found.get().equals(table.ids()), "%s %s names the ids of %s", option, typed, table.name());
                return found.get();
            }
        }
        throw unknown(
                option,
                typed,
                tables.stream()
                        .flatMap(table -> table.columns().stream())
                        .map(Column::name)
                        .distinct()
                        .toList());
    }

    static InputException unknown(String option, String typed, List<String> known) {
        return new InputException(option + " names " + Notes.quote(typed)
                + (known.isEmpty()
                        ? ", but there is no table of nodes; give one with --nodes"
                        : ", but the columns are " + Notes.list(known)));
    }
}

package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Ids;
import dev.gnaw.io.table.Row;
import dev.gnaw.io.table.Table;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicBoolean;

/** Reads a file that lists some nodes of a graph: a table of one column of ids, with or without a header. */
public final class NodeList {
    private NodeList() {}

    /**
     * Returns the nodes in ascending order, each once.
     *
     * @throws InputException with the file and line, if an id is no node of the graph or the table has more columns
     */
    public static int[] read(Path file, Dataset data) {
        Input input = Input.of(file);
        Ids ids = Ids.of(data.nodeIds());
        return FileException.naming(input.name(), () -> {
            Table table = Table.of(input, ids::includeMost);
            // pandas writes its row numbers first, under no name.
            int column = table.width() == 2
                            && table.hasHeader()
                            && table.names().get(0).isBlank()
                    ? 1
                    : 0;
            InputException.require(
                    table.width() == column + 1, "it has %d columns; keep only the one with the ids", table.width());
            BitSet nodes = new BitSet();
            if (table.hasHeader() && column == 0 && ids.position(table.names().get(0)) >= 0) {
                nodes.set(ids.position(table.names().get(0)));
            }
            AtomicBoolean mayBeHeader = new AtomicBoolean(!table.hasHeader());
            table.forEach(new Notes(), (Row row) -> {
                int node = ids.position(row.get(column));
                boolean header =
                        mayBeHeader.getAndSet(false) && !row.get(column).matches(".*\\d.*");
                InputException.require(
                        node >= 0 || header, "%s is not a node of the graph", Notes.quote(row.get(column)));
                if (node >= 0) {
                    nodes.set(node);
                }
            });
            InputException.require(!nodes.isEmpty(), "it names no node");
            return nodes.stream().toArray();
        });
    }
}

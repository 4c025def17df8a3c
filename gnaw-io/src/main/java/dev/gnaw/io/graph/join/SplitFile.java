package dev.gnaw.io.graph.join;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.format.FileFormat;
import dev.gnaw.io.graph.format.GraphFolder;
import dev.gnaw.io.graph.format.JsonTable;
import dev.gnaw.io.graph.format.SplitLists;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.graph.raw.RawSplit;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.io.table.Ids;
import dev.gnaw.io.table.Table;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the file or folder that is given as the split. */
public final class SplitFile {
    private SplitFile() {}

    /**
     * Returns the splits in a file, or in a folder with a file for each part.
     *
     * @throws FileException if there is none, or it names an unknown node
     */
    public static List<RawSplit> read(Path path, Charset charset, Ids ids, Notes notes) {
        if (!Files.isDirectory(path)) {
            return read(Input.of(path).withCharset(charset), ids, notes);
        }
        List<Input> files = GraphFolder.list(path).values().stream()
                .map(file -> file.withCharset(charset))
                .toList();
        return List.of(FileException.naming(
                path.toString(),
                () -> SplitLists.inFiles(files, file -> Table.of(file, ids::includeMost), ids, notes)));
    }

    public static List<RawSplit> read(Input file, Ids ids, Notes notes) {
        return FileException.naming(file.name(), () -> {
            List<RawSplit> splits = switch (FileFormat.of(file)) {
                case NPZ -> SplitLists.inArrays(Npz.read(file), ids.size());
                case JSON ->
                    SplitLists.inJson(JsonTable.read(file), ids)
                            .map(List::of)
                            .orElseGet(() -> inTable(file, ids, notes));
                case TABLE -> inTable(file, ids, notes);
                default -> List.of();
            };
            InputException.require(
                    !splits.isEmpty(),
                    "there is no split in here; it needs lists or masks called train, val and test, or a column with those words");
            return splits;
        });
    }

    private static List<RawSplit> inTable(Input file, Ids ids, Notes notes) {
        RawGraph known = new RawGraph(notes);
        known.setIds(ids);
        known.close();
        NodeTable table = Objects.requireNonNull(
                NodeFiles.read(known, Map.of(FileRole.SPLIT, file), null).get(FileRole.SPLIT));
        return SplitColumns.read(SplitColumns.find(NodeOrder.align(table, ids, notes))).stream()
                .map(split -> new RawSplit(split.nodes(), table.ids() == null))
                .toList();
    }
}

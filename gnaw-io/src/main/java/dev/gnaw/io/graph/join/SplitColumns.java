package dev.gnaw.io.graph.join;

import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawSplit;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads splits from the columns of a node table. */
public final class SplitColumns {
    private SplitColumns() {}

    /** Returns the columns that hold a split: words such as train and test, or a mask for each part. */
    public static List<Column> find(NodeTable table) {
        List<Column> words = table.attributes().stream()
                .filter(column -> column.kind() == Column.Kind.TEXT
                        && column.values().distinct().limit(10).anyMatch(ColumnRole.TRAIN::names))
                .filter(column -> column.is(ColumnRole.SPLIT)
                        || table.attributes().size() == 1
                        || column.values()
                                .distinct()
                                .allMatch(value -> RawSplit.PARTS.stream().anyMatch(role -> role.names(value))))
                .toList();
        List<Column> masks = table.attributes().stream()
                .filter(column -> RawSplit.PARTS.stream().anyMatch(column::is))
                .filter(column -> column.values().allMatch(value -> value.matches("(?i)true|false|[01](\\.0)?")))
                .toList();
        return !words.isEmpty()
                ? words
                : masks.stream().anyMatch(column -> column.is(ColumnRole.TRAIN)) ? masks : List.of();
    }

    /** From the result of {@link #find}, with a row for each node. */
    public static List<RawSplit> read(List<Column> columns) {
        if (columns.isEmpty() || columns.get(0).kind() == Column.Kind.TEXT) {
            return columns.stream().map(SplitColumns::inWords).toList();
        }
        return List.of(new RawSplit(RawSplit.PARTS.stream()
                .map(role -> columns.stream()
                        .filter(column -> column.is(role))
                        .flatMapToInt(mask -> IntStream.range(0, mask.size()).filter(node -> mask.number(node) == 1))
                        .toArray())
                .toList()));
    }

    private static RawSplit inWords(Column column) {
        List<IntArrayList> parts =
                Stream.generate(IntArrayList::new).limit(RawSplit.PARTS.size()).toList();
        Map<String, Optional<ColumnRole>> roles = new HashMap<>();
        for (int node = 0; node < column.size(); node++) {
            String word = column.get(node);
            Optional<ColumnRole> role = roles.computeIfAbsent(
                    word,
                    key -> RawSplit.PARTS.stream()
                            .filter(part -> part.names(key))
                            .findFirst());
            if (role.isPresent()) {
                parts.get(RawSplit.PARTS.indexOf(role.get())).add(node);
            } else if (!Column.isMissing(word) && !word.matches("(?i)none|unused|unlabell?ed|-")) {
                throw column.fault(
                        node, "is not train, val or test; leave the cell empty for a node outside the split");
            }
        }
        return new RawSplit(parts.stream().map(IntArrayList::toIntArray).toList());
    }
}

package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawSplit;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Ids;
import dev.gnaw.io.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads splits that list the nodes of each part: as NumPy arrays, as JSON, or as a file for each. */
public final class SplitLists {
    private SplitLists() {}

    /** Masks of two dimensions hold several splits, and a part with only one serves them all. */
    public static List<RawSplit> inArrays(Npz npz, int nodes) {
        List<List<int[]>> parts = RawSplit.PARTS.stream()
                .map(role -> npz.names().stream()
                        .filter(role::names)
                        .findFirst()
                        .map(name -> sets(npz.get(name), nodes))
                        .orElse(List.of(new int[0])))
                .toList();
        int count = parts.stream().mapToInt(List::size).max().orElseThrow();
        InputException.require(
                parts.stream().allMatch(sets -> sets.size() == 1 || sets.size() == count),
                "the masks hold different numbers of splits");
        return npz.names().stream()
                .filter(ColumnRole.TRAIN::names)
                .limit(1)
                .map(train -> isMask(npz.get(train), nodes))
                .flatMap(masked -> IntStream.range(0, count)
                        .mapToObj(at -> new RawSplit(
                                parts.stream()
                                        .map(sets -> sets.get(at % sets.size()))
                                        .toList(),
                                masked)))
                .toList();
    }

    private static List<int[]> sets(NpyArray array, int nodes) {
        int[] values = array.ints();
        int[] shape = array.shape();
        if (!isMask(array, nodes)) {
            Arrays.stream(values)
                    .filter(node -> node < 0 || node >= nodes)
                    .findFirst()
                    .ifPresent(node -> {
                        throw new FileException(
                                array.name(),
                                node + " is not the position of one of the " + nodes + " nodes, counted from 0");
                    });
            int count = shape.length == 2 && shape[1] > 1 && values.length > 0 ? shape[0] : 1;
            int length = values.length / count;
            return IntStream.range(0, count)
                    .mapToObj(at -> Arrays.copyOfRange(values, at * length, (at + 1) * length))
                    .toList();
        }
        if (shape.length == 0
                || shape.length > 2
                || values.length == 0
                || Arrays.stream(shape).noneMatch(length -> length == nodes)) {
            throw new FileException(
                    array.name(), "a mask of shape " + array.describeShape() + " does not fit " + nodes + " nodes");
        }
        int count = values.length / nodes;
        return IntStream.range(0, count)
                .mapToObj(at -> IntStream.range(0, nodes)
                        .filter(node -> values[shape[0] == nodes ? node * count + at : at * nodes + node] != 0)
                        .toArray())
                .toList();
    }

    private static boolean isMask(NpyArray array, int nodes) {
        return array.isBoolean()
                || (array.size() >= Math.max(3, nodes)
                        && Arrays.stream(array.ints()).allMatch(value -> value >> 1 == 0));
    }

    /** Reads the files called train, valid and test, each a list of nodes. The function opens those that are tables. */
    public static RawSplit inFiles(List<Input> files, Function<Input, Table> open, Ids ids, Notes notes) {
        InputException.require(
                files.stream()
                                .filter(file -> ColumnRole.TRAIN.names(file.stem()))
                                .count()
                        == 1,
                "a split's folder needs one file called train");
        return new RawSplit(RawSplit.PARTS.stream()
                .map(part -> files.stream()
                        .filter(file -> part.names(file.stem()))
                        .findFirst()
                        .map(file -> FileException.naming(
                                file.name(),
                                () -> FileFormat.of(file) == FileFormat.NPY
                                        ? sets(NpyArray.read(file), ids.size()).get(0)
                                        : listed(file.stem(), idsIn(open.apply(file), notes), ids)))
                        .orElse(new int[0]))
                .toList());
    }

    /** The column that is called the ids, or else the first after any row numbers. */
    private static List<String> idsIn(Table table, Notes notes) {
        List<Column> columns = table.columns(notes, row -> true);
        return columns.stream()
                .filter(column -> column.is(ColumnRole.ID))
                .findFirst()
                .orElse(columns.get(columns.size() > 1 && columns.get(0).is(ColumnRole.ROW_NUMBER) ? 1 : 0))
                .values()
                .toList();
    }

    /** Returns the split in a JSON object whose keys are the parts, if this is one. */
    public static Optional<RawSplit> inJson(NodeTable json, Ids ids) {
        Column keys = json.ids();
        Column lists = json.columns().get(0);
        if (keys == null || keys.values().noneMatch(ColumnRole.TRAIN::names)) {
            return Optional.empty();
        }
        return Optional.of(new RawSplit(RawSplit.PARTS.stream()
                .map(part -> IntStream.range(0, json.rows())
                        .filter(row ->
                                part.names(keys.get(row)) && lists.get(row).matches("(?s)\\[.*]"))
                        .mapToObj(row -> listed(keys.get(row), JsonTable.items(lists.get(row)), ids))
                        .findFirst()
                        .orElse(new int[0]))
                .toList()));
    }

    /** A mask, or the user's ids, or positions if the list's name says so. */
    private static int[] listed(String name, List<String> items, Ids ids) {
        if (items.size() == ids.size()
                && items.size() > 2
                && items.stream().allMatch(item -> item.matches("(?i)true|false|0|1"))) {
            return IntStream.range(0, items.size())
                    .filter(node -> items.get(node).matches("(?i)true|1"))
                    .toArray();
        }
        Ids positions = new Ids(0, ids.size());
        boolean byPosition = name.matches("(?i).*(idx|index|indices).*")
                && items.stream().allMatch(item -> positions.position(item) >= 0);
        return items.stream()
                .mapToInt(item -> {
                    int node = (byPosition ? positions : ids).position(item);
                    if (node < 0) {
                        throw new InputException(Notes.quote(item) + " in " + Notes.quote(name) + " is not one of the "
                                + ids.size() + " nodes");
                    }
                    return node;
                })
                .toArray();
    }
}

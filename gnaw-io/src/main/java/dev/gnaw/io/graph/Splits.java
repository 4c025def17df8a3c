package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Notes;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Ids;
import dev.gnaw.io.table.Role;
import dev.gnaw.io.table.Table;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads splits: masks or index arrays, JSON, columns of a table, or a folder with a file for each part. */
final class Splits {
    private static final List<Role> ROLES = List.of(Role.TRAIN, Role.VALIDATION, Role.TEST);

    /** The positions of the training, validation and test nodes, as a file has them. */
    record Parts(List<int[]> nodes) {
        IntStream all() {
            return nodes.stream().flatMapToInt(Arrays::stream);
        }

        /** Moves each node to its new position, or drops it where that is -1. */
        Parts renumbered(IntUnaryOperator position) {
            return new Parts(nodes.stream()
                    .map(part -> Arrays.stream(part)
                            .map(position)
                            .filter(node -> node >= 0)
                            .toArray())
                    .toList());
        }

        /** Unlabelled nodes are left out. If no test nodes are given, all the other labelled nodes are. */
        Split toSplit(Graph graph, List<String> ids, Notes notes) {
            BitSet used = new BitSet();
            nodes.forEach(part -> Arrays.stream(part).distinct().forEach(node -> {
                if (used.get(node)) {
                    throw new InputException("node " + Notes.quote(ids.get(node)) + " is in two parts of the split");
                }
                used.set(node);
            }));
            IntPredicate labelled = node -> graph.label(node) != Graph.UNLABELLED;
            long unlabelled = used.stream().filter(labelled.negate()).count();
            if (unlabelled > 0) {
                notes.add("Left %s with no class out of the split.", Notes.count(unlabelled, "node"));
            }
            List<int[]> parts = nodes.stream()
                    .map(part -> Arrays.stream(part).distinct().filter(labelled).toArray())
                    .toList();
            int[] test = parts.get(2);
            if (nodes.get(2).length == 0) {
                test = IntStream.range(0, graph.nodeCount())
                        .filter(labelled)
                        .filter(node -> !used.get(node))
                        .toArray();
                notes.add("The split names no test nodes, so all other labelled nodes are.");
            }
            InputException.require(
                    parts.get(0).length > 0 && test.length > 0, "the split needs labelled training and test nodes");
            return new Split(parts.get(0), parts.get(1), test);
        }
    }

    private Splits() {}

    /** A named data set with the splits of this file, whose numbers count the nodes of the largest component. */
    static Dataset replace(Dataset named, Path file) {
        Notes notes = new Notes();
        named.notes().forEach(note -> notes.add("%s", note));
        List<Split> splits = FileException.naming(
                file.toString(),
                () -> read(file, new Ids(0, named.graph().nodeCount()), notes).stream()
                        .map(parts -> parts.toSplit(named.graph(), named.nodeIds(), notes))
                        .toList());
        return new Dataset(named.name(), named.graph(), named.nodeIds(), named.classNames(), splits, notes.toList());
    }

    static List<Parts> read(Path path, Ids ids, Notes notes) {
        return Files.isDirectory(path)
                ? FileException.naming(
                        path.toString(),
                        () -> inFiles(List.copyOf(Bundle.list(path).values()), ids, notes))
                : read(Input.of(path), ids, notes);
    }

    static List<Parts> read(Input file, Ids ids, Notes notes) {
        return FileException.naming(file.name(), () -> {
            List<Parts> splits = switch (Bundle.checkedExtension(file)) {
                case "npz" -> inArrays(Npz.read(file), ids.size());
                case "npy" -> List.of();
                default -> inSheet(file, ids, notes);
            };
            InputException.require(
                    !splits.isEmpty(),
                    "there is no split in here; it needs lists or masks called train, val and test, or a column with those words");
            return splits;
        });
    }

    /** Masks of two dimensions hold several splits, and a part with only one serves them all. */
    static List<Parts> inArrays(Npz npz, int nodes) {
        List<List<int[]>> parts = ROLES.stream()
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
        return npz.names().stream().noneMatch(Role.TRAIN::names)
                ? List.of()
                : IntStream.range(0, count)
                        .mapToObj(at -> new Parts(parts.stream()
                                .map(sets -> sets.get(at % sets.size()))
                                .toList()))
                        .toList();
    }

    private static List<int[]> sets(NpyArray array, int nodes) {
        int[] values = array.ints();
        int[] shape = array.shape();
        boolean mask = array.isBoolean()
                || (values.length >= Math.max(3, nodes) && Arrays.stream(values).allMatch(value -> value >> 1 == 0));
        if (!mask) {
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

    /** Files called train, valid and test, each a list of nodes. */
    static List<Parts> inFiles(List<Input> files, Ids ids, Notes notes) {
        InputException.require(
                files.stream().filter(file -> Role.TRAIN.names(file.stem())).count() == 1,
                "a split's folder needs one file called train");
        return List.of(new Parts(ROLES.stream()
                .map(role -> files.stream()
                        .filter(file -> role.names(file.stem()))
                        .findFirst()
                        .map(file -> FileException.naming(
                                file.name(),
                                () -> file.extension().equals("npy")
                                        ? sets(NpyArray.read(file), ids.size()).get(0)
                                        : listed(
                                                file.stem(),
                                                Table.of(file, ids::includeMost)
                                                        .columns(notes, row -> true)
                                                        .get(0)
                                                        .values()
                                                        .toList(),
                                                ids)))
                        .orElse(new int[0]))
                .toList()));
    }

    private static List<Parts> inSheet(Input file, Ids ids, Notes notes) {
        if (file.extension().equals("json")) {
            Sheet json = JsonSheet.read(file);
            Column keys = json.ids();
            Column lists = json.columns().get(0);
            if (keys != null && keys.values().anyMatch(Role.TRAIN::names)) {
                return List.of(new Parts(ROLES.stream()
                        .map(role -> IntStream.range(0, json.rows())
                                .filter(row -> role.names(keys.get(row))
                                        && lists.get(row).matches("(?s)\\[.*]"))
                                .mapToObj(row -> listed(keys.get(row), JsonSheet.items(lists.get(row)), ids))
                                .findFirst()
                                .orElse(new int[0]))
                        .toList()));
            }
        }
        Draft known = new Draft(notes);
        known.ids = ids;
        Sheet sheet = NodeOrder.align(new Companions(known, null).read(file, Bundle.Part.SPLIT), ids, notes);
        return inColumns(columns(sheet));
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

    /** The columns that hold a split: words such as train and test, or a mask for each part. */
    static List<Column> columns(Sheet sheet) {
        List<Column> words = sheet.attributes().stream()
                .filter(column -> column.kind() == Column.Kind.TEXT
                        && column.values().distinct().limit(10).anyMatch(Role.TRAIN::names))
                .filter(column -> column.is(Role.SPLIT)
                        || sheet.attributes().size() == 1
                        || column.values()
                                .distinct()
                                .allMatch(value -> ROLES.stream().anyMatch(role -> role.names(value))))
                .toList();
        List<Column> masks = sheet.attributes().stream()
                .filter(column -> ROLES.stream().anyMatch(column::is))
                .filter(column -> column.values().allMatch(value -> value.matches("(?i)true|false|[01](\\.0)?")))
                .toList();
        return !words.isEmpty() ? words : masks.stream().anyMatch(column -> column.is(Role.TRAIN)) ? masks : List.of();
    }

    /** From the result of {@link #columns}, with a row for each node. */
    static List<Parts> inColumns(List<Column> columns) {
        if (columns.isEmpty() || columns.get(0).kind() == Column.Kind.TEXT) {
            return columns.stream().map(Splits::inWords).toList();
        }
        return List.of(new Parts(ROLES.stream()
                .map(role -> columns.stream()
                        .filter(column -> column.is(role))
                        .flatMapToInt(mask -> IntStream.range(0, mask.size()).filter(node -> mask.number(node) == 1))
                        .toArray())
                .toList()));
    }

    private static Parts inWords(Column column) {
        List<IntArrayList> parts =
                Stream.generate(IntArrayList::new).limit(ROLES.size()).toList();
        Map<String, Optional<Role>> roles = new HashMap<>();
        for (int node = 0; node < column.size(); node++) {
            String word = column.get(node);
            Optional<Role> role = roles.computeIfAbsent(
                    word, key -> ROLES.stream().filter(part -> part.names(key)).findFirst());
            if (role.isPresent()) {
                parts.get(ROLES.indexOf(role.get())).add(node);
            } else if (!Column.isMissing(word) && !word.matches("(?i)none|unused|unlabell?ed|-")) {
                throw column.fault(
                        node, "is not train, val or test; leave the cell empty for a node outside the split");
            }
        }
        return new Parts(parts.stream().map(IntArrayList::toIntArray).toList());
    }
}

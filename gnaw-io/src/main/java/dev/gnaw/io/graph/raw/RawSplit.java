package dev.gnaw.io.graph.raw;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.ColumnRole;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A split as a file has it.
 *
 * @param nodes the positions of the training, validation and test nodes
 * @param masked whether the file has a row for each node and no ids, so that it depends on their order
 */
public record RawSplit(List<int[]> nodes, boolean masked) {
    public static final List<ColumnRole> PARTS = List.of(ColumnRole.TRAIN, ColumnRole.VALIDATION, ColumnRole.TEST);

    public RawSplit(List<int[]> nodes) {
        this(nodes, false);
    }

    public IntStream all() {
        return nodes.stream().flatMapToInt(Arrays::stream);
    }

    /** Moves each node to its new position, or drops it where that is -1. */
    public RawSplit renumbered(IntUnaryOperator position) {
        return new RawSplit(nodes.stream()
                .map(part -> Arrays.stream(part)
                        .map(position)
                        .filter(node -> node >= 0)
                        .toArray())
                .toList());
    }

    /** Unlabelled nodes are left out. If no test nodes are given, all the other labelled nodes are. */
    public Split toSplit(Graph graph, List<String> ids, Notes notes) {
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

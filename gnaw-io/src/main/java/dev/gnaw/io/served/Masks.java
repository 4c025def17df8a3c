package dev.gnaw.io.served;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.RawSplit;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a split of the host's three masks, which may overlap or be missing. */
final class Masks {
    private Masks() {}

    /** The test nodes are never thinned, so that the figures are those that the user would compute. */
    static Optional<Split> split(Message start, Graph graph, Notes notes) {
        BitSet train = mask(start, "train_mask", graph);
        BitSet validation = mask(start, "val_mask", graph);
        BitSet test = mask(start, "test_mask", graph);
        if (Stream.of(train, validation, test).allMatch(BitSet::isEmpty)) {
            return Optional.empty();
        }
        InputException.require(
                !train.intersects(test),
                "train_mask and test_mask overlap, so the model would be tested on its own training nodes");
        int listed = validation.cardinality();
        validation.andNot(train);
        validation.andNot(test);
        if (validation.cardinality() < listed) {
            notes.add(
                    "Left %s out of val_mask, which overlaps another mask.",
                    Notes.count(listed - validation.cardinality(), "node"));
        }
        if (train.isEmpty()) {
            InputException.require(!test.isEmpty(), "val_mask is the only mask; give train_mask or test_mask too");
            train.set(0, graph.nodeCount());
            train.andNot(validation);
            train.andNot(test);
            notes.add("There is no train_mask, so all labelled nodes outside the other masks are training nodes.");
        }
        List<int[]> parts = Stream.of(train, validation, test)
                .map(part -> part.stream().toArray())
                .toList();
        return Optional.of(new RawSplit(parts).toSplit(graph, Dataset.numbers(graph.nodeCount()), notes));
    }

    private static BitSet mask(Message start, String name, Graph graph) {
        BitSet nodes = new BitSet();
        start.find(name).ifPresent(mask -> {
            InputException.require(
                    mask.is(graph.nodeCount(), 1)
                            && IntStream.range(0, mask.rows())
                                    .allMatch(node -> mask.get(node, 0) == 0 || mask.get(node, 0) == 1),
                    "%s must be true or false for each of the %d nodes, and its shape is %s%s",
                    name,
                    graph.nodeCount(),
                    mask.describeShape(),
                    mask.columns() > 1 ? "; keep the column of the split that the model was trained on" : "");
            IntStream.range(0, mask.rows())
                    .filter(node -> mask.get(node, 0) == 1)
                    .forEach(nodes::set);
            InputException.require(!nodes.isEmpty() || !name.equals("test_mask"), "test_mask holds no node");
        });
        return nodes;
    }
}

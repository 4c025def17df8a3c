package dev.gnaw.audit.trial;

import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What a training may see, with the split in that graph's own numbering. */
public record TrainingGraph(Graph graph, Split split) {
    /**
     * Returns the graph of an inductive training. Where nodes have no features, their numbers are all that a model
     * knows them by, so the test nodes stay and lose only their edges.
     */
    public static TrainingGraph withoutTestNodes(Graph graph, Split split) {
        BitSet hidden = Arrays.stream(split.test()).collect(BitSet::new, BitSet::set, BitSet::or);
        if (!graph.hasFeatures()) {
            return new TrainingGraph(
                    graph.withAdjacency(graph.adjacency().filter((u, v) -> !hidden.get(u) && !hidden.get(v))), split);
        }
        int[] kept = IntStream.range(0, graph.nodeCount())
                .filter(node -> !hidden.get(node))
                .toArray();
        UnaryOperator<int[]> renumbered = nodes -> Arrays.stream(nodes)
                .map(node -> Arrays.binarySearch(kept, node))
                .toArray();
        return new TrainingGraph(
                graph.induced(kept),
                new Split(renumbered.apply(split.train()), renumbered.apply(split.validation()), new int[0]));
    }
}

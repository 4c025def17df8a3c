package dev.gnaw.graph;

import dev.gnaw.InputException;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Disjoint sets of training, validation and test nodes, each in ascending order. */
public record Split(int[] train, int[] validation, int[] test) {
    public Split {
        train = Arrays.stream(train).sorted().toArray();
        validation = Arrays.stream(validation).sorted().toArray();
        test = Arrays.stream(test).sorted().toArray();
        IntOpenHashSet seen = new IntOpenHashSet();
        for (int[] part : List.of(train, validation, test)) {
            for (int node : part) {
                if (node < 0 || !seen.add(node)) {
                    throw new InputException(
                            "node " + node + (node < 0 ? " is not a node" : " appears twice in the split"));
                }
            }
        }
    }

    /** The nodes whose labels an attacker knows: the training nodes, then the validation nodes. */
    public int[] known() {
        return IntStream.concat(Arrays.stream(train), Arrays.stream(validation)).toArray();
    }

    /** As {@link #stratified(Graph, double, double, double, long)}, with all remaining labelled nodes as test nodes. */
    public static Split stratified(Graph graph, double train, double validation, long seed) {
        return stratified(graph, train, validation, 1 - train - validation, seed);
    }

    /**
     * Draws the given shares of the labelled nodes from each class. Every class gets a training node, however small
     * it is, since a model cannot name a class that it never saw.
     */
    public static Split stratified(Graph graph, double train, double validation, double test, long seed) {
        InputException.require(
                train > 0 && validation >= 0 && test > 0 && train + validation + test < 1 + 1e-9,
                "a split needs training and test shares above 0, and at most 100%% in all");
        List<IntArrayList> members =
                Stream.generate(IntArrayList::new).limit(graph.classCount()).toList();
        for (int node : Selection.shuffled(Selection.range(graph.nodeCount()), Seeds.random(seed, "split"))) {
            if (graph.label(node) != Graph.UNLABELLED) {
                members.get(graph.label(node)).add(node);
            }
        }
        double[] shares = {train, train + validation, train + validation + test};
        List<IntArrayList> parts = Stream.generate(IntArrayList::new).limit(3).toList();
        int before = 0;
        for (IntArrayList nodes : members) {
            int from = 0;
            for (int part = 0; part < shares.length && !nodes.isEmpty(); part++) {
                // Rounding the running total keeps the overall shares exact.
                long due = Math.round(shares[part] * (before + nodes.size())) - Math.round(shares[part] * before);
                int to = (int) Math.min(nodes.size(), Math.max(Math.max(1, from), due));
                parts.get(part).addAll(nodes.subList(from, to));
                from = to;
            }
            before += nodes.size();
        }
        return new Split(
                parts.get(0).toIntArray(),
                parts.get(1).toIntArray(),
                parts.get(2).toIntArray());
    }

    @Override
    public int[] train() {
        return train.clone();
    }

    @Override
    public int[] validation() {
        return validation.clone();
    }

    @Override
    public int[] test() {
        return test.clone();
    }

    /** Refuses a split that names a node which the graph lacks or has no label for. */
    public void checkAgainst(Graph graph) {
        for (int[] part : List.of(train, validation, test)) {
            for (int node : part) {
                if (node >= graph.nodeCount() || graph.label(node) == Graph.UNLABELLED) {
                    throw new InputException("the split names node " + node + ", which "
                            + (node >= graph.nodeCount() ? "is not in the graph" : "has no label"));
                }
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Split that
                && Arrays.equals(train, that.train)
                && Arrays.equals(validation, that.validation)
                && Arrays.equals(test, that.test);
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(train), Arrays.hashCode(validation), Arrays.hashCode(test));
    }

    @Override
    public String toString() {
        return train.length + " training, " + validation.length + " validation and " + test.length + " test nodes";
    }
}

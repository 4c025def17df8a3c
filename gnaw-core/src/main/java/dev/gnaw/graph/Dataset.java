package dev.gnaw.graph;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A graph as the user knows it.
 *
 * @param name what results call it
 * @param nodeIds the user's id for each node
 * @param classNames the user's name for each class
 * @param splits the splits that were stored with it, which trials take in turn
 * @param notes what was symmetrised, merged, dropped, encoded or guessed on the way in, a sentence each
 * @param encoding how the reader made the features from the user's columns, in a form that it can apply again; empty if
 *     they are as the input had them
 * @param kinds what sort of thing each node is
 * @param features the name and the units of each feature; none where the graph has no features
 * @param edgeCleanup how the edges of the whole file differ from the graph's
 */
public record Dataset(
        String name,
        Graph graph,
        List<String> nodeIds,
        List<String> classNames,
        List<Split> splits,
        List<String> notes,
        String encoding,
        NodeKinds kinds,
        List<Feature> features,
        EdgeCleanup edgeCleanup) {
    public Dataset {
        if (nodeIds.size() != graph.nodeCount() || classNames.size() != graph.classCount()) {
            throw new IllegalArgumentException("every node needs an id, and every class a name");
        }
        if (kinds.nodeCount() != graph.nodeCount() || features.size() != graph.featureCount()) {
            throw new IllegalArgumentException("every node needs a kind, and every feature a name");
        }
        // There can be millions of these two, so they are not copied.
        nodeIds = Collections.unmodifiableList(nodeIds);
        features = Collections.unmodifiableList(features);
        classNames = List.copyOf(classNames);
        splits = List.copyOf(splits);
        notes = List.copyOf(notes);
        splits.forEach(split -> split.checkAgainst(graph));
    }

    /** For a graph that was made in memory, with one kind of node and unnamed features. */
    public Dataset(
            String name,
            Graph graph,
            List<String> nodeIds,
            List<String> classNames,
            List<Split> splits,
            List<String> notes) {
        this(name, graph, nodeIds, classNames, splits, notes, "");
    }

    /** The same, with a record of how the features were encoded. */
    public Dataset(
            String name,
            Graph graph,
            List<String> nodeIds,
            List<String> classNames,
            List<Split> splits,
            List<String> notes,
            String encoding) {
        this(
                name,
                graph,
                nodeIds,
                classNames,
                splits,
                notes,
                encoding,
                NodeKinds.single(graph.nodeCount()),
                computed(graph.featureCount(), Feature::unnamed),
                EdgeCleanup.NONE);
    }

    /** Returns a data set whose nodes and classes are named by their numbers. */
    public static Dataset of(String name, Graph graph) {
        return new Dataset(name, graph, numbers(graph.nodeCount()), numbers(graph.classCount()), List.of(), List.of());
    }

    /** Returns the names "0", "1" and so on, which take no memory. */
    public static List<String> numbers(int count) {
        return computed(count, Integer::toString);
    }

    /** Returns a list that makes each element when it is asked for, and so takes no memory. */
    public static <T> List<T> computed(int size, IntFunction<T> element) {
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                return element.apply(Objects.checkIndex(index, size));
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    /**
     * Finds the features that were made from one of the user's columns.
     *
     * @param column its name in any letter case, its position counted from 1, {@code last}, or one {@link Feature#name}
     * @return their indices, in order
     * @throws InputException if no feature comes from that column
     */
    public int[] featuresOf(String column) {
        int last = features.stream().mapToInt(Feature::position).max().orElse(0);
        String position = column.equalsIgnoreCase("last") ? Integer.toString(last) : column;
        return Stream.<Predicate<Feature>>of(
                        feature -> feature.column().equals(column),
                        feature -> feature.column().equalsIgnoreCase(column),
                        feature -> feature.name().equalsIgnoreCase(column),
                        feature -> Integer.toString(feature.position()).equals(position))
                .map(test -> IntStream.range(0, features.size())
                        .filter(index -> test.test(features.get(index)))
                        .toArray())
                .filter(found -> found.length > 0)
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "feature column",
                        column,
                        features.stream()
                                .map(Feature::column)
                                .distinct()
                                .limit(1000)
                                .toList()));
    }

    public Dataset withName(String other) {
        return new Dataset(other, graph, nodeIds, classNames, splits, notes, encoding, kinds, features, edgeCleanup);
    }

    public Dataset withNodeIds(List<String> others) {
        return new Dataset(name, graph, others, classNames, splits, notes, encoding, kinds, features, edgeCleanup);
    }

    public Dataset withSplits(List<Split> others) {
        return new Dataset(name, graph, nodeIds, classNames, others, notes, encoding, kinds, features, edgeCleanup);
    }

    public Dataset withNote(String note) {
        return withNotes(List.of(note));
    }

    /** Returns a copy with these notes after the present ones. */
    public Dataset withNotes(List<String> more) {
        List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new Dataset(name, graph, nodeIds, classNames, splits, all, encoding, kinds, features, edgeCleanup);
    }
}

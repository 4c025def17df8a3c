package dev.gnaw.graph;

import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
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
 */
public record Dataset(
        String name,
        Graph graph,
        List<String> nodeIds,
        List<String> classNames,
        List<Split> splits,
        List<String> notes,
        String encoding) {
    public Dataset {
        if (nodeIds.size() != graph.nodeCount() || classNames.size() != graph.classCount()) {
            throw new IllegalArgumentException("every node needs an id, and every class a name");
        }
        nodeIds = Collections.unmodifiableList(nodeIds);
        classNames = List.copyOf(classNames);
        splits = List.copyOf(splits);
        notes = List.copyOf(notes);
        splits.forEach(split -> split.checkAgainst(graph));
    }

    /** With features that are as the input had them. */
    public Dataset(
            String name,
            Graph graph,
            List<String> nodeIds,
            List<String> classNames,
            List<Split> splits,
            List<String> notes) {
        this(name, graph, nodeIds, classNames, splits, notes, "");
    }

    /** With nodes and classes named by their numbers. */
    public static Dataset of(String name, Graph graph) {
        return new Dataset(name, graph, numbers(graph.nodeCount()), numbers(graph.classCount()), List.of(), List.of());
    }

    /** The names "0", "1" and so on, which take no memory. */
    public static List<String> numbers(int count) {
        return new AbstractList<>() {
            @Override
            public String get(int index) {
                return Integer.toString(Objects.checkIndex(index, count));
            }

            @Override
            public int size() {
                return count;
            }
        };
    }

    public Dataset withNote(String note) {
        return new Dataset(
                name,
                graph,
                nodeIds,
                classNames,
                splits,
                Stream.concat(notes.stream(), Stream.of(note)).toList(),
                encoding);
    }
}

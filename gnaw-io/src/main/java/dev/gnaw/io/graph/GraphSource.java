package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a user can say about a graph. A column is given by its name, its position counted from 1, or
 * {@code last}.
 *
 * @param graph {@code demo}, a data set's name, or the path of a file or a folder
 * @param nodes a table with a row for each node
 * @param featureColumns the columns that are features; if empty, all that can be
 * @param largestComponent whether to keep only that; named data sets always do
 * @param split a file of training, validation and test nodes, which replaces any stored with the graph
 * @param rawFeatures whether numbers must stay as they are, because the user's own model will read them
 */
public record GraphSource(
        String graph,
        @Nullable Path nodes,
        @Nullable Path features,
        @Nullable Path labels,
        @Nullable String idColumn,
        @Nullable String labelColumn,
        List<String> featureColumns,
        boolean largestComponent,
        @Nullable Path split,
        boolean rawFeatures) {
    public GraphSource {
        featureColumns = List.copyOf(featureColumns);
    }

    /** With no options. */
    public static GraphSource of(String graph) {
        return new GraphSource(graph, null, null, null, null, null, List.of(), false, null, false);
    }

    public GraphSource withNodes(Path file) {
        return new GraphSource(
                graph,
                file,
                features,
                labels,
                idColumn,
                labelColumn,
                featureColumns,
                largestComponent,
                split,
                rawFeatures);
    }

    public GraphSource withFeatures(Path file) {
        return new GraphSource(
                graph,
                nodes,
                file,
                labels,
                idColumn,
                labelColumn,
                featureColumns,
                largestComponent,
                split,
                rawFeatures);
    }

    public GraphSource withLabels(Path file) {
        return new GraphSource(
                graph,
                nodes,
                features,
                file,
                idColumn,
                labelColumn,
                featureColumns,
                largestComponent,
                split,
                rawFeatures);
    }

    public GraphSource withIdColumn(String column) {
        return new GraphSource(
                graph,
                nodes,
                features,
                labels,
                column,
                labelColumn,
                featureColumns,
                largestComponent,
                split,
                rawFeatures);
    }

    public GraphSource withLabelColumn(String column) {
        return new GraphSource(
                graph, nodes, features, labels, idColumn, column, featureColumns, largestComponent, split, rawFeatures);
    }

    public GraphSource withFeatureColumns(String... columns) {
        return new GraphSource(
                graph,
                nodes,
                features,
                labels,
                idColumn,
                labelColumn,
                List.of(columns),
                largestComponent,
                split,
                rawFeatures);
    }

    public GraphSource withLargestComponent() {
        return new GraphSource(
                graph, nodes, features, labels, idColumn, labelColumn, featureColumns, true, split, rawFeatures);
    }

    public GraphSource withSplit(Path file) {
        return new GraphSource(
                graph,
                nodes,
                features,
                labels,
                idColumn,
                labelColumn,
                featureColumns,
                largestComponent,
                file,
                rawFeatures);
    }

    public GraphSource withRawFeatures() {
        return new GraphSource(
                graph, nodes, features, labels, idColumn, labelColumn, featureColumns, largestComponent, split, true);
    }

    /** Whether {@link #graph} is {@code demo} or a data set's name, and so no path. */
    public boolean isNamed() {
        return Datasets.isName(graph);
    }

    /** Reads the graph. Bad input throws {@link InputException}, and a failed download {@link UnavailableException}. */
    public Dataset load() {
        boolean bareWord = graph.matches("[\\w-]*") && (graph.isEmpty() || !Files.exists(Path.of(graph)));
        if (!isNamed() && !bareWord) {
            return DatasetBuilder.build(this);
        }
        InputException.require(
                !isNamed()
                        || (Stream.of(nodes, features, labels, idColumn, labelColumn)
                                        .allMatch(Objects::isNull)
                                && featureColumns.isEmpty()),
                "%s is a named data set, which brings its own features and labels; for a file of that name, write ./%s",
                graph,
                graph);
        Dataset named = Datasets.dataset(graph);
        return split == null ? named : Splits.replace(named, split);
    }
}

package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a user can say about a graph. Each {@code with} method returns a changed copy, and null leaves the
 * choice to Gnaw. A column is given by its name, its position counted from 1, or {@code last}.
 */
public final class GraphSource {
    final String graph;

    @Nullable
    Path nodes;

    @Nullable
    Path features;

    @Nullable
    Path labels;

    @Nullable
    Path split;

    @Nullable
    String idColumn;

    @Nullable
    String labelColumn;

    List<String> featureColumns = List.of();
    boolean largestComponent;
    boolean rawFeatures;

    @Nullable
    Encoding encoding;

    private GraphSource(String graph) {
        this.graph = graph;
    }

    /** Takes {@code demo}, a data set's name, or the path of a file or a folder. */
    public static GraphSource of(String graph) {
        return new GraphSource(graph);
    }

    /** A table with a row for each node. */
    public GraphSource withNodes(@Nullable Path file) {
        return with(copy -> copy.nodes = file);
    }

    public GraphSource withFeatures(@Nullable Path file) {
        return with(copy -> copy.features = file);
    }

    public GraphSource withLabels(@Nullable Path file) {
        return with(copy -> copy.labels = file);
    }

    /** A file of training, validation and test nodes, which replaces any stored with the graph. */
    public GraphSource withSplit(@Nullable Path file) {
        return with(copy -> copy.split = file);
    }

    public GraphSource withIdColumn(@Nullable String column) {
        return with(copy -> copy.idColumn = column);
    }

    public GraphSource withLabelColumn(@Nullable String column) {
        return with(copy -> copy.labelColumn = column);
    }

    /** With none, all that can be features are. */
    public GraphSource withFeatureColumns(String... columns) {
        return with(copy -> copy.featureColumns = List.of(columns));
    }

    /** Named data sets are always cut to it. */
    public GraphSource withLargestComponent() {
        return with(copy -> copy.largestComponent = true);
    }

    /** Numbers stay as they are, because a model that was trained elsewhere will read them. */
    public GraphSource withRawFeatures() {
        return with(copy -> copy.rawFeatures = true);
    }

    /** Makes the features exactly as for the data set that has this {@link Dataset#encoding}. */
    public GraphSource withEncoding(String recorded) {
        return with(copy -> copy.encoding = Encoding.parse(recorded));
    }

    private GraphSource with(Consumer<GraphSource> change) {
        GraphSource copy = new GraphSource(graph);
        copy.nodes = nodes;
        copy.features = features;
        copy.labels = labels;
        copy.split = split;
        copy.idColumn = idColumn;
        copy.labelColumn = labelColumn;
        copy.featureColumns = featureColumns;
        copy.largestComponent = largestComponent;
        copy.rawFeatures = rawFeatures;
        copy.encoding = encoding;
        change.accept(copy);
        return copy;
    }

    /** Whether the graph is {@code demo} or a data set's name, and so no path. */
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

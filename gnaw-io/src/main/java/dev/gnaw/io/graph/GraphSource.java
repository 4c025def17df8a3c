package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Split;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.feature.FeatureEncoding;
import dev.gnaw.io.graph.feature.ListMeaning;
import dev.gnaw.io.graph.format.GraphFolder;
import dev.gnaw.io.graph.format.ReadOptions;
import dev.gnaw.io.graph.join.RowOrder;
import dev.gnaw.io.graph.join.SplitFile;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.table.Ids;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
    List<String> edgeColumns = List.of();

    @Nullable
    String kindColumn;

    @Nullable
    List<String> unlabelled;

    @Nullable
    RowOrder rowOrder;

    @Nullable
    ListMeaning lists;

    Charset charset = StandardCharsets.UTF_8;
    boolean bipartite;
    boolean largestComponent;
    boolean rawFeatures;

    @Nullable
    FeatureEncoding encoding;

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

    /** The two ends of an edge, in an edge table. */
    public GraphSource withEdgeColumns(String source, String target) {
        return with(copy -> copy.edgeColumns = List.of(source, target));
    }

    /** The two ends have separate ids, and are two kinds of node. A node table describes the first. */
    public GraphSource withBipartite() {
        return with(copy -> copy.bipartite = true);
    }

    /** The column of each node's kind, such as user or device. */
    public GraphSource withKindColumn(@Nullable String column) {
        return with(copy -> copy.kindColumn = column);
    }

    /** The labels that mean "not known", in place of the usual ones. An empty cell always does. */
    public GraphSource withUnlabelled(List<String> values) {
        return with(copy -> copy.unlabelled = List.copyOf(values));
    }

    /** Of the text files. The default is UTF-8. */
    public GraphSource withCharset(Charset charset) {
        return with(copy -> copy.charset = charset);
    }

    /** Of files without ids, where a table lists numbered nodes in another order than their ids'. */
    public GraphSource withRowOrder(@Nullable RowOrder order) {
        return with(copy -> copy.rowOrder = order);
    }

    /** What the lists of whole numbers among the features stand for. */
    public GraphSource withLists(@Nullable ListMeaning meaning) {
        return with(copy -> copy.lists = meaning);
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
        return with(copy -> copy.encoding = FeatureEncoding.parse(recorded));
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
        copy.edgeColumns = edgeColumns;
        copy.kindColumn = kindColumn;
        copy.unlabelled = unlabelled;
        copy.rowOrder = rowOrder;
        copy.lists = lists;
        copy.charset = charset;
        copy.bipartite = bipartite;
        copy.largestComponent = largestComponent;
        copy.rawFeatures = rawFeatures;
        copy.encoding = encoding;
        change.accept(copy);
        return copy;
    }

    /** Returns whether the graph is {@code demo} or a data set's name, and so no path. */
    public boolean isNamed() {
        return Datasets.isName(graph);
    }

    /**
     * Returns the user's files that {@link #load} may read, with those inside a folder that is given as the graph or the
     * split. Gnaw's output folders in there do not count, nor do models, notes and scripts.
     *
     * @throws InputException if such a folder cannot be listed
     */
    public List<Path> inputs() {
        return Stream.of(isNamed() ? null : Path.of(graph), nodes, features, labels, split)
                .flatMap(Stream::ofNullable)
                .flatMap(path -> Files.isDirectory(path)
                        ? GraphFolder.list(path).keySet().stream().map(path::resolve)
                        : Stream.of(path))
                .toList();
    }

    /**
     * Reads the graph.
     *
     * @return the graph with the user's ids and names, and a note for all that was dropped or guessed
     * @throws InputException if a file is missing or damaged, or can be read in two ways
     * @throws UnavailableException if a named data set cannot be downloaded
     */
    public Dataset load() {
        boolean bareWord = graph.matches("[\\w-]*") && (graph.isEmpty() || !Files.exists(Path.of(graph)));
        return isNamed() || bareWord ? loadNamed() : DatasetBuilder.build(this);
    }

    private Dataset loadNamed() {
        if (isNamed()) {
            InputException.require(
                    !Files.exists(Path.of(graph)) || GraphFolder.isOutputFolder(Path.of(graph)),
                    "%s is both a data set's name and a file or folder here; write ./%s for yours, or rename it",
                    graph,
                    graph);
            InputException.require(
                    Stream.of(nodes, features, labels, idColumn, labelColumn, kindColumn, unlabelled, rowOrder, lists)
                                    .allMatch(Objects::isNull)
                            && featureColumns.isEmpty()
                            && !readOptions().describesEnds(),
                    "%s is a named data set, which brings its own features and labels; for a file of that name, write ./%s",
                    graph,
                    graph);
        }
        Dataset named = Datasets.dataset(graph);
        return split == null ? named : replaceSplits(named, split, charset);
    }

    /** Returns the data with the splits of a file, whose numbers count the data's nodes. */
    public static Dataset replaceSplits(Dataset named, Path file, Charset charset) {
        Notes notes = new Notes();
        List<Split> splits = FileException.naming(
                file.toString(),
                () -> SplitFile.read(file, charset, new Ids(0, named.graph().nodeCount()), notes).stream()
                        .map(split -> split.toSplit(named.graph(), named.nodeIds(), notes))
                        .toList());
        return named.withSplits(splits).withNotes(notes.toList());
    }

    ReadOptions readOptions() {
        return new ReadOptions(charset, edgeColumns, bipartite);
    }

    Map<FileRole, Path> nodeFiles() {
        Map<FileRole, Path> files = new EnumMap<>(FileRole.class);
        Optional.ofNullable(nodes).ifPresent(file -> files.put(FileRole.NODES, file));
        Optional.ofNullable(features).ifPresent(file -> files.put(FileRole.FEATURES, file));
        Optional.ofNullable(labels).ifPresent(file -> files.put(FileRole.LABELS, file));
        return files;
    }
}

package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Feature;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.NodeKinds;
import dev.gnaw.graph.Split;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.feature.EncodedFeatures;
import dev.gnaw.io.graph.feature.LabelLeaks;
import dev.gnaw.io.graph.format.GraphFiles;
import dev.gnaw.io.graph.join.IdSpaces;
import dev.gnaw.io.graph.join.NodeFiles;
import dev.gnaw.io.graph.join.NodeOrder;
import dev.gnaw.io.graph.join.SplitFile;
import dev.gnaw.io.graph.raw.EdgeList;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.graph.raw.RawSplit;
import dev.gnaw.io.table.Categories;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Joins what the readers found into one data set. Every format passes through here. */
final class DatasetBuilder {
    private final GraphSource source;
    private final Notes notes = new Notes();
    private final GraphFiles files;
    private final RawGraph raw;

    private DatasetBuilder(GraphSource source) {
        this.source = source;
        this.files = GraphFiles.open(Path.of(source.graph), source.nodeFiles(), source.readOptions(), notes);
        this.raw = files.graph();
    }

    static Dataset build(GraphSource source) {
        return FileException.naming(source.graph, () -> new DatasetBuilder(source).build());
    }

    private Dataset build() {
        InputException.require(raw.edges().size() > 0 || raw.isClosed(), "there are no edges");
        InputException.require(!raw.ids().isEmpty(), "there are no nodes");
        NodeOrder order = joinNodeFiles();
        NodeKinds ends = IdSpaces.merge(raw);
        EdgeList.Simplified edges = raw.edges().simplify(raw.ids().size(), notes);

        NodeAttributes attributes = new NodeAttributes(source, raw, edges.adjacency());
        Categories classes = attributes.classes();
        Optional<EncodedFeatures> encoded = attributes.features(classes);
        Optional<EncodedFeatures> informative =
                encoded.filter(found -> !found.features().isIdentity());
        if (encoded.isPresent() && informative.isEmpty()) {
            notes.add(
                    "The features are the identity matrix, which says nothing about a node, so the graph has no features.");
        }
        Graph bare = Graph.of(edges.adjacency()).withLabels(classes.codes(), classes.count());
        Graph graph = informative
                .map(EncodedFeatures::features)
                .map(features -> bare.withFeatures(features.matrix(), features.categories()))
                .orElse(bare);
        List<Feature> features = informative.map(attributes::names).orElse(List.of());
        LabelLeaks.warn(graph, features, classes.names(), notes);

        Dataset whole = new Dataset(
                files.name(),
                graph,
                raw.ids(),
                classes.names(),
                List.of(),
                List.of(),
                encoded.map(found -> found.encoding().text()).orElse(""),
                attributes.kinds().orElse(ends),
                features,
                edges.cleanup());
        List<RawSplit> splits = splits(attributes, order);
        return source.largestComponent ? largestComponent(whole, splits) : finished(whole, splits);
    }

    private NodeOrder joinNodeFiles() {
        Map<FileRole, Input> nodeFiles = new EnumMap<>(files.others());
        nodeFiles.remove(FileRole.SPLIT);
        Map<FileRole, NodeTable> tables = NodeFiles.read(raw, nodeFiles, source.idColumn);
        if (!source.readOptions().describesEnds()) {
            IdSpaces.checkShared(raw, tables.values());
        }
        return NodeOrder.settle(raw, tables, source.rowOrder);
    }

    private List<RawSplit> splits(NodeAttributes attributes, NodeOrder order) {
        Input bundled = files.others().get(FileRole.SPLIT);
        if (source.split != null) {
            String name = source.split.toString();
            return SplitFile.read(source.split, source.charset, raw.ids(), notes).stream()
                    .map(split -> order.arrange(split, name))
                    .toList();
        } else if (bundled != null) {
            return SplitFile.read(bundled, raw.ids(), notes).stream()
                    .map(split -> order.arrange(split, bundled.name()))
                    .toList();
        }
        List<RawSplit> inColumns = attributes.splits();
        return inColumns.isEmpty() ? raw.splits() : inColumns;
    }

    private Dataset finished(Dataset dataset, List<RawSplit> splits) {
        Graph graph = dataset.graph();
        long isolated = IntStream.range(0, graph.nodeCount())
                .filter(node -> graph.degree(node) == 0)
                .count();
        if (isolated > 0) {
            notes.add("Kept %s.", Notes.count(isolated, "isolated node"));
        }
        List<Split> checked = graph.classCount() == 0
                ? List.of()
                : splits.stream()
                        .map(split -> split.toSplit(graph, dataset.nodeIds(), notes))
                        .toList();
        return dataset.withSplits(checked).withNotes(notes.toList());
    }

    private Dataset largestComponent(Dataset whole, List<RawSplit> splits) {
        int[] kept = whole.graph().adjacency().largestComponent();
        if (kept.length == whole.graph().nodeCount()) {
            return finished(whole, splits);
        }
        notes.add(
                "Kept the largest component: %d of %d nodes.",
                kept.length, whole.graph().nodeCount());
        // Published splits number the component's nodes anew. Such a split stays below its size, yet strays outside it.
        boolean numberedAnew = source.split != null
                && !splits.isEmpty()
                && splits.stream()
                        .allMatch(split -> split.all().allMatch(node -> node < kept.length)
                                && split.all().count() >= 0.99 * kept.length)
                && whole.nodeIds().equals(Dataset.numbers(whole.nodeIds().size()));
        if (numberedAnew) {
            notes.add("The split's numbers count the nodes of the largest component.");
        }
        Dataset part = new Dataset(
                whole.name(),
                whole.graph().induced(kept),
                raw.ids().select(kept),
                whole.classNames(),
                List.of(),
                List.of(),
                whole.encoding(),
                whole.kinds().select(kept),
                whole.features(),
                whole.edgeCleanup());
        return finished(
                part,
                numberedAnew
                        ? splits
                        : splits.stream()
                                .map(split -> split.renumbered(node -> Arrays.binarySearch(kept, node)))
                                .toList());
    }
}

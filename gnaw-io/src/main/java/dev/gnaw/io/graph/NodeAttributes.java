package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Feature;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.NodeKinds;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.feature.EncodedFeatures;
import dev.gnaw.io.graph.feature.FeatureColumns;
import dev.gnaw.io.graph.feature.FeatureEncoding;
import dev.gnaw.io.graph.feature.FeatureNames;
import dev.gnaw.io.graph.format.JsonTable;
import dev.gnaw.io.graph.join.KindColumn;
import dev.gnaw.io.graph.join.Labels;
import dev.gnaw.io.graph.join.NamedColumns;
import dev.gnaw.io.graph.join.SplitColumns;
import dev.gnaw.io.graph.raw.FeatureMatrix;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.graph.raw.RawSplit;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each column of the node tables its use: the split, the kind, the class or a feature. */
final class NodeAttributes {
    private final GraphSource source;
    private final RawGraph raw;
    private final Adjacency adjacency;
    private final Notes notes;
    private final Labels labels;
    private final Optional<Column> kindColumn;

    /** The columns that hold the class or the split, and so can be nothing else. */
    private final List<Column> taken = new ArrayList<>();

    /** The tables must have a row for each node, in order. */
    NodeAttributes(GraphSource source, RawGraph raw, Adjacency adjacency) {
        this.source = source;
        this.raw = raw;
        this.adjacency = adjacency;
        this.notes = raw.notes();
        this.labels = new Labels(source.unlabelled, notes);
        List<NodeTable> tables = List.copyOf(raw.tables().values());
        this.kindColumn =
                Optional.ofNullable(source.kindColumn).map(typed -> NamedColumns.find("--kind-column", typed, tables));
        tables.forEach(table -> taken.addAll(SplitColumns.find(table)));
    }

    List<RawSplit> splits() {
        return raw.tables().values().stream()
                .map(SplitColumns::find)
                .filter(columns -> !columns.isEmpty())
                .findFirst()
                .map(SplitColumns::read)
                .orElse(List.of());
    }

    Optional<NodeKinds> kinds() {
        return kindColumn.map(column -> KindColumn.read(column, notes));
    }

    Categories classes() {
        Optional<Column> column = labelColumn();
        if (column.isEmpty()) {
            InputException.require(
                    source.unlabelled == null, "--unlabelled names labels, but no column of classes was found");
            return new Categories(
                    List.of(),
                    IntStream.range(0, raw.ids().size())
                            .map(node -> Graph.UNLABELLED)
                            .toArray());
        }
        taken.add(column.get());
        List<String> listed = raw.table(FileRole.LABELS)
                .filter(table -> table.columns().contains(column.get()))
                .map(NodeTable::classNames)
                .orElse(List.of());
        return labels.classes(column.get(), listed);
    }

    private Optional<Column> labelColumn() {
        if (source.labelColumn != null) {
            return Optional.of(NamedColumns.find(
                    "--label-column", source.labelColumn, tables(FileRole.LABELS, FileRole.NODES, FileRole.FEATURES)));
        }
        List<Column> others = takenOrKind();
        Optional<NodeTable> fileOfLabels = raw.table(FileRole.LABELS);
        if (fileOfLabels.isPresent()) {
            return labels.find(fileOfLabels.get(), true, others);
        }
        chosenFeatures().stream().filter(column -> !column.is(ColumnRole.CLASS)).forEach(others::add);
        if (source.encoding != null) {
            Set<String> trained = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            source.encoding.parts().forEach(part -> trained.add(part.column()));
            freeColumns().stream()
                    .filter(column -> trained.contains(column.name()))
                    .forEach(others::add);
        }
        return raw.table(FileRole.NODES)
                .flatMap(table -> labels.find(table, false, others))
                .or(() -> raw.table(FileRole.FEATURES)
                        .filter(table -> !labels.named(table.attributes()).isEmpty())
                        .flatMap(table -> labels.find(table, false, others)));
    }

    /** Must come after {@link #classes}. */
    Optional<EncodedFeatures> features(Categories classes) {
        NodeTable table =
                tables(FileRole.FEATURES, FileRole.NODES).stream().findFirst().orElse(null);
        FeatureMatrix matrix = table == null ? null : table.features();
        FeatureEncoding trained = source.encoding;
        if (trained == null) {
            return EncodedFeatures.fit(matrix, featureColumns(table, classes), source.rawFeatures, source.lists, notes);
        }
        if (matrix != null && matrix.content() == FeatureMatrix.Content.PREPARED && source.featureColumns.isEmpty()) {
            if (!trained.isNone()) {
                notes.add("Gnaw wrote these features, so they are taken to be encoded and scaled as the model's were.");
            }
            return Optional.of(new EncodedFeatures(matrix, trained));
        }
        return matrix == null
                        && trained.isNone()
                        && featureColumns(table, classes).isEmpty()
                ? Optional.empty()
                : Optional.of(EncodedFeatures.asTrained(trained, raw.ids().size(), matrix, freeColumns(), notes));
    }

    List<Feature> names(EncodedFeatures encoded) {
        return FeatureNames.of(encoded, featureTables());
    }

    private List<Column> featureColumns(@Nullable NodeTable table, Categories classes) {
        List<Column> chosen = chosenFeatures();
        for (Column column : chosen) {
            InputException.require(
                    taken.stream().noneMatch(other -> other.name().equals(column.name())),
                    "--feature-columns names %s, which holds the class or the split",
                    Notes.quote(column.name()));
        }
        if (table == null) {
            return chosen;
        } else if (!chosen.isEmpty()) {
            return JsonTable.holdsLists(table)
                    ? Stream.concat(table.columns().stream(), chosen.stream()).toList()
                    : chosen;
        }
        List<Column> columns = FeatureColumns.choose(table, takenOrKind(), classes, notes);
        if (!columns.isEmpty() && kindColumn.isEmpty() && !JsonTable.holdsLists(table)) {
            refuseMostlyMissing(table);
        }
        List<Column> used = takenOrKind();
        used.addAll(table.columns());
        notes.addFor(
                featureTables().stream()
                        .flatMap(other -> other.attributes().stream())
                        .filter(column -> !used.contains(column) && !column.is(ColumnRole.ROW_NUMBER))
                        .map(Column::name)
                        .toList(),
                "Did not use %s; --feature-columns adds such columns to the features.");
        return columns;
    }

    /** Nodes without a row that never meet each other are another kind of node. Otherwise the table is likely the wrong one. */
    private void refuseMostlyMissing(NodeTable table) {
        Column ids = table.ids();
        if (ids == null) {
            return;
        }
        IntPredicate absent = node -> ids.get(node).isEmpty();
        int[] missing = IntStream.range(0, table.rows()).filter(absent).toArray();
        if (2 * missing.length > table.rows()
                && Arrays.stream(missing)
                        .anyMatch(node ->
                                Arrays.stream(adjacency.neighbours(node)).anyMatch(absent))) {
            throw new FileException(
                    table.name(),
                    missing.length + " of the " + table.rows() + " nodes have no row here, such as "
                            + Notes.quote(raw.ids().get(missing[0]))
                            + "; add their rows, or name the features with --feature-columns to have them filled in");
        }
    }

    private List<Column> chosenFeatures() {
        return source.featureColumns.stream()
                .map(typed -> NamedColumns.find("--feature-columns", typed, featureTables()))
                .distinct()
                .toList();
    }

    private List<Column> takenOrKind() {
        List<Column> columns = new ArrayList<>(taken);
        kindColumn.ifPresent(columns::add);
        return columns;
    }

    /** Those that hold neither the ids, the class nor the split. */
    private List<Column> freeColumns() {
        return featureTables().stream()
                .flatMap(table -> table.attributes().stream())
                .filter(column -> !taken.contains(column))
                .toList();
    }

    private List<NodeTable> featureTables() {
        return tables(FileRole.FEATURES, FileRole.NODES, FileRole.LABELS);
    }

    private List<NodeTable> tables(FileRole... roles) {
        return Arrays.stream(roles).flatMap(role -> raw.table(role).stream()).toList();
    }
}

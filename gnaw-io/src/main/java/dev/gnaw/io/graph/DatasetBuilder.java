package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins what the readers found into one data set. Every format passes through here. */
final class DatasetBuilder {
    private final GraphSource source;
    private final Notes notes = new Notes();
    private final Bundle bundle;
    private final Draft draft;

    /** The columns that hold the class or the split, and so can be nothing else. */
    private final List<Column> taken = new ArrayList<>();

    private DatasetBuilder(GraphSource source) {
        this.source = source;
        this.bundle = new Bundle(source, notes);
        this.draft = bundle.draft();
    }

    static Dataset build(GraphSource source) {
        return FileException.naming(source.graph, () -> new DatasetBuilder(source).build());
    }

    private Dataset build() {
        InputException.require(!draft.sources.isEmpty() || draft.closed, "there are no edges");
        InputException.require(!draft.ids.isEmpty(), "there are no nodes");
        readCompanions();
        List<Column> splitColumns = sheets().map(Splits::columns)
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
        sheets().forEach(sheet -> taken.addAll(Splits.columns(sheet)));

        Categories classes = classes();
        Graph bare = Graph.of(draft.adjacency()).withLabels(classes.codes(), classes.count());
        Optional<Encoded> encoded = features(classes);
        Graph graph = encoded.map(Encoded::features)
                .map(features -> bare.withFeatures(features.matrix(), features.categories()))
                .orElse(bare);
        String encoding = encoded.map(found -> found.encoding().text()).orElse("");
        Dataset whole = new Dataset(bundle.name(), graph, draft.ids, classes.names(), List.of(), List.of(), encoding);
        return source.largestComponent
                ? largestComponent(whole, splits(splitColumns))
                : keptWhole(whole, splits(splitColumns));
    }

    /** A file that the user names replaces what the graph's own file has. */
    private void readCompanions() {
        Companions companions = new Companions(draft, source.idColumn);
        Sheet nodes = bundle.get(Bundle.Part.NODES)
                .map(file -> companions.read(file, Bundle.Part.NODES))
                .orElse(null);
        bundle.get(Bundle.Part.FEATURES)
                .ifPresent(file -> draft.features = companions.read(file, Bundle.Part.FEATURES));
        bundle.get(Bundle.Part.LABELS).ifPresent(file -> {
            draft.labels = companions.read(file, Bundle.Part.LABELS);
            draft.classNames = List.of();
        });
        companions.finish();
        draft.nodes = nodes == null ? draft.nodes : nodes;
        NodeOrder.settle(draft, sheets().toList());
        draft.nodes = aligned(draft.nodes);
        draft.features = aligned(draft.features);
        draft.labels = aligned(draft.labels);
    }

    private @Nullable Sheet aligned(@Nullable Sheet sheet) {
        return sheet == null ? null : NodeOrder.align(sheet, draft.ids, notes);
    }

    private Stream<Sheet> sheets() {
        return present(draft.nodes, draft.features, draft.labels);
    }

    private static Stream<Sheet> present(@Nullable Sheet... sheets) {
        return Arrays.stream(sheets).flatMap(Stream::ofNullable);
    }

    private Categories classes() {
        Optional<Column> column = labelColumn();
        column.ifPresent(taken::add);
        return column.map(labels ->
                        Labels.classes(labels, source.labelColumn == null ? draft.classNames : List.of(), notes))
                .orElseGet(() -> new Categories(
                        List.of(),
                        IntStream.range(0, draft.ids.size())
                                .map(node -> Graph.UNLABELLED)
                                .toArray()));
    }

    private Optional<Column> labelColumn() {
        if (source.labelColumn != null) {
            return Optional.of(column(
                    "--label-column",
                    source.labelColumn,
                    present(draft.labels, draft.nodes, draft.features).toList()));
        }
        if (draft.labels != null) {
            return Labels.find(draft.labels, true, taken, notes);
        }
        List<Column> others = new ArrayList<>(taken);
        chosenFeatures().stream().filter(column -> !column.is(Role.CLASS)).forEach(others::add);
        if (source.encoding != null) {
            Set<String> trained = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            source.encoding.parts().forEach(part -> trained.add(part.column()));
            freeColumns().stream()
                    .filter(column -> trained.contains(column.name()))
                    .forEach(others::add);
        }
        return present(draft.nodes, draft.features)
                .filter(sheet -> sheet.equals(draft.nodes)
                        || !Labels.named(sheet.attributes()).isEmpty())
                .flatMap(sheet -> Labels.find(sheet, false, others, notes).stream())
                .findFirst();
    }

    private List<Column> chosenFeatures() {
        List<Sheet> sheets = present(draft.features, draft.nodes, draft.labels).toList();
        return source.featureColumns.stream()
                .map(typed -> column("--feature-columns", typed, sheets))
                .distinct()
                .toList();
    }

    /** The column of the first sheet that has it. */
    private static Column column(String option, String typed, List<Sheet> sheets) {
        for (Sheet sheet : sheets) {
            Optional<Column> found = Column.find(sheet.columns(), typed);
            if (found.isPresent()) {
                InputException.require(
                        sheet.attributes().contains(found.get()),
                        "%s %s names the ids of %s",
                        option,
                        typed,
                        sheet.name());
                return found.get();
            }
        }
        throw Companions.unknownColumn(
                option,
                typed,
                sheets.stream()
                        .flatMap(sheet -> sheet.columns().stream())
                        .map(Column::name)
                        .distinct()
                        .toList());
    }

    /** Those that hold neither the ids, the class nor the split. */
    private List<Column> freeColumns() {
        return present(draft.features, draft.nodes, draft.labels)
                .flatMap(sheet -> sheet.attributes().stream())
                .filter(column -> !taken.contains(column))
                .toList();
    }

    private Optional<Encoded> features(Categories classes) {
        Sheet sheet = draft.features != null ? draft.features : draft.nodes;
        Sheet.Features matrix = sheet == null ? null : sheet.features();
        Encoding trained = source.encoding;
        if (trained == null) {
            return Encoded.fit(matrix, featureColumns(sheet, classes), source.rawFeatures, notes);
        }
        if (matrix != null && matrix.content() == Sheet.Content.PREPARED && source.featureColumns.isEmpty()) {
            if (!trained.isNone()) {
                notes.add("Gnaw wrote these features, so they are taken to be encoded and scaled as the model's were.");
            }
            return Optional.of(new Encoded(matrix, trained));
        }
        return matrix == null
                        && trained.isNone()
                        && featureColumns(sheet, classes).isEmpty()
                ? Optional.empty()
                : Optional.of(Encoded.asTrained(trained, draft.ids.size(), matrix, freeColumns(), notes));
    }

    private List<Column> featureColumns(@Nullable Sheet sheet, Categories classes) {
        List<Column> columns = chosenFeatures();
        for (Column column : columns) {
            InputException.require(
                    taken.stream().noneMatch(other -> other.name().equals(column.name())),
                    "--feature-columns names %s, which holds the class or the split",
                    Notes.quote(column.name()));
        }
        if (sheet != null && columns.isEmpty()) {
            columns = FeatureColumns.choose(sheet, taken, classes, notes);
            if (draft.nodes != null && draft.features != null) {
                notes.addFor(
                        draft.nodes.attributes().stream()
                                .filter(column -> !taken.contains(column))
                                .map(Column::name)
                                .toList(),
                        "Did not use the node table's %s; --feature-columns adds them to the features.");
            }
        }
        return sheet != null && !source.featureColumns.isEmpty() && JsonSheet.holdsLists(sheet)
                ? Stream.concat(sheet.columns().stream(), columns.stream()).toList()
                : columns;
    }

    private List<Splits.Parts> splits(List<Column> splitColumns) {
        if (source.split != null) {
            return Splits.read(source.split, draft.ids, notes);
        }
        return bundle.get(Bundle.Part.SPLIT)
                .map(file -> Splits.read(file, draft.ids, notes))
                .orElseGet(
                        () -> splitColumns.isEmpty() ? draft.splits.apply(draft.ids) : Splits.inColumns(splitColumns));
    }

    private Dataset keptWhole(Dataset dataset, List<Splits.Parts> splits) {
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
                        .map(parts -> parts.toSplit(graph, dataset.nodeIds(), notes))
                        .toList();
        return new Dataset(
                dataset.name(),
                graph,
                dataset.nodeIds(),
                dataset.classNames(),
                checked,
                notes.toList(),
                dataset.encoding());
    }

    private Dataset largestComponent(Dataset whole, List<Splits.Parts> splits) {
        int[] kept = whole.graph().adjacency().largestComponent();
        if (kept.length == whole.graph().nodeCount()) {
            return keptWhole(whole, splits);
        }
        notes.add(
                "Kept the largest component: %d of %d nodes.",
                kept.length, whole.graph().nodeCount());
        // Published splits number the component's nodes anew. Such a split stays below its size, yet strays outside it.
        boolean numberedAnew = source.split != null
                && !splits.isEmpty()
                && splits.stream()
                        .allMatch(parts -> parts.all().allMatch(node -> node < kept.length)
                                && parts.all().count() >= 0.99 * kept.length)
                && whole.nodeIds().equals(Dataset.numbers(whole.nodeIds().size()));
        if (numberedAnew) {
            notes.add("The split's numbers count the nodes of the largest component.");
        }
        Dataset part = new Dataset(
                whole.name(),
                whole.graph().induced(kept),
                Arrays.stream(kept).mapToObj(whole.nodeIds()::get).toList(),
                whole.classNames(),
                List.of(),
                List.of(),
                whole.encoding());
        return keptWhole(
                part,
                numberedAnew
                        ? splits
                        : splits.stream()
                                .map(parts -> parts.renumbered(node -> Arrays.binarySearch(kept, node)))
                                .toList());
    }
}

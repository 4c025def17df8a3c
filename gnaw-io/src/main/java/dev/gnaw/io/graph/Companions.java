package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Notes;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Ids;
import dev.gnaw.io.table.Notation;
import dev.gnaw.io.table.Role;
import dev.gnaw.io.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the files that say something about each node, and finds which node each of their rows is about. */
final class Companions {
    private final Draft draft;
    private final @Nullable String idColumn;
    private final List<String> columnsSeen = new ArrayList<>();
    private boolean idColumnFound;

    Companions(Draft draft, @Nullable String idColumn) {
        this.draft = draft;
        this.idColumn = idColumn;
    }

    Sheet read(Input file, Bundle.Part part) {
        return FileException.naming(file.name(), () -> switch (Bundle.checkedExtension(file)) {
            case "npy", "npz" -> part == Bundle.Part.LABELS ? NumpyGraph.labels(file) : NumpyGraph.features(file);
            case "mtx" -> Sheet.of(file.name(), MatrixMarket.matrix(file));
            case "json" -> keyed(JsonSheet.read(file));
            default -> {
                Sheet sheet = table(Table.of(
                        file,
                        lines -> draft.ids.includeMost(lines) || (part == Bundle.Part.LABELS && areClassNames(lines))));
                yield part == Bundle.Part.FEATURES && FeatureRows.fits(sheet, draft.ids)
                        ? FeatureRows.pivot(sheet, draft.notes)
                        : keyed(sheet);
            }
        });
    }

    /** Lines with an id would all differ, so these are classes such as "high risk", with a row for each node. */
    private static boolean areClassNames(List<String> lines) {
        return 2 * lines.stream().distinct().count() <= lines.size()
                && lines.stream()
                        .anyMatch(line -> !Arrays.stream(line.split(" +")).allMatch(Notation::isNumber));
    }

    /** Where no companion has the id column, it may be one of the graph's own attributes, and then renames the nodes. */
    void finish() {
        if (idColumn == null || idColumnFound) {
            return;
        }
        Sheet own = draft.closed ? draft.nodes : null;
        Optional<Column> column = own == null ? Optional.empty() : Column.find(own.columns(), idColumn);
        if (column.isEmpty() && own != null && idColumn.equalsIgnoreCase("id")) {
            return;
        }
        if (own == null || column.isEmpty()) {
            if (own != null) {
                own.columns().forEach(attribute -> columnsSeen.add(attribute.name()));
            }
            throw unknownColumn("--id-column", idColumn, columnsSeen);
        }
        Ids names = Ids.of(column.get().values().toList());
        InputException.require(
                names.size() == draft.ids.size(), "--id-column %s does not give each node an id of its own", idColumn);
        draft.ids = names;
        draft.nodes = own.withIds(column.get());
    }

    static InputException unknownColumn(String option, String typed, List<String> known) {
        return new InputException(option + " names " + Notes.quote(typed)
                + (known.isEmpty()
                        ? ", but there is no table of nodes; give one with --nodes"
                        : ", but the columns are " + Notes.list(known)));
    }

    private Sheet table(Table table) {
        List<Column> columns = table.columns(draft.notes, row -> true);
        InputException.require(columns.get(0).size() > 0, "the table has no rows");
        boolean hidesHeader = table.mayHideHeader()
                && columns.get(0).size() > 1
                && (table.width() > 1 || columns.get(0).size() == draft.ids.size() + 1)
                && columns.stream()
                        .allMatch(column -> draft.ids.position(column.get(0)) < 0
                                && column.values().filter(column.get(0)::equals).count() == 1);
        return hidesHeader ? table(table.withFirstRowAsHeader()) : Sheet.of(table.name(), columns);
    }

    private Sheet keyed(Sheet sheet) {
        if (sheet.ids() != null) {
            return sheet;
        }
        sheet.columns().forEach(column -> columnsSeen.add(column.name()));
        Optional<Column> named = Optional.ofNullable(idColumn)
                .flatMap(typed -> Column.find(sheet.columns(), typed))
                .filter(column -> sheet.columns().size() > 1 || column.name().equalsIgnoreCase(idColumn));
        idColumnFound |= named.isPresent();
        return named.or(() -> guessIds(sheet)).map(sheet::withIds).orElse(sheet);
    }

    /** The column whose values are the ids that the edges use. */
    private Optional<Column> guessIds(Sheet sheet) {
        Map<Column, Integer> matches = new LinkedHashMap<>();
        int enough = (Math.min(sheet.rows(), draft.ids.size()) + 1) / 2;
        for (Column column : sheet.columns()) {
            int found = matches(column);
            if (found >= enough) {
                matches.put(column, found);
            }
        }
        int most = matches.values().stream().max(Integer::compare).orElse(0);
        List<Column> named =
                matches.keySet().stream().filter(column -> column.is(Role.ID)).toList();
        // Row numbers match ids from 0 to n by chance, so they give way to any column that matches as well.
        List<Column> best = matches.keySet().stream()
                .filter(column -> Objects.equals(matches.get(column), most))
                .toList();
        List<Column> rivals = Stream.concat(named.stream(), best.stream())
                .distinct()
                .filter(column -> best.size() == 1 || !FeatureColumns.isRowNumber(column))
                .filter(column -> named.stream().noneMatch(best::contains) || FeatureColumns.isIdLike(column))
                .toList();
        if (rivals.isEmpty()) {
            return best.stream()
                    .findFirst()
                    .or(() -> sheet.columns().stream()
                            .filter(column -> column.is(Role.ID))
                            .findFirst());
        }
        Column chosen = rivals.get(0);
        InputException.require(
                rivals.stream()
                        .allMatch(other -> IntStream.range(0, sheet.rows())
                                .allMatch(row -> other.get(row).equals(chosen.get(row)))),
                "each of %s could hold the ids that the edges use; choose with --id-column",
                Notes.list(rivals.stream().map(Column::name).toList()));
        if (!chosen.is(Role.ID)) {
            draft.notes.add(
                    "Took %s of %s as the ids, since it matches the edges.", Notes.quote(chosen.name()), sheet.name());
        }
        return Optional.of(chosen);
    }

    /** How many nodes the column names, or 0 if it repeats them too often to be their ids. */
    private int matches(Column column) {
        BitSet seen = new BitSet();
        int repeats = 0;
        for (int row = 0; row < column.size(); row++) {
            int node = draft.ids.position(column.get(row));
            if (node >= 0 && seen.get(node) && ++repeats > column.size() / 10 && !column.is(Role.ID)) {
                return 0;
            }
            if (node >= 0) {
                seen.set(node);
            }
        }
        return seen.cardinality();
    }
}

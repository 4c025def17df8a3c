package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.Triplets;
import dev.gnaw.io.graph.raw.FeatureMatrix;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.table.Categories;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.ColumnRole;
import dev.gnaw.io.table.Ids;
import dev.gnaw.math.Matrix;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Reads features that come as rows of a node, a feature and a value. Without the value, it is 1. */
public final class FeatureTriplets {
    private FeatureTriplets() {}

    /** Whether the table is of this kind: narrow, and with several rows for a node. */
    public static boolean fits(NodeTable table, Ids known) {
        int width = table.columns().size();
        if (width != 2 && width != 3) {
            return false;
        }
        List<Column> parts = parts(table);
        long nodes = parts.get(0).values().distinct().count();
        if (parts.get(1).is(ColumnRole.FEATURE) && parts.get(1).kind() != Column.Kind.LIST) {
            return nodes < table.rows() || (width == 3 && parts.get(2).is(ColumnRole.VALUE));
        }
        long matched = parts.get(0)
                .values()
                .distinct()
                .filter(id -> known.position(id) >= 0)
                .count();
        return 3 * nodes <= 2L * table.rows()
                && table.rows() != known.size()
                && 2 * matched >= known.size()
                && IntStream.range(0, table.rows())
                                .mapToObj(row -> List.of(
                                        parts.get(0).get(row), parts.get(1).get(row)))
                                .distinct()
                                .limit(nodes + 1)
                                .count()
                        > nodes;
    }

    /** The node, the feature and the value: by their names where they have the usual ones, and otherwise in this order. */
    private static List<Column> parts(NodeTable table) {
        return table.columns().stream()
                .sorted(Comparator.comparingInt(
                        column -> column.is(ColumnRole.VALUE) ? 2 : column.is(ColumnRole.FEATURE) ? 1 : 0))
                .toList();
    }

    public static NodeTable pivot(NodeTable table, Notes notes) {
        List<Column> parts = parts(table);
        Column names = parts.get(1);
        Categories features = Categories.of(names, Limits.FEATURES)
                .orElseThrow(() -> new InputException("there are more features than the limit of " + Limits.FEATURES));
        boolean numbered = features.names().stream().allMatch(name -> name.matches("\\d{1,9}"));
        int[] positions = IntStream.range(0, features.count())
                .map(at -> numbered ? Integer.parseInt(features.names().get(at)) : at)
                .toArray();
        Ids nodes = new Ids();
        Triplets triplets = new Triplets();
        for (int row = 0; row < table.rows(); row++) {
            for (Column part : parts) {
                if (Column.isMissing(part.get(row))) {
                    throw part.fault(row, "is missing; each row needs a node, a feature and its value");
                }
            }
            float value = parts.size() == 2 ? 1 : (float) parts.get(2).number(row);
            triplets.add(nodes.intern(parts.get(0).get(row)), positions[features.codes()[row]], value);
        }
        int[] repeats = {0};
        int width = Limits.check(Arrays.stream(positions).max().orElse(0) + 1L, Limits.FEATURES, "features");
        Matrix matrix = triplets.toMatrix(nodes.size(), width, (earlier, later) -> {
            InputException.require(earlier == later, "a node has both %s and %s for one feature", earlier, later);
            repeats[0]++;
            return earlier;
        });
        notes.add(
                "Read %s as rows of a node, a feature and a value%s.",
                table.name(), repeats[0] == 0 ? "" : ", and merged " + Notes.count(repeats[0], "repeated row"));
        boolean counts = 2 * matrix.storedCount() <= (long) matrix.rows() * width;
        Matrix stored = counts ? matrix : matrix.toDense();
        return NodeTable.of(
                        table.name(),
                        new FeatureMatrix(
                                stored,
                                List.of(),
                                FeatureMatrix.Content.of(stored),
                                numbered ? List.of() : features.names()))
                .withIds(Column.of(parts.get(0).name(), nodes.size(), nodes::get, row -> table.name()));
    }
}

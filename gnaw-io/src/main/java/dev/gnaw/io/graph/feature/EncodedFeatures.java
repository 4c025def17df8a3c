package dev.gnaw.io.graph.feature;

import dev.gnaw.InputException;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.feature.FeatureEncoding.Kind;
import dev.gnaw.io.graph.feature.FeatureEncoding.Part;
import dev.gnaw.io.graph.feature.FeatureEncoding.Scale;
import dev.gnaw.io.graph.raw.FeatureMatrix;
import dev.gnaw.io.table.Column;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Features as a model reads them, and how they were made. */
public record EncodedFeatures(FeatureMatrix features, FeatureEncoding encoding) {
    /** From a matrix, columns or both, in the way that they call for. If {@code raw}, no number is made up or rescaled. */
    public static Optional<EncodedFeatures> fit(
            @Nullable FeatureMatrix matrix,
            List<Column> columns,
            boolean raw,
            @Nullable ListMeaning lists,
            Notes notes) {
        FeatureMatrix features = matrix;
        List<Part> parts =
                matrix == null || matrix.names().isEmpty() ? List.of() : List.of(FeatureEncoder.partOf(matrix));
        if (!columns.isEmpty()) {
            FeatureEncoder encoder = new FeatureEncoder(columns.get(0).size(), raw, notes);
            if (matrix != null) {
                encoder.add(matrix);
            }
            columns.forEach(column -> encoder.fit(column, lists));
            features = encoder.finish();
            parts = encoder.parts();
        }
        if (features == null) {
            return Optional.empty();
        }
        boolean scalable = !raw && features.content() == FeatureMatrix.Content.MEASUREMENTS;
        List<Scale> scales = scalable ? FeatureScaling.fit(features.matrix(), notes) : List.of();
        return Optional.of(scaled(features, new FeatureEncoding(parts, scales)));
    }

    /** In the way that a model was trained on. Its columns are found by name, in any order and letter case. */
    public static EncodedFeatures asTrained(
            FeatureEncoding trained, int rows, @Nullable FeatureMatrix matrix, List<Column> columns, Notes notes) {
        if (!trained.isNone()) {
            notes.add(
                    "Made the features as in the model's training, with the categories, medians and scales found then.");
        }
        Map<String, Deque<Column>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        columns.forEach(column -> byName.computeIfAbsent(column.name(), name -> new ArrayDeque<>())
                .add(column));
        FeatureEncoder encoder = new FeatureEncoder(rows, false, notes);
        for (Part part : trained.parts()) {
            if (part.kind() == Kind.MATRIX) {
                encoder.add(required(matrix), part);
                continue;
            }
            Column column =
                    byName.getOrDefault(part.column(), new ArrayDeque<>()).poll();
            if (column == null) {
                throw new InputException("the model was trained on a column " + Notes.quote(part.column())
                        + (columns.isEmpty()
                                ? ", but there is no table of nodes; give one with --nodes"
                                : ", which is not among "
                                        + Notes.list(columns.stream()
                                                .map(Column::name)
                                                .toList())));
            }
            encoder.add(column, part);
        }
        if (!trained.parts().isEmpty()) {
            return scaled(encoder.finish(), trained);
        }
        InputException.require(
                required(matrix).names().isEmpty(), "the model was trained on numbered features, and these have names");
        return scaled(required(matrix), trained);
    }

    private static FeatureMatrix required(@Nullable FeatureMatrix matrix) {
        if (matrix == null) {
            throw new InputException(
                    "the model was not trained on the columns of a table; give its features as a matrix with --features");
        }
        return matrix;
    }

    private static EncodedFeatures scaled(FeatureMatrix features, FeatureEncoding encoding) {
        return new EncodedFeatures(features.with(FeatureScaling.apply(features.matrix(), encoding.scales())), encoding);
    }
}

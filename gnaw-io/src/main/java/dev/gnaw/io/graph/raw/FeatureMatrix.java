package dev.gnaw.io.graph.raw;

import dev.gnaw.graph.Graph;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Features with a row for each node.
 *
 * @param categories the runs of columns that each encode one value
 * @param names of the columns, where the file calls them by words; otherwise none
 */
public record FeatureMatrix(Matrix matrix, List<Graph.OneHot> categories, Content content, List<String> names) {
    /** What a matrix holds, which decides whether it may be rescaled. */
    public enum Content {
        MEASUREMENTS,
        COUNTS,
        /** Gnaw wrote it, as its models read it. */
        PREPARED;

        public static Content of(Matrix matrix) {
            return matrix instanceof SparseMatrix ? COUNTS : MEASUREMENTS;
        }
    }

    public FeatureMatrix(Matrix matrix, List<Graph.OneHot> categories, Content content) {
        this(matrix, categories, content, List.of());
    }

    public FeatureMatrix with(Matrix other) {
        return new FeatureMatrix(other, categories, content, names);
    }

    /** Returns whether this is the identity matrix, which is what people store for a graph without features. */
    public boolean isIdentity() {
        return matrix.rows() == matrix.columns()
                && IntStream.range(0, matrix.rows()).allMatch(node -> {
                    SparseVector row = matrix.row(node);
                    return row.size() == 1 && row.index(0) == node && row.value(0) == 1;
                });
    }

    /** The given rows, where -1 gives zeros. */
    FeatureMatrix select(int[] rows) {
        if (Arrays.stream(rows).allMatch(row -> row >= 0)) {
            return with(matrix.select(rows));
        }
        return with(SparseMatrix.ofRows(
                rows.length, matrix.columns(), at -> rows[at] < 0 ? SparseVector.EMPTY : matrix.row(rows[at])));
    }
}

package dev.gnaw.model;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;

/** What a model does to each node's features before its first layer. */
public enum Normalisation {
    NONE,
    /** PyTorch Geometric's {@code NormalizeFeatures}: subtract the least value, then divide by the row sum if above 1. */
    PYG,
    /** Divide by the sum of absolute values. */
    L1,
    /** Divide by the Euclidean length. */
    L2,
    /** Layer normalisation: mean 0 and variance 1 in each row. */
    LAYER;

    private static final double LAYER_EPSILON = 1e-5;

    public Matrix apply(Matrix features) {
        return apply(features, features);
    }

    /** Normalises some rows as they would be among all the features, whose least value {@link #PYG} subtracts. */
    Matrix apply(Matrix features, Matrix all) {
        if (this == NONE) {
            return features;
        }
        double least = this == PYG ? least(all) : 0;
        if (this != LAYER && least == 0 && features instanceof SparseMatrix) {
            return SparseMatrix.ofRows(features.rows(), features.columns(), i -> {
                SparseVector row = features.row(i);
                return new SparseVector(row.indices(), scale(row.values().clone(), 0));
            });
        }
        DenseMatrix result = new DenseMatrix(features.rows(), features.columns());
        for (int i = 0; i < result.rows(); i++) {
            result.setRow(i, SparseVector.of(scale(features.row(i).toArray(result.columns()), least)));
        }
        return result;
    }

    private float[] scale(float[] row, double least) {
        double sum = 0;
        for (float value : row) {
            sum += value;
        }
        double origin = this == LAYER ? sum / row.length : least;
        double absolute = 0;
        double squares = 0;
        for (float value : row) {
            absolute += Math.abs(value - origin);
            squares += (value - origin) * (value - origin);
        }
        double divisor = switch (this) {
            case NONE -> 1;
            case PYG -> Math.max(absolute, 1);
            case L1 -> absolute;
            case L2 -> Math.sqrt(squares);
            case LAYER -> Math.sqrt(squares / row.length + LAYER_EPSILON);
        };
        for (int i = 0; divisor > 0 && i < row.length; i++) {
            row[i] = (float) ((row[i] - origin) / divisor);
        }
        return row;
    }

    private static double least(Matrix features) {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < features.rows(); i++) {
            SparseVector row = features.row(i);
            least = row.size() < features.columns() ? Math.min(least, 0) : least;
            for (float value : row.values()) {
                least = Math.min(least, value);
            }
        }
        return least;
    }
}

package dev.gnaw.math;

import java.io.Serializable;
import java.util.List;

/** A matrix of floats, stored sparsely or densely. */
public sealed interface Matrix extends Serializable permits DenseMatrix, SparseMatrix {
    int rows();

    int columns();

    /** The non-zero elements of one row. */
    SparseVector row(int row);

    /** The dot product of two rows. */
    double dot(int row, int otherRow);

    /** For each column, the sum of its squares. */
    double[] columnSquares();

    /** A copy of the given rows, in the given order. */
    Matrix select(int[] rows);

    /** A copy with more rows at the end. */
    Matrix append(List<SparseVector> rows);

    DenseMatrix toDense();

    /** The product with a dense matrix. */
    DenseMatrix times(DenseMatrix right);

    /** {@code sum += transpose(this) right}. */
    void addTransposeTimes(DenseMatrix right, DenseMatrix sum);

    default DenseMatrix transposeTimes(DenseMatrix right) {
        DenseMatrix product = new DenseMatrix(columns(), right.columns());
        addTransposeTimes(right, product);
        return product;
    }

    /** How many elements are stored: the cost of a product, for each column of the result. */
    long storedCount();
}

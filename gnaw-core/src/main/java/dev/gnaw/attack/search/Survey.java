package dev.gnaw.attack.search;

import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import java.util.stream.IntStream;

/**
 * Hands out every node once, those with the most unusual features first. The best cover for a fraud is often one outlier
 * whose own score does not show it, and random draws would find that only by luck.
 */
final class Survey {
    private final int[] order;
    private int next;

    /** A node is as unusual as its row is long, once each column has the same mean square. */
    Survey(Matrix features) {
        double[] squares = new double[features.columns()];
        for (int node = 0; node < features.rows(); node++) {
            SparseVector row = features.row(node);
            for (int at = 0; at < row.size(); at++) {
                squares[row.index(at)] += (double) row.value(at) * row.value(at);
            }
        }
        order = Selection.descending(IntStream.range(0, features.rows())
                .mapToDouble(node -> squaredLength(features.row(node), squares))
                .toArray());
    }

    private static double squaredLength(SparseVector row, double[] squares) {
        return IntStream.range(0, row.size())
                .mapToDouble(
                        at -> (double) row.value(at) * row.value(at) / (squares[row.index(at)] + Double.MIN_NORMAL))
                .sum();
    }

    boolean hasNext() {
        return next < order.length;
    }

    /** Returns the next node, or -1 once there is none. */
    int next() {
        return hasNext() ? order[next++] : -1;
    }
}

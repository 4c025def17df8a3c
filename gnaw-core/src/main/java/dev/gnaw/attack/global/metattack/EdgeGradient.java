package dev.gnaw.attack.global.metattack;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * A gradient G for the normalised matrix that is a sum of products {@code left right^T}, read out as the gradient for
 * whole edges a block of rows at a time, so that it is never held as n x n:
 *
 * <pre>
 * g_uv = (G_uv + G_vu) / sqrt(D_u D_v) - r_u - r_v      r_u = sum over k of (G_uk + G_ku) Â_uk / (2 D_u)
 * </pre>
 */
record EdgeGradient(SparseMatrix normalised, List<Term> terms) {
    private static final int BLOCK = 64;

    record Term(Matrix left, DenseMatrix right) {}

    /** Hands over each row of g. The array is reused, and may be overwritten. */
    void forEachRow(ObjIntConsumer<double[]> reader) {
        int nodes = normalised.rows();
        Sparsity entries = normalised.sparsity();
        double[] scales = IntStream.range(0, nodes)
                .mapToDouble(u -> 1 / Math.sqrt(entries.length(u)))
                .toArray();
        double[] throughDegree = throughDegree();
        List<DenseMatrix> transposed =
                terms.stream().map(term -> term.right.transpose()).toList();
        double[] row = new double[nodes];
        for (int first = 0; first < nodes; first += BLOCK) {
            int[] block = IntStream.range(first, Math.min(nodes, first + BLOCK)).toArray();
            DenseMatrix columns = new DenseMatrix(nodes, block.length);
            terms.forEach(term ->
                    columns.add(1, term.left.times(term.right.select(block).transpose())));
            DenseMatrix symmetric = columns.transpose();
            for (int t = 0; t < terms.size(); t++) {
                symmetric.add(1, terms.get(t).left.select(block).times(transposed.get(t)));
            }
            for (int i = 0; i < block.length; i++) {
                int u = block[i];
                for (int v = 0; v < nodes; v++) {
                    row[v] = symmetric.get(i, v) * scales[u] * scales[v] - throughDegree[u] - throughDegree[v];
                }
                reader.accept(row, u);
            }
        }
    }

    private double[] throughDegree() {
        Sparsity entries = normalised.sparsity();
        double[] r = new double[entries.rows()];
        for (Term term : terms) {
            for (int u = 0; u < r.length; u++) {
                SparseVector left = term.left.row(u);
                for (int e = entries.start(u); e < entries.end(u); e++) {
                    int k = entries.column(e);
                    double weighted = left.dot(term.right, k) * normalised.value(e) / 2;
                    r[u] += weighted / entries.length(u);
                    r[k] += weighted / entries.length(k);
                }
            }
        }
        return r;
    }
}

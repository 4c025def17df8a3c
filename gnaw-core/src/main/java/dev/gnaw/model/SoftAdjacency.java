package dev.gnaw.model;

import dev.gnaw.Lazy;
import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.GraphView.Aggregation;
import dev.gnaw.model.GraphView.WeightedEntries;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * {@code A + I + C}, where C is a variable, symmetric change to the weights of some pairs. The two parts stay apart, so
 * that a gradient is taken at those pairs alone, and a pair whose change is 0 costs a product nothing.
 */
final class SoftAdjacency {
    private final GraphView whole;
    private final Sparsity pairs;
    private final Tensor changes;
    private final SparseMatrix live;
    private final SparseMatrix liveTransposed;
    private final Supplier<Tensor> sizes = Lazy.of(this::sizes);
    private final Supplier<Tensor> scales =
            Lazy.of(() -> sizes.get().map(d -> 1 / Math.sqrt(d), d -> -0.5 / (d * Math.sqrt(d))));

    /** Each pair is one entry, in either direction, and has one change. */
    SoftAdjacency(GraphView whole, Sparsity pairs, Tensor changes) {
        this.whole = whole;
        this.pairs = pairs;
        this.changes = changes;
        this.live = SparseMatrix.withoutZeros(pairs, changes.value().data());
        this.liveTransposed = live.transpose();
    }

    Tensor aggregate(Aggregation kind, Tensor x) {
        return switch (kind) {
            case CONVOLUTION -> times(x.scaleRows(scales.get())).scaleRows(scales.get());
            case MEAN ->
                times(x).plus(-1, x)
                        .scaleRows(sizes.get()
                                .map(d -> 1 / Math.max(d - 1, 1), d -> d < 2 ? 0 : -1 / ((d - 1) * (d - 1))));
        };
    }

    private Tensor times(Tensor x) {
        DenseMatrix rows = x.value();
        DenseMatrix product = new DenseMatrix(rows.rows(), rows.columns());
        addTimes(rows, product);
        // The matrix is its own transpose.
        return Tensor.of(product).from(x, this::addTimes).from(changes, (g, sum) -> {
            pairs.addDots(g, rows, sum.data());
            pairs.addDots(rows, g, sum.data());
        });
    }

    private void addTimes(DenseMatrix right, DenseMatrix sum) {
        whole.entries().addTimes(whole.weights().value().data(), right, sum);
        live.sparsity().addTimes(live.values(), right, sum);
        liveTransposed.sparsity().addTimes(liveTransposed.values(), right, sum);
    }

    /** A column with the sum of each row. */
    private Tensor sizes() {
        float[] out = Edges.rowSums(live.sparsity(), live.values());
        float[] in = Edges.rowSums(liveTransposed.sparsity(), liveTransposed.values());
        Sparsity fixed = whole.entries();
        return Tensor.of(DenseMatrix.tabulate(fixed.rows(), 1, (i, j) -> fixed.length(i) + out[i] + in[i]))
                .from(changes, (column, sum) -> {
                    float[] g = column.toArray();
                    for (int u = 0; u < g.length; u++) {
                        for (int p = pairs.start(u); p < pairs.end(u); p++) {
                            sum.data()[p] += g[u] + g[pairs.column(p)];
                        }
                    }
                });
    }

    /** The same as one matrix, for layers that weigh each entry. A row holds its self-loop, its edges and its new pairs. */
    WeightedEntries merged() {
        Sparsity edges = whole.graph().adjacency().entries();
        int nodes = edges.rows();
        int[] owners = pairs.owners(nodes);
        int[] offsets = new int[nodes + 1];
        int[] forward = new int[pairs.size()];
        int[] backward = new int[pairs.size()];
        for (int p = 0; p < owners.length; p++) {
            forward[p] = edges.find(owners[p], pairs.column(p));
            if (forward[p] < 0) {
                offsets[owners[p] + 1]++;
                offsets[pairs.column(p) + 1]++;
            }
        }
        Sparsity fixed = whole.entries();
        for (int node = 0; node < nodes; node++) {
            offsets[node + 1] += offsets[node] + fixed.length(node);
        }
        int[] columns = new int[offsets[nodes]];
        DenseMatrix weights = new DenseMatrix(1, columns.length);
        float[] w = weights.data();
        int[] next = new int[nodes];
        for (int node = 0; node < nodes; node++) {
            next[node] = offsets[node] + fixed.length(node);
            System.arraycopy(fixed.indices(), fixed.start(node), columns, offsets[node], fixed.length(node));
            Arrays.fill(w, offsets[node], next[node], 1);
        }
        for (int p = 0; p < owners.length; p++) {
            int u = owners[p];
            int v = pairs.column(p);
            boolean present = forward[p] >= 0;
            forward[p] = present ? offsets[u] + 1 + forward[p] - edges.start(u) : next[u]++;
            backward[p] = present ? offsets[v] + 1 + edges.find(v, u) - edges.start(v) : next[v]++;
            columns[forward[p]] = v;
            columns[backward[p]] = u;
            w[forward[p]] += changes.value().get(0, p);
            w[backward[p]] = w[forward[p]];
        }
        return new WeightedEntries(
                new Sparsity(offsets, columns, nodes), Tensor.of(weights).from(changes, (g, sum) -> {
                    for (int p = 0; p < forward.length; p++) {
                        sum.data()[p] += g.data()[forward[p]] + g.data()[backward[p]];
                    }
                }));
    }
}

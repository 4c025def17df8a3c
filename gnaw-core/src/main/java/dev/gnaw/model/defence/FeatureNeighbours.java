package dev.gnaw.model.defence;

import dev.gnaw.graph.Graph;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.Normalisation;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Each node's most and least similar others by the cosine of their features, found a row at a time.
 *
 * @param nearest each node's nearest others, weighted by {@code cosine / sqrt(row sum x row sum)}
 * @param extremes the cosine of each node with its few most and few least similar others
 */
record FeatureNeighbours(SparseMatrix nearest, SparseMatrix extremes) {
    private static final int EXTREMES = 5;

    private record Row(SparseVector nearest, SparseVector extremes) {}

    /** Among the first nodes of the graph. The others have no neighbours and are nobody's. */
    static FeatureNeighbours of(Graph graph, int among, int count) {
        int nodes = graph.nodeCount();
        SparseMatrix unit = unitRows(graph.features(), among);
        SparseMatrix byFeature = unit.transpose();
        Row[] rows = new Row[nodes];
        Arrays.fill(rows, new Row(SparseVector.EMPTY, SparseVector.EMPTY));
        Parallel.blocks(among, 8L * among * among, (from, to) -> {
            for (int node = from; node < to; node++) {
                rows[node] = row(node, cosines(unit.row(node), byFeature), count);
            }
        });
        double[] sums =
                Arrays.stream(rows).mapToDouble(row -> row.nearest.sum()).toArray();
        return new FeatureNeighbours(
                SparseMatrix.ofRows(nodes, nodes, node -> normalised(rows[node].nearest, sums[node], sums)),
                SparseMatrix.ofRows(nodes, nodes, node -> rows[node].extremes));
    }

    /** Sparse features count as present or absent, as in the paper. Dense ones would then all be equal. */
    private static SparseMatrix unitRows(Matrix features, int count) {
        SparseMatrix rows = SparseMatrix.ofRows(count, features.columns(), features::row);
        boolean binarise = 2 * rows.storedCount() < (long) count * features.columns();
        return (SparseMatrix) Normalisation.L2.apply(binarise ? SparseMatrix.ofOnes(rows.sparsity()) : rows);
    }

    private static float[] cosines(SparseVector row, SparseMatrix byFeature) {
        float[] cosines = new float[byFeature.columns()];
        Sparsity holders = byFeature.sparsity();
        for (int at = 0; at < row.size(); at++) {
            float value = row.value(at);
            for (int e = holders.start(row.index(at)); e < holders.end(row.index(at)); e++) {
                cosines[holders.column(e)] += value * byFeature.value(e);
            }
        }
        return cosines;
    }

    private static Row row(int node, float[] cosines, int count) {
        Selection.Best most = new Selection.Best(Math.max(count, EXTREMES));
        // Most cosines are 0. Counting on from the node itself spreads those ties over the graph.
        Selection.Best least = new Selection.Best(EXTREMES);
        for (int step = 1; step < cosines.length; step++) {
            int other = node + step < cosines.length ? node + step : node + step - cosines.length;
            if (cosines[other] >= most.floor()) {
                most.offer(other, cosines[other]);
            }
            if (-cosines[other] > least.floor()) {
                least.offer(other, -cosines[other]);
            }
        }
        int[] ranked = most.items();
        return new Row(
                pick(Arrays.stream(ranked).limit(count).filter(other -> cosines[other] > 0), cosines),
                pick(IntStream.concat(Arrays.stream(ranked).limit(EXTREMES), Arrays.stream(least.items())), cosines));
    }

    private static SparseVector pick(IntStream others, float[] cosines) {
        return SparseVector.tabulate(others.distinct().sorted().toArray(), other -> cosines[other]);
    }

    private static SparseVector normalised(SparseVector row, double own, double[] sums) {
        float[] values = row.values().clone();
        for (int at = 0; at < values.length; at++) {
            values[at] /= (float) Math.sqrt(own * sums[row.index(at)]);
        }
        return new SparseVector(row.indices(), values);
    }
}

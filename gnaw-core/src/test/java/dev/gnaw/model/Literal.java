package dev.gnaw.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.RandomMatrices;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;

/** Dense arithmetic in doubles, to write formulas down as they are printed. */
public final class Literal {
    private Literal() {}

    public static double[][] tabulate(int rows, int columns, DenseMatrix.Element element) {
        double[][] result = new double[rows][columns];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                result[i][j] = element.at(i, j);
            }
        }
        return result;
    }

    public static double[][] of(Matrix matrix) {
        return tabulate(matrix.rows(), matrix.columns(), matrix.toDense()::get);
    }

    public static double[][] of(Adjacency edges) {
        return tabulate(edges.nodeCount(), edges.nodeCount(), (u, v) -> edges.hasEdge(u, v) ? 1 : 0);
    }

    public static double[][] withLoops(double[][] a) {
        return tabulate(a.length, a.length, (u, v) -> u == v ? 1 : a[u][v]);
    }

    /** Each entry over the roots of its two ends' row sums. */
    public static double[][] normalised(double[][] a) {
        double[] sums = Arrays.stream(a).mapToDouble(Literal::sum).toArray();
        return tabulate(a.length, a.length, (u, v) -> a[u][v] == 0 ? 0 : a[u][v] / Math.sqrt(sums[u] * sums[v]));
    }

    public static double[][] times(double[][] a, double[][] b) {
        return tabulate(a.length, b[0].length, (i, j) -> {
            double total = 0;
            for (int k = 0; k < b.length; k++) {
                total += a[i][k] * b[k][j];
            }
            return total;
        });
    }

    /** {@code a + multiple b}. A single row is added to every row. */
    public static double[][] plus(double[][] a, double multiple, double[][] b) {
        return tabulate(a.length, a[0].length, (i, j) -> a[i][j] + multiple * b[i % b.length][j]);
    }

    public static double[][] map(double[][] a, DoubleUnaryOperator function) {
        return tabulate(a.length, a[0].length, (i, j) -> function.applyAsDouble(a[i][j]));
    }

    public static double[][] transpose(double[][] a) {
        return tabulate(a[0].length, a.length, (i, j) -> a[j][i]);
    }

    public static double sum(double[] row) {
        return Arrays.stream(row).sum();
    }

    public static double[] softmax(double[] row) {
        double top = Arrays.stream(row).max().orElseThrow();
        double total = Arrays.stream(row).map(x -> Math.exp(x - top)).sum();
        return Arrays.stream(row).map(x -> Math.exp(x - top) / total).toArray();
    }

    /** The cosine of every two rows, which is 0 for a row of zeros. */
    public static double[][] cosines(double[][] x) {
        double[][] dots = times(x, transpose(x));
        return tabulate(
                x.length, x.length, (u, v) -> dots[u][v] == 0 ? 0 : dots[u][v] / Math.sqrt(dots[u][u] * dots[v][v]));
    }

    /** An untrained network, with no weight or bias at 0. */
    public static Network randomNetwork(String victim, Graph graph, long seed) {
        Architecture architecture = Victims.CATALOGUE.parse(victim);
        SplittableRandom random = new SplittableRandom(seed);
        Map<String, DenseMatrix> weights = new LinkedHashMap<>();
        for (Parameter parameter : architecture.parameters(graph.features().columns(), graph.classCount())) {
            DenseMatrix weight = RandomMatrices.dense(parameter.rows(), parameter.columns(), random);
            weights.put(parameter.name(), parameter.name().equals("gate") ? weight.map(Math::abs) : weight);
        }
        return new Network(architecture, weights);
    }

    public static double largestDifference(double[][] a, double[][] b) {
        assertThat(a).hasSameDimensionsAs(b);
        return Arrays.stream(plus(a, -1, b))
                .flatMapToDouble(Arrays::stream)
                .map(Math::abs)
                .max()
                .orElseThrow();
    }

    public static void assertClose(Matrix found, double[][] expected, double tolerance) {
        assertThat(largestDifference(of(found), expected)).isLessThanOrEqualTo(tolerance);
    }
}

package dev.gnaw.attack.global.metattack;

import static dev.gnaw.model.Literal.plus;
import static dev.gnaw.model.Literal.times;
import static dev.gnaw.model.Literal.transpose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.InputException;
import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Parameter;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MetattackTest {
    private static final int NODES = 70;
    private static final int STEPS = 25;

    private final Graph graph = new SocialGraph(NODES, 150, 8, 3, false).generate(1);
    private final int[] train = Selection.range(15);
    private final int[] judged = IntStream.range(15, NODES).toArray();
    private final MetaGradient.Weights start = new MetaGradient.Weights(
            Parameter.weight("first", 8, 4).draw(2),
            Parameter.weight("second", 4, 3).draw(2));

    @Test
    void theMetaGradientMatchesFiniteDifferencesThroughTheWholeTraining() {
        double[][] found = new double[NODES][];
        SparseMatrix normalised = Metattack.normalised(new EditableAdjacency(graph.adjacency(), NODES));
        new MetaGradient(graph.features(), normalised, train, graph.labels())
                .of(start, STEPS, judged)
                .forEachRow((row, node) -> found[node] = row.clone());
        double largest = 0;
        for (int u = 0; u < NODES; u++) {
            for (int v : new int[] {graph.adjacency().neighbours(u)[0], (u + 9) % NODES}) {
                double expected = (lossWith(u, v, 1e-5) - lossWith(u, v, -1e-5)) / 2e-5;
                assertThat(found[u][v]).isCloseTo(expected, within(1e-5));
                largest = Math.max(largest, Math.abs(expected));
            }
        }
        assertThat(largest).isGreaterThan(1e-2);
    }

    /** Trains with one pair's weight moved, and returns the judged nodes' mean cross-entropy. */
    private double lossWith(int u, int v, double shift) {
        double[][] a = Literal.of(graph.adjacency());
        a[u][v] += shift;
        a[v][u] += shift;
        double[][] s = Literal.normalised(Literal.withLoops(a));
        double[][] x = times(s, times(s, Literal.of(graph.features())));
        double[][] seen = Arrays.copyOf(x, train.length);
        double[][] first = Literal.of(start.first());
        double[][] second = Literal.of(start.second());
        double[][] firstVelocity = new double[8][4];
        double[][] secondVelocity = new double[4][3];
        for (int step = 0; step < STEPS; step++) {
            double[][] p = Arrays.stream(times(seen, times(first, second)))
                    .map(Literal::softmax)
                    .toArray(double[][]::new);
            double[][] g = times(
                    transpose(seen),
                    Literal.tabulate(p.length, 3, (i, c) -> (p[i][c] - (graph.label(i) == c ? 1 : 0)) / p.length));
            firstVelocity = plus(times(g, transpose(second)), 0.9, firstVelocity);
            secondVelocity = plus(times(transpose(first), g), 0.9, secondVelocity);
            first = plus(first, -0.1, firstVelocity);
            second = plus(second, -0.1, secondVelocity);
        }
        double[][] logits = times(x, times(first, second));
        return Arrays.stream(judged)
                .mapToDouble(node -> -Math.log(Literal.softmax(logits[node])[graph.label(node)]))
                .average()
                .orElseThrow();
    }

    @Test
    void refusesALargeGraphAndNamesPrbcd() {
        Graph large = new SocialGraph(20_001, 1, 1, 2, false).generate(1);
        assertThatThrownBy(() -> Metattack.defaults().check(large))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("20000 nodes", "prbcd");
    }
}

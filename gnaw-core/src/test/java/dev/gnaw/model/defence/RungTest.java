package dev.gnaw.model.defence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.Tape;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.GraphView;
import dev.gnaw.settings.Settings;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against values that were computed in doubles with the authors' own layer. */
class RungTest {
    private static final Graph GRAPH = Graph.of(Adjacency.of(5, new int[][] {{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}}));
    private static final Tensor OWN = Tensor.of(DenseMatrix.of(5, 2, 2, 0, 1, 0.5f, 3, -1, -2, 4, 0, 1));

    private static Rung rung(int hops) {
        return Settings.with(Rung.defaults(), "gamma=3:hops=" + hops);
    }

    @Test
    void givesTheAuthorsLogitsThoughAnEdgeIsCutAndReturns() {
        float[] first = {
            1.865041f,
            -0.164457f,
            1.840581f,
            -0.037870f,
            2.328396f,
            -0.227690f,
            -1.589173f,
            3.429924f,
            -0.456294f,
            1.633167f
        };
        float[] second = {
            1.928369f,
            -0.109542f,
            1.884117f,
            -0.145709f,
            2.195900f,
            -0.181482f,
            -1.278528f,
            3.004237f,
            -0.768111f,
            2.065853f
        };
        assertThat(rung(1).smooth(GraphView.of(GRAPH), OWN, true).value().toArray())
                .containsExactly(first, within(1e-5f));
        assertThat(rung(2).smooth(GraphView.of(GRAPH), OWN, true).value().toArray())
                .containsExactly(second, within(1e-5f));
    }

    @ParameterizedTest
    @CsvSource({
        "1, 4, true, 0.022059", "1, 2, true, 0.317663", "0, 3, true, -0.275036",
        "1, 4, false, 0.215094", "1, 2, false, 0.120646", "0, 3, false, -0.104521"
    })
    void givesBothGradientsInAPairsWeight(int u, int v, boolean exact, float expected) {
        Adjacency withPair = GRAPH.adjacency().hasEdge(u, v)
                ? GRAPH.adjacency()
                : GRAPH.adjacency().flip(5, List.of(new Flip(u, v)));
        Sparsity entries = GraphView.of(Graph.of(withPair)).entries();
        Tape tape = new Tape();
        Tensor weights = tape.variable(Edges.tabulate(
                        entries,
                        (i, e) -> e == entries.start(i) || GRAPH.adjacency().hasEdge(i, entries.column(e)) ? 1 : 0)
                .value());
        Tensor logits = rung(2).smooth(GraphView.of(GRAPH).reweighted(entries, weights), OWN, exact);
        tape.backward(logits, DenseMatrix.tabulate(5, 2, (node, c) -> node == 1 ? 1 - 2 * c : 0));

        int[] owners = entries.owners(entries.rows());
        double found = IntStream.range(0, entries.size())
                .filter(e -> Flip.key(owners[e], entries.column(e)) == Flip.key(u, v))
                .mapToDouble(e -> weights.gradient().get(0, e))
                .sum();
        assertThat(found).isCloseTo(expected, within(1e-4));
    }
}

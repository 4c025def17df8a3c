package dev.gnaw.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncrementalGcnTest {
    private static final int EDITS = 60;

    private final SplittableRandom random = new SplittableRandom(1);

    /** Makes the same random flip, injection or relinking in the state and in the graph. */
    private Graph edit(IncrementalGcn state, Graph graph) {
        int nodes = graph.nodeCount();
        SparseVector features = graph.features().row(random.nextInt(nodes));
        int u = random.nextInt(nodes);
        int[] around = graph.adjacency().neighbours(u);
        int v = around.length > 0 && random.nextBoolean() ? around[0] : (u + random.nextInt(1, nodes)) % nodes;
        Graph flipped = Perturbation.ofFlips(List.of(new Flip(u, v))).applyTo(graph);
        switch (random.nextInt(3)) {
            case 0 -> {
                state.flip(u, v);
                return flipped;
            }
            case 1 -> {
                Fake fake = new Fake(features, Selection.sample(Selection.range(nodes), random.nextInt(4), random));
                state.inject(fake);
                return Perturbation.ofFakes(List.of(fake)).applyTo(graph);
            }
            default -> {
                state.relink(u, features.times(state.weights().first()), v);
                return flipped.withFeatures(SparseMatrix.ofRows(
                        nodes,
                        graph.featureCount(),
                        i -> i == u ? features : graph.features().row(i)));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"BINARY, relu", "SIGNED, elu", "ISOLATED_NODES, relu", "DENSE, none"})
    void followsTheFullPassAndRollsBackExactly(Terrain terrain, String activation) {
        Graph graph = terrain.generate(2);
        Network network = Literal.randomNetwork("gcn:activation=" + activation, graph, 3);
        IncrementalGcn state = new IncrementalGcn(network.twoLayerGcn().orElseThrow(), graph, 2 * EDITS);
        for (int step = 0; step < EDITS; step++) {
            DenseMatrix before = state.allLogits(graph.nodeCount());
            Graph edited = edit(state, edit(state, graph));
            DenseMatrix after = state.allLogits(edited.nodeCount());
            Literal.assertClose(after, Literal.of(network.predict(edited).logits()), 2e-4);
            assertThat(IntStream.range(0, before.rows()))
                    .allMatch(v -> state.changed().contains(v) || Arrays.equals(before.values(v), after.values(v)));
            if (random.nextBoolean()) {
                state.commit();
                graph = edited;
            } else {
                state.rollback();
                assertThat(state.allLogits(state.edges().nodeCount())).isEqualTo(before);
            }
        }
    }

    @Test
    void aToleranceBoundsTheErrorHoweverManyEditsThereAre() {
        double tolerance = 0.05;
        Graph graph = Terrain.DENSE.generate(2);
        Network network = Literal.randomNetwork("gcn", graph, 3);
        IncrementalGcn state = new IncrementalGcn(network.twoLayerGcn().orElseThrow(), graph, 5 * EDITS, tolerance);
        for (int step = 0; step < 5 * EDITS; step++) {
            graph = edit(state, graph);
            state.commit();
        }
        DenseMatrix exact = network.predict(graph).logits();
        for (int node = 0; node < graph.nodeCount(); node++) {
            // Each of the node's d + 1 messages is off by at most the tolerance, and their sum is scaled by the root.
            assertThat(state.logits(node))
                    .containsExactly(exact.values(node), within(tolerance * Math.sqrt(graph.degree(node) + 1)));
        }
    }

    @Test
    void anAnchorSetsTheLogitsAndLeavesTheirChanges() {
        Graph graph = Terrain.BINARY.generate(2);
        Network network = Literal.randomNetwork("gcn", graph, 3);
        IncrementalGcn state = new IncrementalGcn(network.twoLayerGcn().orElseThrow(), graph, 0);
        state.anchor(new DenseMatrix(Terrain.NODES, 3));
        state.flip(1, 2);
        Graph flipped = Perturbation.ofFlips(List.of(new Flip(1, 2))).applyTo(graph);
        Literal.assertClose(
                state.allLogits(Terrain.NODES),
                Literal.plus(
                        Literal.of(network.predict(flipped).logits()),
                        -1,
                        Literal.of(network.predict(graph).logits())),
                1e-4);
    }

    @Test
    void anAverageOfNetworksGivesTheMeanOfTheirLogits() {
        Graph graph = Terrain.BINARY.generate(2);
        Network one = Literal.randomNetwork("gcn", graph, 3);
        Network other = Literal.randomNetwork("gcn", graph, 4);
        double[][] sum = Literal.plus(
                Literal.of(one.predict(graph).logits()),
                1,
                Literal.of(other.predict(graph).logits()));
        Network average = TwoLayerGcn.average(List.of(
                        one.twoLayerGcn().orElseThrow(), other.twoLayerGcn().orElseThrow()))
                .toNetwork();
        Literal.assertClose(average.predict(graph).logits(), Literal.map(sum, x -> x / 2), 1e-4);
    }
}

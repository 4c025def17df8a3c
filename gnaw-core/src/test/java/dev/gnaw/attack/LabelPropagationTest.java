package dev.gnaw.attack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Network;
import dev.gnaw.model.incremental.IncrementalGcn;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelPropagationTest {
    @ParameterizedTest
    @CsvSource({"BINARY,0.01,0.02", "ISOLATED_NODES,0.01,0.02", "DENSE,0.01,0.02", "BINARY,0,0.002"})
    void theRefreshStaysCloseToSmoothingAnew(Terrain terrain, double tolerance, double largestError) {
        Graph graph = terrain.generate(1);
        Network network = Literal.randomNetwork("gcn", graph, 2);
        int fakes = 30;
        IncrementalGcn model = new IncrementalGcn(network.twoLayerGcn().orElseThrow(), graph, fakes, tolerance);
        LabelPropagation refreshed = smoothed(network, graph, fakes);
        SplittableRandom random = new SplittableRandom(3);
        for (int i = 0; i < fakes; i++) {
            Fake fake = new Fake(
                    graph.features().row(i), Selection.sample(Selection.range(Terrain.NODES), 1 + i % 5, random));
            model.inject(fake);
            refreshed.refresh(fake.links(), model);
            model.commit();
            graph = Perturbation.ofFakes(List.of(fake)).applyTo(graph);
            assertThat(Literal.largestDifference(distributions(refreshed), distributions(smoothed(network, graph, 0))))
                    .isLessThan(largestError);
        }
    }

    @Test
    void aNodeWithNoEdgeKeepsItsOwnPrediction() {
        Graph graph = Terrain.ISOLATED_NODES.generate(1);
        Network network = Literal.randomNetwork("gcn", graph, 2);
        assertThat(smoothed(network, graph, 0).distribution(0))
                .containsExactly(network.predict(graph).probabilities(0), within(1e-5));
    }

    private static LabelPropagation smoothed(Network network, Graph graph, int fakes) {
        return new LabelPropagation(graph.adjacency(), network.predict(graph).logits(), 0.9, fakes);
    }

    private static double[][] distributions(LabelPropagation smoothed) {
        return IntStream.range(0, Terrain.NODES)
                .mapToObj(smoothed::distribution)
                .toArray(double[][]::new);
    }
}

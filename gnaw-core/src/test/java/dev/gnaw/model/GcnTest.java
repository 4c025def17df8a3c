package dev.gnaw.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GcnTest {
    @Test
    void withoutBiasesItIsTheGcnWhoseBiasesAreZero() {
        Graph graph = Terrain.BINARY.generate(1);
        Network network = Literal.randomNetwork("gcn:bias=false", graph, 2);
        assertThat(network.weights()).containsOnlyKeys(Gcn.weightName(1), Gcn.weightName(2));
        assertThat(network.twoLayerGcn()
                        .orElseThrow()
                        .toNetwork()
                        .predict(graph)
                        .logits())
                .isEqualTo(network.predict(graph).logits());
    }

    @ParameterizedTest
    @EnumSource(names = {"BINARY", "DENSE"})
    void inputDropoutActsInTrainingOnlyAndKeepsTheMean(Terrain terrain) {
        Graph graph = terrain.generate(1);
        Network network = Literal.randomNetwork("gcn:layers=1:input-dropout=0.5", graph, 2);
        GraphView view = GraphView.around(graph, new int[] {0, 1, 2});
        DenseMatrix exact = network.logits(view).value();
        assertThat(new Network(Victims.CATALOGUE.parse("gcn:layers=1"), network.weights())
                        .logits(view)
                        .value())
                .isEqualTo(exact);

        Pass training = Pass.training(view, name -> Tensor.of(network.weight(name)), new SplittableRandom(3));
        assertThat(network.architecture().logits(training).value().toArray())
                .isNotEqualTo(network.architecture().logits(training).value().toArray());
        int passes = 4000;
        DenseMatrix mean = new DenseMatrix(exact.rows(), exact.columns());
        for (int i = 0; i < passes; i++) {
            mean.add(1f / passes, network.architecture().logits(training).value());
        }
        assertThat(mean.toArray()).containsExactly(exact.toArray(), within(0.1f));
    }

    @Test
    void aLargeFocusedViewThatMultipliesLastGivesTheSameLogits() {
        Graph graph = new SocialGraph(4000, 20_000, 16, 40, true).generate(1);
        Network network = Literal.randomNetwork("gcn:hidden=64", graph, 2);
        int[] focus = Selection.range(400);
        assertThat(network.logits(GraphView.around(graph, focus)).value().toArray())
                .containsExactly(network.predict(graph).logits().select(focus).toArray(), within(1e-3f));
    }

    @Test
    void pygNormalisationSubtractsTheLeastValueOfTheWholeGraph() {
        Graph graph =
                Graph.of(Adjacency.of(3, new int[][] {{0, 1}})).withFeatures(DenseMatrix.of(3, 2, 1, 3, 2, 2, -5, 0));
        DenseMatrix focused = GraphView.around(graph, new int[] {0})
                .featureMatrix(Normalisation.PYG, 1)
                .toDense();
        assertThat(focused.toArray()).containsExactly(new float[] {6f / 14, 8f / 14}, within(1e-6f));
    }
}

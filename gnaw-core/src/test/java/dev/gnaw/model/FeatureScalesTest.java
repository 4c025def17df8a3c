package dev.gnaw.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.DenseMatrix;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FeatureScalesTest {
    private static final Graph GRAPH = Terrain.SIGNED.generate(1);

    private static Graph inUnits(double unit) {
        DenseMatrix features = GRAPH.features().toDense();
        return GRAPH.withFeatures(DenseMatrix.tabulate(
                features.rows(), features.columns(), (node, at) -> features.get(node, at) * (at % 2 == 0 ? unit : 1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcn", "sage", "student"})
    void theUnitOfALargeFeatureChangesNoLogit(String victim) {
        Architecture architecture = Victims.CATALOGUE.parse(victim + ":epochs=20");
        Split split = Split.stratified(GRAPH, 0.3, 0.2, 1);
        Function<Graph, Prediction> learnt =
                graph -> architecture.train(graph, split, 1).predict(graph);
        assertThat(learnt.apply(inUnits(128))
                        .gapTo(learnt.apply(inUnits(65_536)).logits()))
                .isLessThan(1e-3);
    }
}

package dev.gnaw.attack.injection.greedy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.attack.ExpectedAccuracy;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Network;
import dev.gnaw.model.incremental.IncrementalGcn;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class IncrementalObjectiveTest {
    private final Graph graph = Terrain.SIGNED.generate(1);
    private final Network network = Literal.randomNetwork("gcn:activation=elu:hidden=6", graph, 2);
    private final ExpectedAccuracy objective = ExpectedAccuracy.of(
            Knowledge.of(graph, Split.stratified(graph, 0.1, 0.1, 3)),
            network.predict(graph).logits(),
            0.5);
    private final IncrementalObjective tracked = new IncrementalObjective(
            new IncrementalGcn(network.twoLayerGcn().orElseThrow(), graph, 1), objective, Integer.MAX_VALUE);
    private final Fake fake = new Fake(graph.features().row(0), 3, 14, 15);

    private double accuracyWith(SparseVector features) {
        Graph attacked =
                Perturbation.ofFakes(List.of(new Fake(features, fake.links()))).applyTo(graph);
        return objective.total(network.predict(attacked).logits());
    }

    @Test
    void theGainIsTheFallInTheObjective() {
        tracked.model().inject(fake);
        double fall = objective.total(network.predict(graph).logits()) - accuracyWith(fake.features());
        assertThat(tracked.gain()).isCloseTo(fall, within(1e-4));
    }

    @Test
    void theDescentIsTheUnitVectorAgainstTheGradient() {
        int features = graph.featureCount();
        double[] fall = new double[features];
        for (int f = 0; f < features; f++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                float[] moved = fake.features().toArray(features);
                moved[f] += sign / 32f;
                fall[f] -= sign * accuracyWith(SparseVector.of(moved));
            }
        }
        double length = Math.sqrt(Arrays.stream(fall).map(x -> x * x).sum());
        assertThat(tracked.descent(tracked.model().inject(fake)).values(0))
                .containsExactly(Arrays.stream(fall).map(x -> x / length).toArray(), within(2e-3));
    }

    @Test
    void aHubsSurveyedGradientAgreesWithItsNeighboursOwn() {
        IncrementalObjective surveyed = new IncrementalObjective(
                new IncrementalGcn(network.twoLayerGcn().orElseThrow(), graph, 1), objective, 0);
        DenseMatrix exact = tracked.descent(tracked.model().inject(fake));
        int injected = surveyed.model().inject(fake);
        assertThat(surveyed.descent(injected).dot(0, exact, 0))
                .as("before the survey")
                .isLessThan(0.99f);
        surveyed.surveyHubs();
        assertThat(surveyed.descent(injected).dot(0, exact, 0)).isGreaterThan(0.99f);
    }
}

package dev.gnaw.attack.injection.greedy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.search.Objective;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Network;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.model.incremental.IncrementalGcn;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IncrementalObjectiveTest {
    private final Graph graph = Terrain.SIGNED.generate(1);
    private final Network network = Literal.randomNetwork("gcn:activation=elu:hidden=6", graph, 2);
    private final Objective objective = Objective.of(
                    Knowledge.of(graph, Split.stratified(graph, 0.1, 0.1, 3)),
                    network.predict(graph).logits(),
                    DecisionRule.ARGMAX)
            .shaped(20, 0);
    private final Fake fake = new Fake(graph.features().row(0), 3, 14, 15);

    private IncrementalObjective tracked(int hubDegree) {
        IncrementalObjective tracked = new IncrementalObjective(
                new IncrementalGcn(network.twoLayerGcn().orElseThrow(), graph, 1, 0, hubDegree), objective);
        tracked.survey();
        return tracked;
    }

    private DenseMatrix logitsWith(SparseVector features) {
        return network.predict(Perturbation.ofFakes(List.of(new Fake(features, fake.links())))
                        .applyTo(graph))
                .logits();
    }

    @Test
    void theGainIsTheRiseInTheObjective() {
        IncrementalObjective tracked = tracked(Integer.MAX_VALUE);
        tracked.model().inject(fake);
        double rise = objective.total(logitsWith(fake.features()))
                - objective.total(network.predict(graph).logits());
        assertThat(tracked.gain()).isCloseTo(rise, withinPercentage(1));
    }

    @Test
    void aRollbackLeavesNoGain() {
        IncrementalObjective tracked = tracked(3);
        tracked.model().inject(fake);
        double gain = tracked.gain();
        tracked.rollback();
        tracked.model().inject(fake);
        assertThat(tracked.gain()).isNotZero().isEqualTo(gain);
    }

    @Test
    void theAscentIsTheUnitVectorAlongTheGradient() {
        int features = graph.featureCount();
        DenseMatrix slopes = objective.gradient(logitsWith(fake.features()));
        double[] rise = new double[features];
        for (int f = 0; f < features; f++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                float[] moved = fake.features().toArray(features);
                moved[f] += sign / 32f;
                DenseMatrix logits = logitsWith(SparseVector.of(moved));
                rise[f] += sign
                        * IntStream.range(0, graph.nodeCount())
                                .mapToDouble(node -> slopes.dot(node, logits, node))
                                .sum();
            }
        }
        double length = Math.sqrt(Arrays.stream(rise).map(x -> x * x).sum());
        IncrementalObjective tracked = tracked(Integer.MAX_VALUE);
        assertThat(tracked.ascent(tracked.model().inject(fake)).values(0))
                .containsExactly(Arrays.stream(rise).map(x -> x / length).toArray(), within(2e-3));
    }

    @Test
    void aHubsSurveyedGradientAgreesWithItsNeighboursOwn() {
        IncrementalObjective exact = tracked(Integer.MAX_VALUE);
        DenseMatrix wanted = exact.ascent(exact.model().inject(fake));
        IncrementalObjective surveyed = tracked(0);
        int injected = surveyed.model().inject(fake);
        surveyed.survey();
        assertThat(surveyed.ascent(injected).dot(0, wanted, 0)).isGreaterThan(0.999f);
    }

    @Test
    void aSurveyMakesTheLogitsExactAgain() {
        IncrementalObjective tracked = tracked(2);
        tracked.model().inject(fake);
        DenseMatrix exact = logitsWith(fake.features());
        DenseMatrix error = tracked.model().allLogits(exact.rows());
        error.add(-1, exact);
        assertThat(IntStream.range(0, error.rows())
                        .mapToDouble(node -> error.dot(node, node))
                        .sum())
                .as("while the hubs wait")
                .isGreaterThan(1e-3);
        tracked.survey();
        Literal.assertClose(tracked.model().allLogits(exact.rows()), Literal.of(exact), 1e-4);
    }
}

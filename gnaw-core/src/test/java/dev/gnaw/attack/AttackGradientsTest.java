package dev.gnaw.attack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.RandomMatrices;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Network;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The gradients that attacks follow, against central differences. */
class AttackGradientsTest {
    private static final float STEP = 1f / 128;

    private final Graph graph = new SocialGraph(16, 40, 12, 3, false).generate(1);
    private final SplittableRandom random = new SplittableRandom(2);

    @Test
    void ofTheExpectedAccuracy() {
        DenseMatrix logits = RandomMatrices.dense(16, 3, random);
        Knowledge knowledge = Knowledge.of(graph, Split.stratified(graph, 0.2, 0.1, 1));
        ExpectedAccuracy objective = ExpectedAccuracy.of(knowledge, logits, 0.5);
        double[][] expected = Literal.tabulate(16, 3, (i, c) -> {
            DoubleUnaryOperator total = shift -> {
                DenseMatrix moved = logits.copy();
                moved.add(i, c, (float) shift);
                return objective.total(moved);
            };
            return -slope(total);
        });
        Literal.assertClose(objective.descent(logits), expected, 2e-4);
        assertThat(objective.descent(logits).values(knowledge.split().train()[0]))
                .containsOnly(0);
    }

    /** GNNGuard and the soft median are missing because their edge gradients are approximate by design. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "gcn:activation=elu",
                "gcn:activation=elu:layers=3:hidden=4",
                "sgc",
                "gat:activation=elu:slope=1:heads=2",
                "sage:activation=elu",
                "appnp:hidden=8",
                "jaccard:activation=elu",
                "simpgcn:activation=elu:neighbours=3"
            })
    void ofSoftFlips(String victim) {
        Network network = Literal.randomNetwork(victim, graph, 3);
        long[] pairs = IntStream.range(1, 16).mapToLong(v -> Flip.key(v, v / 3)).toArray();
        SoftFlips soft = new SoftFlips(GraphView.of(graph), pairs);
        DenseMatrix probe = RandomMatrices.dense(16, 3, random);
        float[] strengths = new float[pairs.length];
        Arrays.fill(strengths, 0.3f);
        float[] found = soft.gradient(network, strengths, logits -> probe);
        double largest = 0;
        for (int p = 0; p < pairs.length; p++) {
            int pair = p;
            double expected = slope(shift -> {
                float[] moved = strengths.clone();
                moved[pair] += (float) shift;
                DenseMatrix logits = logitsAt(soft, network, moved);
                return IntStream.range(0, 16)
                        .mapToDouble(i -> logits.dot(i, probe, i))
                        .sum();
            });
            assertThat((double) found[p]).isCloseTo(expected, within(3e-3 * (1 + Math.abs(expected))));
            largest = Math.max(largest, Math.abs(expected));
        }
        assertThat(largest).isGreaterThan(0.1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcn", "sgc", "gat", "sage", "appnp", "jaccard", "gnnguard", "simpgcn", "soft-median"})
    void aSoftFlipIsNoneAtZeroAndWholeAtOne(String victim) {
        Network network = Literal.randomNetwork(victim, graph, 3);
        List<Flip> flips =
                IntStream.range(1, 16).mapToObj(v -> new Flip(v, v / 3)).toList();
        SoftFlips soft = new SoftFlips(
                GraphView.of(graph),
                flips.stream().mapToLong(flip -> Flip.key(flip.u(), flip.v())).toArray());
        float[] strengths = new float[flips.size()];
        Literal.assertClose(
                logitsAt(soft, network, strengths),
                Literal.of(network.predict(graph).logits()),
                1e-3);
        Arrays.fill(strengths, 1);
        Graph flipped = Perturbation.ofFlips(flips).applyTo(graph);
        Literal.assertClose(
                logitsAt(soft, network, strengths),
                Literal.of(network.predict(flipped).logits()),
                1e-3);
    }

    @Test
    void aRepeatedPairCountsOnlyWhereItFirstStands() {
        Network network = Literal.randomNetwork("gcn", graph, 3);
        DenseMatrix probe = RandomMatrices.dense(16, 3, random);
        long[] pairs = {Flip.key(9, 2), Flip.key(1, 2), Flip.key(2, 9)};
        float[] once = new SoftFlips(GraphView.of(graph), Arrays.copyOf(pairs, 2))
                .gradient(network, new float[] {0.3f, 0.6f}, logits -> probe);
        assertThat(new SoftFlips(GraphView.of(graph), pairs)
                        .gradient(network, new float[] {0.3f, 0.6f, 1}, logits -> probe))
                .containsExactly(once[0], once[1], 0);
        assertThat(once).doesNotContain(0);
    }

    private static DenseMatrix logitsAt(SoftFlips soft, Network network, float[] strengths) {
        AtomicReference<DenseMatrix> seen = new AtomicReference<>();
        soft.gradient(network, strengths, logits -> seen.updateAndGet(none -> logits));
        return seen.get();
    }

    private static double slope(DoubleUnaryOperator function) {
        return (function.applyAsDouble(STEP) - function.applyAsDouble(-STEP)) / (2 * STEP);
    }
}

package dev.gnaw.attack.targeted;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The targeted attacks' fast paths, against rebuilding the graph. */
class FlipScoresTest {
    private static final int NODES = 24;

    /** Two adjacent targets, a third near them, and a fourth with no edge. */
    private static List<Target> targets(Graph graph) {
        int first = IntStream.range(1, NODES)
                .filter(v -> graph.degree(v) > 1)
                .findFirst()
                .orElseThrow();
        int[] around = graph.adjacency().neighbours(first);
        return IntStream.of(first, around[0], around[1], 0)
                .mapToObj(node -> new Target(node, graph.label(node)))
                .toList();
    }

    private static Graph graph(int edges) {
        Graph graph = new SocialGraph(NODES, edges, 12, 3, false).generate(edges);
        return graph.withAdjacency(graph.adjacency().filter((u, v) -> u != 0));
    }

    private static Flip anyFlip(List<Target> targets, SplittableRandom random) {
        int u = targets.get(random.nextInt(targets.size())).node();
        return new Flip(u, (u + random.nextInt(1, NODES)) % NODES);
    }

    private static Graph flipped(Graph graph, Flip flip) {
        return Perturbation.ofFlips(List.of(flip)).applyTo(graph);
    }

    @ParameterizedTest
    @ValueSource(ints = {26, 32, 50, 140})
    void linearScoresAreTheMarginsAfterEachFlip(int edges) {
        Graph graph = graph(edges);
        TwoLayerGcn linear = Literal.randomNetwork("gcn:hidden=4", graph, 1)
                .twoLayerGcn()
                .orElseThrow()
                .linearised();
        List<Target> targets = targets(graph);
        LinearScores scores = new LinearScores(linear, graph);
        SplittableRandom random = new SplittableRandom(edges);
        for (int step = 0; step < 6; step++) {
            Map<Integer, double[]> rows = new HashMap<>();
            scores.forEachRow(targets, (u, row) -> rows.put(u, row.clone()));
            for (Target end : targets) {
                for (int v = 0; v < NODES; v++) {
                    if (v != end.node()) {
                        Prediction after = linear.toNetwork().predict(flipped(graph, new Flip(end.node(), v)));
                        assertThat(rows.get(end.node())[v]).isCloseTo(summedMargin(after, targets), within(1e-4));
                    }
                }
            }
            Flip flip = anyFlip(targets, random);
            scores.flip(flip);
            graph = flipped(graph, flip);
        }
    }

    private static double summedMargin(Prediction prediction, List<Target> targets) {
        return targets.stream()
                .mapToDouble(target -> {
                    double[] logits = prediction.logits().values(target.node());
                    return logits[Selection.argMaxExcept(logits, target.label())] - logits[target.label()];
                })
                .sum();
    }

    @ParameterizedTest
    @CsvSource({"26, CROSS_ENTROPY, relu", "32, PROBABILITY_MARGIN, elu", "140, PROBABILITY_MARGIN, relu"})
    void theClosedFormGradientIsTheTapes(int edges, TargetLoss loss, String activation) {
        Graph graph = graph(edges);
        Network network = Literal.randomNetwork("gcn:hidden=6:activation=" + activation, graph, 1);
        List<Target> targets = targets(graph);
        FlipModel fast = new GcnFlipModel(network.twoLayerGcn().orElseThrow(), graph);
        FlipModel slow = new TapeFlipModel(network, () -> network, graph);
        double[][] clean = gradients(slow, targets, loss);
        assertThat(Literal.largestDifference(clean, new double[targets.size()][NODES]))
                .isGreaterThan(0.01);
        SplittableRandom random = new SplittableRandom(edges);
        for (int step = 0; step < 6; step++) {
            assertThat(Literal.largestDifference(gradients(fast, targets, loss), gradients(slow, targets, loss)))
                    .isLessThan(1e-4);
            Flip flip = anyFlip(targets, random);
            fast.flip(flip);
            slow.flip(flip);
        }
        for (FlipModel model : List.of(fast, slow)) {
            model.reset();
            assertThat(Literal.largestDifference(gradients(model, targets, loss), clean))
                    .isLessThan(1e-4);
        }
    }

    private static double[][] gradients(FlipModel model, List<Target> targets, TargetLoss loss) {
        List<double[]> rows = new ArrayList<>();
        model.gradients(targets, loss, (node, row) -> rows.add(row.clone()));
        return rows.toArray(double[][]::new);
    }
}

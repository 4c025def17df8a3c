package dev.gnaw.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every model in the catalogue promises. */
@ParameterizedClass
@MethodSource("names")
class VictimContractTest {
    private static final int NODES = 150;
    private static final int CLASSES = 3;
    private static final int WORDS = 24;

    private static final Graph GRAPH = easyGraph();
    private static final Split SPLIT = Split.stratified(GRAPH, 0.3, 0.2, 1);

    private final Architecture victim;
    private final Architecture brief;

    VictimContractTest(String name) {
        victim = Victims.CATALOGUE.parse(name);
        brief = Settings.with(victim, "epochs", 10);
    }

    static List<String> names() {
        return Victims.CATALOGUE.names();
    }

    /** Each class favours its own words, and links mostly to itself. The last node has no edge. */
    private static Graph easyGraph() {
        SplittableRandom random = new SplittableRandom(7);
        int[][] edges = IntStream.range(0, NODES - 1)
                .mapToObj(u -> new int[] {u, (u + (u % 15 == 0 ? 1 : CLASSES * random.nextInt(1, 9))) % (NODES - 3)})
                .filter(edge -> edge[0] < NODES - 30)
                .toArray(int[][]::new);
        DenseMatrix words = DenseMatrix.tabulate(
                NODES,
                WORDS,
                (node, word) -> random.nextDouble() < (node % CLASSES == word % CLASSES ? 0.6 : 0.05) ? 1 : 0);
        return Graph.of(Adjacency.of(NODES, edges))
                .withFeatures(SparseMatrix.ofRows(NODES, WORDS, words::row))
                .withLabels(
                        IntStream.range(0, NODES).map(node -> node % CLASSES).toArray(), CLASSES);
    }

    @Test
    void learnsAnEasyGraph() {
        assertThat(victim.train(GRAPH, SPLIT, 1).predict(GRAPH).accuracy(SPLIT.test()))
                .isGreaterThan(0.9);
    }

    @Test
    void theSeedDecidesTheWeights() {
        assertThat(brief.train(GRAPH, SPLIT, 1).weights())
                .isEqualTo(brief.train(GRAPH, SPLIT, 1).weights())
                .isNotEqualTo(brief.train(GRAPH, SPLIT, 2).weights());
    }

    @Test
    void testLabelsDoNotReachTraining() {
        int[] labels = GRAPH.labels();
        Arrays.stream(SPLIT.test()).forEach(node -> labels[node] = (labels[node] + 1) % CLASSES);
        assertThat(victim.train(GRAPH.withLabels(labels, CLASSES), SPLIT, 1).weights())
                .isEqualTo(victim.train(GRAPH, SPLIT, 1).weights());
    }

    @Test
    void aFocusedViewGivesTheSameLogits() {
        Network network = brief.train(GRAPH, SPLIT, 1);
        DenseMatrix all = network.logits(GraphView.of(GRAPH)).value();
        for (int[] focus : List.of(new int[] {40}, new int[] {NODES - 1}, new int[] {90, 3, 17}, SPLIT.test())) {
            assertThat(network.logits(GraphView.around(GRAPH, focus)).value().toArray())
                    .containsExactly(all.select(focus).toArray(), within(1e-5f));
        }
    }

    @Test
    void keepsNothingOfTheGraphThatItSaw() {
        Network used = brief.train(GRAPH, SPLIT, 1);
        Network fresh = new Network(Victims.CATALOGUE.parse(Victims.CATALOGUE.spell(brief)), used.weights());
        Graph other = GRAPH.induced(Selection.shuffled(Selection.range(NODES), new SplittableRandom(8)));
        assertThat(used.predict(GRAPH).logits())
                .isNotEqualTo(used.predict(other).logits());
        assertThat(used.predict(other).logits()).isEqualTo(fresh.predict(other).logits());
    }

    @Test
    void trainsFor200EpochsWithNoValidationNodes() {
        Split split = new Split(SPLIT.train(), new int[0], SPLIT.test());
        assertThat(Settings.with(victim, "epochs", "auto")
                        .train(GRAPH, split, 1)
                        .weights())
                .isEqualTo(Settings.with(victim, "epochs", 200)
                        .train(GRAPH, split, 1)
                        .weights())
                .isNotEqualTo(Settings.with(victim, "epochs", 199)
                        .train(GRAPH, split, 1)
                        .weights());
    }

    @Test
    void trainsToTheSameWeightsOnAnyNumberOfThreads() {
        Architecture longer = Settings.with(victim, "epochs", 40);
        assertThat(Parallel.withThreads(3, () -> longer.train(GRAPH, SPLIT, 1)).weights())
                .isEqualTo(Parallel.withThreads(1, () -> longer.train(GRAPH, SPLIT, 1))
                        .weights());
    }
}

package dev.gnaw.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.autodiff.Losses;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EarlyStoppingTest {
    private static final Graph GRAPH = new SocialGraph(300, 700, 30, 3, false).generate(1);
    private static final Split SPLIT = Split.stratified(GRAPH, 0.2, 0.2, 2);

    @ParameterizedTest
    @CsvSource({"1, 100, 1", "1, 100, 3", "3, 100, 1", "3, 100, 3", "3, 4, 50"})
    void keepsWhatValidatingAfterEachStepWouldKeep(int threads, int epochs, int patience) {
        List<Network> stepped = new ArrayList<>();
        train(epochs + 1, epochs + 1, (epoch, current, clean) -> {
            stepped.add(current.copy());
            return clean;
        });
        int[] nodes = SPLIT.validation();
        Comparator<Network> byScore = Comparator.<Network>comparingDouble(
                        network -> network.predict(GRAPH).accuracy(nodes))
                .thenComparingDouble(network -> -Losses.crossEntropy(
                                network.logits(GraphView.around(GRAPH, nodes)), GRAPH.labelsOf(nodes))
                        .value()
                        .get(0, 0));
        int best = 1;
        for (int steps = 2; steps <= Math.min(epochs, best + patience); steps++) {
            best = byScore.compare(stepped.get(steps), stepped.get(best)) > 0 ? steps : best;
        }

        Network kept = Parallel.withThreads(threads, () -> train(epochs, patience, EpochHook.NONE));

        assertThat(kept.weights()).isEqualTo(stepped.get(best).weights());
    }

    private static Network train(int epochs, int patience, EpochHook hook) {
        return new Training(OptionalInt.of(epochs), patience, 0.01, 5e-4).fit(Gcn.defaults(), GRAPH, SPLIT, 3, hook);
    }

    @ParameterizedTest
    @CsvSource({"10000, 1, 0", "12000, 1, 1", "12000, 10, 0"})
    void amongManyNodesASmallGainIsKeptButRenewsNoPatience(int nodes, int gain, int waited) {
        Graph ranked = Graph.of(Adjacency.of(nodes, new int[0][]))
                .withFeatures(DenseMatrix.tabulate(nodes, 1, (node, feature) -> node));
        GraphView view = GraphView.around(ranked, Selection.range(nodes));
        EarlyStopping stopping = new EarlyStopping(new int[nodes], new float[] {1, 1}, OptionalInt.empty());

        stopping.consider(rightOnFirst(0), view);
        stopping.consider(rightOnFirst(5000), view);
        stopping.consider(rightOnFirst(5000 + gain), view);

        assertThat(stopping.best()).contains(rightOnFirst(5000 + gain));
        assertThat(stopping.waited()).isEqualTo(waited);
    }

    /** Gives class 0 to the nodes whose one feature is below the count. */
    private static Network rightOnFirst(int count) {
        return new Network(
                Victims.CATALOGUE.parse("gcn:layers=1"),
                Map.of(
                        Gcn.weightName(1), DenseMatrix.of(1, 2, 0, 1),
                        Gcn.biasName(1), DenseMatrix.of(1, 2, count - 0.5f, 0)));
    }
}

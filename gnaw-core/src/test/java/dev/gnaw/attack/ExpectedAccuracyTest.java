package dev.gnaw.attack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ExpectedAccuracyTest {
    private static final Graph GRAPH = new SocialGraph(600, 6000, 20, 3, false).generate(1);

    @Test
    void neighboursCorrectThePredictionsWhereTheyShareLabels() {
        assertThat(changedBeliefs(GRAPH)).isNotEmpty().allMatch(node -> node % 4 == 0);
    }

    @Test
    void thePredictionsStandWhereNeighboursSayNothing() {
        int[] shuffled = Selection.shuffled(GRAPH.labels(), new SplittableRandom(2));
        assertThat(changedBeliefs(GRAPH.withLabels(shuffled, 3))).isEmpty();
    }

    /** The test nodes whose belief differs from its prediction, where every fourth is wrong and all are unsure. */
    private static List<Integer> changedBeliefs(Graph graph) {
        Split split = Split.stratified(graph, 0.1, 0.1, 3);
        DenseMatrix logits = DenseMatrix.tabulate(
                graph.nodeCount(), 3, (node, c) -> c == (graph.label(node) + (node % 4 == 0 ? 1 : 0)) % 3 ? 0.5 : 0);
        ExpectedAccuracy objective = ExpectedAccuracy.of(Knowledge.of(graph, split), logits, 1);
        return Arrays.stream(split.test())
                .filter(node -> objective.believedLabel(node) != logits.argMax(node))
                .boxed()
                .toList();
    }
}

package dev.gnaw.model.certified;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.autodiff.Edges;
import dev.gnaw.autodiff.FiniteDifferences;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.RandomMatrices;
import dev.gnaw.math.Sparsity;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistilledTest {
    private static final Graph GRAPH = Terrain.SIGNED.generate(1);
    private static final Split SPLIT = Split.stratified(GRAPH, 0.05, 0.05, 1);

    /** Names a class by the first feature's sign, whatever the labels are. */
    private static final Model TEACHER = graph -> new Prediction(
            graph,
            DenseMatrix.tabulate(
                    graph.nodeCount(), 3, (node, c) -> c == (graph.featureColumn(0)[node] > 0 ? 2 : 0) ? 5 : 0));

    @Test
    void theStudentLearnsWhatItsTeacherSaysAndTheTrueLabelsOfTheTrainingNodes() {
        Prediction learnt = Student.defaults().distil(TEACHER, GRAPH, SPLIT, 1).predict(GRAPH);
        Prediction taught = TEACHER.predict(GRAPH);
        assertThat(Arrays.stream(SPLIT.test())).allMatch(node -> learnt.label(node) == taught.label(node));
        assertThat(learnt.accuracy(SPLIT.train())).isEqualTo(1);
    }

    @Test
    void refusesATeacherOfOtherClasses() {
        Graph two = Terrain.TWO_CLASSES.generate(1);
        assertThatThrownBy(() -> Student.defaults().distil(TEACHER, two, Split.stratified(two, 0.2, 0.2, 1), 1))
                .isInstanceOf(InputException.class)
                .hasMessage("the teacher has 3 classes, and the graph 2");
    }

    @Test
    void theLossHasItsGradient() {
        SplittableRandom random = new SplittableRandom(1);
        SoftLabels labels =
                new SoftLabels(SPLIT, RandomMatrices.dense(4, 3, random).map(Math::abs));
        FiniteDifferences.check(RandomMatrices.dense(4, 3, random), labels::loss);
    }

    @ParameterizedTest
    @ValueSource(strings = {"votes:sharpness=1", "monotone:hops=2:channels=2", "rung:hops=2:gamma=1000"})
    void anAttackGetsTheGradientInTheFeaturesAndTheEdges(String victim) {
        Graph small = Graph.of(Adjacency.of(4, new int[][] {{0, 1}, {1, 2}, {1, 3}}))
                .withFeatures(RandomMatrices.dense(4, 3, new SplittableRandom(2)))
                .withLabels(new int[] {0, 1, 0, 1}, 2);
        Network network = Literal.randomNetwork(victim + ":layers=1", small, 3);
        Sparsity entries = GraphView.of(small).entries();
        Tensor loops = Edges.tabulate(entries, (i, e) -> e == entries.start(i) ? 1 : 0);
        Tensor links = GraphView.of(small).links();
        FiniteDifferences.check(
                new DenseMatrix(4, 3),
                links.value().copy(),
                (shift, weights) -> network.logits(GraphView.of(small)
                        .reweighted(entries, weights.multiply(links).plus(loops))
                        .shiftingFeatures(shift)));
    }
}

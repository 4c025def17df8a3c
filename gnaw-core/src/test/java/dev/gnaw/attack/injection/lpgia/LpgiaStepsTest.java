package dev.gnaw.attack.injection.lpgia;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.attack.injection.ClassStatistics;
import dev.gnaw.attack.threat.FeatureDomain;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Literal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LpgiaStepsTest {
    private static final int CLASSES = 4;
    private static final int NODES = 200;
    private static final int RETAINED = 5;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void balancedClustersFollowEquations16And17(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] terms = Literal.tabulate(NODES, CLASSES, (i, c) -> random.nextDouble());
        int[] wanted = random.ints(NODES, 0, CLASSES).toArray();
        double[] scores = random.doubles(NODES).toArray();
        VictimGroups groups = new VictimGroups(
                Selection.range(NODES),
                CLASSES,
                wanted,
                scores,
                random.doubles(NODES).toArray(),
                NODES);
        List<Integer> free = new ArrayList<>(IntStream.range(0, NODES).boxed().toList());
        Comparator<Integer> byScore = Comparator.comparingDouble(node -> scores[node]);
        while (!free.isEmpty()) {
            int size = random.nextInt(1, 9);
            List<Integer> expected = new ArrayList<>();
            Optional<Integer> next = free.stream().max(byScore);
            int label = wanted[next.orElseThrow()];
            while (next.isPresent() && expected.size() < size) {
                expected.add(next.get());
                free.remove(next.get());
                next = free.stream()
                        .filter(node -> wanted[node] == label)
                        .sorted(Comparator.comparingDouble(node -> -clusterScore(terms, expected, node, label, size)))
                        .limit(RETAINED)
                        .max(byScore);
            }
            Cluster cluster = new Cluster(groups.targetLabel(groups.best()), CLASSES, node -> terms[node]);
            Clustering.BALANCED.fill(cluster, groups, size, RETAINED, random);
            assertThat(Arrays.stream(cluster.nodes())).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyClusterStartsWithTheHighestScore(Clustering clustering) {
        SplittableRandom random = new SplittableRandom(1);
        double[] scores = random.doubles(NODES).toArray();
        VictimGroups groups = new VictimGroups(Selection.range(NODES), CLASSES, new int[NODES], scores, scores, NODES);
        Cluster cluster = new Cluster(0, CLASSES, node -> new double[CLASSES]);
        clustering.fill(cluster, groups, 4, RETAINED, random);
        assertThat(cluster.nodes()).hasSize(4).doesNotHaveDuplicates().startsWith(Selection.argMax(scores));
    }

    @Test
    void denseFeaturesAreHalfOfTheClassesExtremes() {
        Graph graph = Graph.of(Adjacency.of(3, new int[][] {{0, 1}, {1, 2}}))
                .withFeatures(DenseMatrix.of(3, 2, 0.8f, 0.3f, -0.2f, -0.6f, 0.9f, -0.9f))
                .withLabels(new int[] {0, 0, 1}, 2);
        SparseVector features = FakeFeatures.dense(
                new Cluster(0, 2, node -> new double[2]),
                DenseMatrix.of(2, 2, 1, 0, 0, 1),
                new ClassStatistics(graph, graph.labels()),
                FeatureDomain.of(graph));
        assertThat(features.toArray(2)).containsExactly(0.4f, -0.3f);
    }

    private static double clusterScore(double[][] terms, List<Integer> members, int node, int label, int degree) {
        double[] z = new double[CLASSES];
        Arrays.setAll(
                z, c -> (members.stream().mapToDouble(i -> terms[i][c]).sum() + terms[node][c]) / Math.sqrt(degree));
        return z[label] - z[Selection.argMaxExcept(z, label)];
    }

    @Test
    void propagationScoresFollowEquations12To14() {
        Adjacency star = Adjacency.of(6, new int[][] {{0, 1}, {0, 2}, {0, 3}, {0, 4}});
        int[] labels = {0, 0, 0, 0, 1, 0};
        int[] wanted = {1, 1, 1, 2, 0, 1};
        double[] scores = NodeScore.PROPAGATION.of(star, labels, wanted, 0.3, new SplittableRandom(1));
        assertThat(scores[0]).isCloseTo(0.3 * 3 / 20 + 0.7 * (2 - 1) / 4, within(1e-12));
        assertThat(scores[4]).isCloseTo(-0.7, within(1e-12));
        assertThat(scores[5]).isZero();
    }
}

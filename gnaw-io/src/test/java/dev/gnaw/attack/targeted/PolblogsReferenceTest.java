package dev.gnaw.attack.targeted;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.FlipLog;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.DegreeSample;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.io.Shared;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Network;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The targeted attacks, against the numbers that PyTorch and DeepRobust give on Polblogs. */
class PolblogsReferenceTest {
    private final GraphFile file = GraphFile.read(Shared.path("reference/polblogs_graph.npz"));
    private final Graph graph = file.graph();
    private final Npz models = reference("models");
    private final TwoLayerGcn gcn = new TwoLayerGcn(
            models.get("W1").matrix(),
            new DenseMatrix(1, 16),
            Activation.RELU,
            models.get("W2").matrix(),
            new DenseMatrix(1, 2));
    private final TwoLayerGcn linear = TwoLayerGcn.linear(models.get("W").matrix());
    private final List<Target> targets = Arrays.stream(models.get("targets").ints())
            .mapToObj(node -> new Target(node, graph.label(node)))
            .toList();

    private static Npz reference(String name) {
        return Npz.read(Shared.path("reference/polblogs_" + name + ".npz"));
    }

    private static double[] row(NpyArray array, int row) {
        int width = array.shape()[1];
        return Arrays.copyOfRange(array.doubles(), row * width, (row + 1) * width);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void givesTheGradients(boolean closedForm) {
        FlipModel model =
                closedForm ? new GcnFlipModel(gcn, graph) : new TapeFlipModel(gcn.toNetwork(), gcn::toNetwork, graph);
        Npz fga = reference("fga");
        for (int i = 0; i < targets.size(); i++) {
            List<Target> alone = List.of(targets.get(i));
            assertRow(gradients(model, alone, TargetLoss.CROSS_ENTROPY).get(0), row(fga.get("grad_ce"), i));
            assertRow(gradients(model, alone, TargetLoss.PROBABILITY_MARGIN).get(0), row(fga.get("grad_cw"), i));
            assertRow(gradients(model, targets, TargetLoss.PROBABILITY_MARGIN).get(i), row(fga.get("grad_cw_sum"), i));
        }
    }

    private static List<double[]> gradients(FlipModel model, List<Target> targets, TargetLoss loss) {
        List<double[]> rows = new ArrayList<>();
        model.gradients(targets, loss, (node, row) -> rows.add(row.clone()));
        return rows;
    }

    private static void assertRow(double[] found, double[] expected) {
        double largest = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
        assertThat(found).containsExactly(expected, within(1e-4 * largest));
    }

    @Test
    void fgaMakesTheSameFlips() {
        assertFlips(Fga.defaults(), gcn, reference("fga").get("fga_flips_exact"));
    }

    @Test
    void nettackMakesTheSameFlips() {
        NpyArray expected = reference("nettack").get("flips_exact");
        assertFlips(new Nettack(Access.VICTIM), linear, expected);
        assertFlips(ParallelNettack.defaults(), linear, expected);
    }

    private void assertFlips(Attack attack, TwoLayerGcn victim, NpyArray expected) {
        Knowledge knowledge = Knowledge.of(graph, file.split()).holding(victim.toNetwork());
        for (int i = 0; i < targets.size(); i++) {
            int node = targets.get(i).node();
            assertThat(attack.run(knowledge.targeting(node), Budget.count(5), 0).flips())
                    .as("target %d", node)
                    .isEqualTo(Arrays.stream(row(expected, i))
                            .mapToObj(other -> new Flip(node, (int) other))
                            .toList());
        }
    }

    @Test
    void givesNettacksScoreAndTestsForEveryCandidate() {
        Npz nettack = reference("nettack");
        LinearScores scores = new LinearScores(linear, graph);
        FlipLog log = new FlipLog(graph.adjacency(), PairTest.ALL);
        for (int i = 0; i < targets.size(); i++) {
            int t = targets.get(i).node();
            List<double[]> found = new ArrayList<>();
            scores.forEachRow(List.of(targets.get(i)), (node, row) -> found.add(row.clone()));
            double[] margins = row(nettack.get("scores_exact"), i);
            double[] statistics = row(nettack.get("lambda_single"), i);
            double[] isolates = row(nettack.get("isolates"), i);
            for (int v = 0; v < margins.length; v++) {
                if (v != t) {
                    assertThat(-found.get(0)[v]).isCloseTo(margins[v], within(1e-4));
                    assertThat(log.statisticAfter(t, v)).isCloseTo(statistics[v], within(1e-9));
                    assertThat(log.isLegal(t, v)).isEqualTo(isolates[v] == 0);
                }
            }
        }
    }

    @Test
    void givesTheDegreeStatistic() {
        Npz powerLaw = reference("powerlaw");
        double[] expected = powerLaw.get("lambda_minus").doubles();
        for (int k = 0; k < expected.length; k++) {
            int[] ends = powerLaw.get("flips_" + k).ints();
            FlipLog log = new FlipLog(graph.adjacency(), PairTest.ALL);
            IntStream.range(0, ends.length / 2).forEach(i -> log.add(new Flip(ends[2 * i], ends[2 * i + 1])));
            DegreeSample changed =
                    DegreeSample.of(log.toPerturbation().applyTo(graph).adjacency());
            assertThat(changed.alpha()).isCloseTo(powerLaw.get("alpha").doubles()[k], within(1e-9));
            assertThat(DegreeSample.of(graph.adjacency()).statistic(changed)).isCloseTo(expected[k], within(1e-9));
            assertThat(log.statistic()).isCloseTo(expected[k], within(1e-9));
        }
    }

    /** The paper's protocol. It reports 0.715, 0.880 and 0.987. */
    @ParameterizedTest
    @CsvSource({"20, 0.70", "40, 0.87", "60, 0.96"})
    void unifiedOverturnsMostTargets(int percent, double least) {
        double total = 0;
        for (int trial = 0; trial < 2; trial++) {
            Split split = Split.stratified(graph, 0.2, 0, trial);
            Network victim = Gcn.defaults().train(graph, split, trial);
            int[] correct = Arrays.stream(split.test())
                    .filter(victim.predict(graph)::isCorrect)
                    .toArray();
            SplittableRandom random = new SplittableRandom(trial);
            for (int set = 0; set < 8; set++) {
                int[] nodes = Selection.sample(correct, 5, random);
                Knowledge knowledge = Knowledge.of(graph, split).holding(victim).targeting(nodes);
                Perturbation edits = Unified.defaults().run(knowledge, Budget.percent(percent), set);
                total += 1 - victim.predict(edits.applyTo(graph)).accuracy(nodes);
            }
        }
        assertThat(total / 16).isGreaterThanOrEqualTo(least);
    }
}

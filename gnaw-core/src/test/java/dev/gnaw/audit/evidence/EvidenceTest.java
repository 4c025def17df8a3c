package dev.gnaw.audit.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.evidence.Evidence.Exposure;
import dev.gnaw.audit.trial.Attacked;
import dev.gnaw.audit.trial.Observer;
import dev.gnaw.audit.trial.Trial;
import dev.gnaw.audit.trial.TrialSetup;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.gnn.Mlp;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sets a trial's evidence beside predictions that are made afresh on its attacked graphs. */
class EvidenceTest {
    private static final Dataset DATA = Dataset.of("small", new SocialGraph(300, 700, 60, 3, false).generate(1));
    private static final Study STUDY = Study.of(
            List.of(Victim.trained("mlp", Mlp.defaults()), Victim.trained("gcn", Gcn.defaults())),
            List.of(plan("random-injection", 60), plan("fga", 10)),
            1,
            0);
    private static final Map<Condition, Prediction> SEEN = new HashMap<>();
    private static final TrialSetup SETUP = TrialSetup.of(STUDY, DATA, 0);
    private static final TrialResult RESULT = Trial.run(SETUP, new Observer() {
        @Override
        public void attacked(int trial, Attacked attacked) {
            STUDY.victims().stream()
                    .filter(victim -> attacked.victims().contains(victim.name()))
                    .forEach(victim -> see(victim, attacked));
        }
    });
    private static final Evidence EVIDENCE = RESULT.evidence();
    private static final int[] TEST = STUDY.splitOf(DATA, 0).test();

    private static void see(Victim victim, Attacked attacked) {
        Model model = SETUP.train(victim, DATA.graph());
        Function<Stage, Condition> in =
                stage -> new Condition(victim.name(), attacked.attack(), attacked.budget(), stage);
        SEEN.put(Condition.clean(victim.name()), model.predict(DATA.graph()));
        SEEN.put(in.apply(Stage.EVASION), model.predict(attacked.graph()));
        SEEN.put(
                in.apply(Stage.POISONING), SETUP.train(victim, attacked.graph()).predict(attacked.graph()));
    }

    private static Plan plan(String name, int budget) {
        return new Plan(name, Attacks.CATALOGUE.parse(name), List.of(Budget.count(budget)));
    }

    @Test
    void isAFunctionOfTheTrial() {
        assertThat(Trial.run(STUDY, DATA, 0, Observer.NONE).evidence()).isEqualTo(EVIDENCE);
    }

    @Test
    void talliesAddUpToTheAccuracy() {
        assertThat(EVIDENCE.breakdowns()).hasSize(SEEN.size()).allSatisfy(breakdown -> {
            int correct = (int) Math.round(SEEN.get(breakdown.condition()).accuracy(TEST) * TEST.length);
            assertThat(breakdown.correct().total()).isEqualTo(correct);
            assertThat(breakdown.correct().byDegree().stream()
                            .mapToInt(count -> count)
                            .sum())
                    .isEqualTo(correct);
        });
    }

    @ParameterizedTest
    @CsvSource({"0,0", "1,1", "2,2", "3,3–4", "4,3–4", "5,5–8", "128,65–128", "129,129+", "900,129+"})
    void namesTheRangeThatADegreeFallsIn(int degree, String name) {
        int[][] star = IntStream.rangeClosed(1, degree)
                .mapToObj(leaf -> new int[] {0, leaf})
                .toArray(int[][]::new);
        Graph graph = Graph.of(Adjacency.of(degree + 1, star)).withLabels(new int[degree + 1], 1);

        assertThat(NodeCounts.rangeName(
                        NodeCounts.of(graph, IntStream.of(0)).byDegree().indexOf(1)))
                .isEqualTo(name);
    }

    @Test
    void countsTheFallsOfTheVictimThatReadsTheEdges() {
        Prediction clean = SEEN.get(Condition.clean("gcn"));

        assertThat(EVIDENCE.nodes().stream().mapToInt(Exposure::node).toArray()).isEqualTo(TEST);
        assertThat(EVIDENCE.nodes()).anyMatch(node -> node.falls() > 0).allSatisfy(node -> {
            List<Prediction> aimed = SEEN.keySet().stream()
                    .filter(condition -> condition.victim().equals("gcn") && condition.stage() != Stage.CLEAN)
                    .filter(condition -> !condition.attack().equals("fga"))
                    .filter(condition -> clean.isCorrect(node.node()))
                    .map(SEEN::get)
                    .toList();
            assertThat(node.attacks()).isEqualTo(aimed.size());
            assertThat(node.falls())
                    .isEqualTo(aimed.stream()
                            .filter(after -> !after.isCorrect(node.node()))
                            .count());
        });
    }

    @Test
    void drawsANodeThatFellWithItsRealEdges() {
        Neighbourhood around = EVIDENCE.neighbourhood().orElseThrow();
        Prediction after = SEEN.get(around.condition());
        int centre = around.members().get(0).node();

        assertThat(SEEN.get(Condition.clean("gcn")).isCorrect(centre)).isTrue();
        assertThat(after.isCorrect(centre)).isFalse();
        assertThat(around.links()).anyMatch(link -> link.from() == 0 && link.before() != link.after());
        assertThat(around.links())
                .allMatch(link -> link.after()
                        == after.graph()
                                .adjacency()
                                .hasEdge(
                                        around.members().get(link.from()).node(),
                                        around.members().get(link.to()).node()));
    }

    @Test
    void searchesEveryCorrectNodeOfASmallGraphInTheFirstTrialOnly() {
        assertThat(EVIDENCE.fewestFlips().orElseThrow().found().stream().map(FlipSearch.Found::node))
                .containsExactlyInAnyOrderElementsOf(Arrays.stream(TEST)
                        .filter(SEEN.get(Condition.clean("gcn"))::isCorrect)
                        .boxed()
                        .toList());
        assertThat(Trial.run(STUDY, DATA, 1, Observer.NONE).evidence().fewestFlips())
                .isEmpty();
    }

    @Test
    void anMlpThatIsTrainedAgainOnTheAttackedGraphIsTheSameModel() {
        assertThat(SEEN.get(new Condition("mlp", "random-injection", "60", Stage.POISONING))
                        .logits())
                .isEqualTo(SEEN.get(new Condition("mlp", "random-injection", "60", Stage.EVASION))
                        .logits());
    }

    @Test
    void takesPercentilesByNearestRank() {
        assertThat(Percentiles.of(IntStream.rangeClosed(1, 20).asDoubleStream()))
                .contains(new Percentiles(1, 5, 10, 15, 19));
    }

    @Test
    void targetSimilaritySkipsNodesWithoutAnEdge() {
        Graph path = Graph.of(Adjacency.of(4, new int[][] {{0, 1}, {1, 2}}));
        // The second most likely classes are 1, 1, 2 and 2.
        DenseMatrix logits = DenseMatrix.of(4, 3, 3, 2, 1, 1, 2, 3, 3, 1, 2, 3, 1, 2);

        assertThat(new Prediction(path, logits).targetSimilarity()).isEqualTo((1 + 0.5 + 0) / 3);
    }
}

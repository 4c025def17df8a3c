package dev.gnaw.audit.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Attacker;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Named;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.PositiveClass;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Targeting;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.Trainer;
import dev.gnaw.model.Victims;
import dev.gnaw.model.decision.Threshold;
import dev.gnaw.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrialTest {
    private static final Graph GRAPH = new SocialGraph(100, 250, 24, 2, false).generate(1);
    private static final Split SPLIT = Split.stratified(GRAPH, 0.2, 0.2, 2);
    private static final Dataset DATA = Dataset.of("small", GRAPH).withSplits(List.of(SPLIT));
    private static final Trainer GCN = Victims.CATALOGUE.parse("gcn:epochs=30");
    private static final Map<String, String> QUICK = Map.of(
            "effort",
            "0.05",
            "queries",
            "30",
            "surrogates",
            "1",
            "steps",
            "3",
            "epochs",
            "5",
            "generations",
            "2",
            "population",
            "4");

    /** A victim that only gives logits, and keeps every graph that it is shown. */
    private static final class Spy implements Trainer {
        final List<Graph> trainedOn = new CopyOnWriteArrayList<>();
        final List<Graph> askedAbout = new CopyOnWriteArrayList<>();
        final AtomicInteger closed = new AtomicInteger();

        @Override
        public Model train(Graph graph, Split split, long seed) {
            trainedOn.add(graph);
            Model model = GCN.train(graph, split, seed);
            return new Model() {
                @Override
                public Prediction predict(Graph given) {
                    askedAbout.add(given);
                    return model.predict(given);
                }

                @Override
                public void close() {
                    closed.incrementAndGet();
                }
            };
        }

        List<Victim> alone() {
            return List.of(Victim.trained("spy", this));
        }
    }

    static List<String> attacks() {
        return List.copyOf(Attacks.CATALOGUE.names());
    }

    /** With each of these settings that the attack has. */
    private static Plan plan(String name, Map<String, String> settings) {
        Attack attack = Attacks.CATALOGUE.parse(name);
        for (Settings.Entry entry : Settings.of(attack)) {
            String value = settings.getOrDefault(entry.name(), QUICK.get(entry.name()));
            attack = value == null ? attack : Settings.with(attack, entry.name() + "=" + value);
        }
        return new Plan(name, attack, List.of(Budget.count(6)));
    }

    private static List<Plan> plans(String... names) {
        return Arrays.stream(names).map(name -> plan(name, Map.of())).toList();
    }

    /** Class 1 is the one to catch, and every feature is mutable. */
    private static Study study(
            List<Victim> victims,
            List<Plan> plans,
            List<Named<Graph>> replays,
            boolean inductive,
            Threshold threshold) {
        return new Study(
                victims,
                plans,
                replays,
                Stage.ATTACKED,
                Splitting.DEFAULT,
                inductive,
                Targeting.DEFAULT,
                Optional.of(new PositiveClass(1, Optional.of(threshold))),
                new Attacker(Attacker.Ownership.BY_GOAL, new int[0], List.of(), Selection.range(GRAPH.featureCount())),
                1,
                0,
                true);
    }

    private static Study study(List<Victim> victims, List<Plan> plans) {
        return study(victims, plans, List.of(), false, Threshold.BEST_F1);
    }

    private static TrialResult run(Study study) {
        return Trial.run(study, DATA, 0, Observer.NONE);
    }

    private static List<Attacked> attacked(Study study, Dataset data) {
        List<Attacked> all = new ArrayList<>();
        Trial.run(study, data, 0, new Observer() {
            @Override
            public void attacked(int trial, Attacked attacked) {
                all.add(attacked);
            }
        });
        return all;
    }

    @ParameterizedTest
    @MethodSource("attacks")
    void noModelIsShownATestLabelEvenByAnAttackerWhoKnowsThem(String attack) {
        Spy spy = new Spy();
        Named<Graph> replay = new Named<>(
                "replay", Perturbation.ofFlips(List.of(new Flip(0, 1))).applyTo(GRAPH));
        run(study(
                spy.alone(),
                List.of(plan(attack, Map.of("labels", "true"))),
                List.of(replay),
                false,
                Threshold.BEST_F1));

        assertThat(spy.trainedOn).hasSizeGreaterThan(1);
        assertThat(Stream.concat(spy.trainedOn.stream(), spy.askedAbout.stream()))
                .allSatisfy(graph -> assertThat(graph.labelsOf(SPLIT.test())).containsOnly(Graph.UNLABELLED));
    }

    static Stream<String> attacksThatDoNotHide() {
        return attacks().stream().filter(name -> Attacks.CATALOGUE.parse(name).goal() != Aim.HIDE);
    }

    /** The targets are given, since drawn ones are those that the victim gets right. One who hides knows its class. */
    @ParameterizedTest
    @MethodSource("attacksThatDoNotHide")
    void shuffledTestLabelsChangeNoEdit(String attack) {
        int[] test = SPLIT.test();
        int[] labels = GRAPH.labels();
        int[] shuffled = Selection.shuffled(GRAPH.labelsOf(test), new SplittableRandom(3));
        IntStream.range(0, test.length).forEach(at -> labels[test[at]] = shuffled[at]);
        Dataset other = Dataset.of("small", GRAPH.withLabels(labels, 2)).withSplits(List.of(SPLIT));
        Study usual = study(List.of(Victim.trained("gcn", GCN)), plans(attack));
        Study study = new Study(
                usual.victims(),
                usual.plans(),
                List.of(),
                List.of(Stage.EVASION),
                Splitting.DEFAULT,
                false,
                new Targeting.Given(List.of("" + test[0], "" + test[1])),
                usual.positive(),
                usual.attacker(),
                1,
                0,
                false);

        assertThat(attacked(study, other).get(0).edits())
                .isEqualTo(attacked(study, DATA).get(0).edits())
                .isNotEqualTo(Optional.of(Perturbation.NONE));
    }

    @Test
    void anotherVictimOrAttackChangesNoTargetAndNoNumber() {
        Victim gcn = Victim.trained("gcn", GCN);
        TrialResult alone = run(study(List.of(gcn), plans("fga:access=surrogate", "greedy-flips", "lpgia")));
        TrialResult among = run(study(
                List.of(Victim.trained("weak", Victims.CATALOGUE.parse("sgc:epochs=1")), gcn),
                plans("dice", "lpgia", "greedy-flips", "fga:access=surrogate")));

        assertThat(among.measurements()).containsAll(alone.measurements());
        assertThat(among.targets())
                .containsAll(alone.targets())
                .hasSize(2 * alone.targets().size());
    }

    @Test
    void aVictimCountsAsHeldOnlyWhereItSteeredTheEdits() {
        List<Victim> victims = List.of(
                Victim.trained("gcn", GCN),
                Victim.trained("sage", Victims.CATALOGUE.parse("sage:epochs=30")),
                Victim.trained("spy", new Spy()));
        TrialResult result = run(study(
                victims,
                plans("prbcd", "nettack", "greedy-flips", "greedy-flips:access=surrogate", "dice:access=victim")));

        assertThat(result.uses())
                .filteredOn(use -> !use.attack().startsWith("dice"))
                .map(use -> use.victim() + " " + use.attack())
                .containsExactlyInAnyOrder(
                        "gcn prbcd",
                        "sage prbcd",
                        "gcn nettack",
                        "gcn greedy-flips",
                        "sage greedy-flips",
                        "spy greedy-flips");
        assertThat(result.uses())
                .filteredOn(use -> use.victim().equals("spy"))
                .singleElement()
                .satisfies(use -> assertThat(use.queries()).isBetween(1, 30));
    }

    @Test
    void closesTheModelsThatItTrainedAndNoOthers() {
        Spy trained = new Spy();
        Spy given = new Spy();
        run(study(
                List.of(Victim.trained("trained", trained), Victim.fixed("given", given.train(GRAPH, SPLIT, 0))),
                plans("dice")));

        assertThat(trained.closed).hasValue(2);
        assertThat(given.closed).hasValue(0);
    }

    @Test
    void anInductiveTrainingNeverSeesATestNodeEvenWhenPoisoned() {
        Spy spy = new Spy();
        Study study = study(spy.alone(), plans("random-injection"), List.of(), true, Threshold.BEST_F1);
        int[] test = study.splitOf(DATA, 0).test();
        Graph attacked = attacked(study, DATA).get(0).graph();
        Function<Graph, Adjacency> withoutTest = graph -> graph.induced(IntStream.range(0, graph.nodeCount())
                        .filter(node -> Arrays.binarySearch(test, node) < 0)
                        .toArray())
                .adjacency();

        assertThat(SPLIT.test()).contains(test);
        assertThat(spy.trainedOn)
                .map(Graph::adjacency)
                .containsExactly(withoutTest.apply(GRAPH), withoutTest.apply(attacked));
        assertThat(spy.trainedOn)
                .allSatisfy(graph -> assertThat(
                                Arrays.stream(graph.labels()).filter(label -> label != Graph.UNLABELLED))
                        .hasSize(SPLIT.known().length));
        assertThat(spy.askedAbout).allMatch(graph -> graph.nodeCount() >= GRAPH.nodeCount());
    }

    @Test
    void withoutFeaturesTheTestNodesLoseTheirEdgesInstead() {
        Graph seen = TrainingGraph.withoutTestNodes(Graph.of(GRAPH.adjacency()).withLabels(GRAPH.labels(), 2), SPLIT)
                .graph();

        assertThat(Arrays.stream(SPLIT.test()).map(seen::degree)).containsOnly(0);
        assertThat(seen.edgeCount()).isPositive();
    }

    /** Lowering all scores alike keeps the ranking, so a threshold that was set again would hide the damage. */
    @ParameterizedTest
    @ValueSource(strings = {"0.5", "f1", "fpr=1%", "top=10"})
    void theThresholdIsFrozenUnderAttack(String threshold) {
        Trainer sinking = (trainedOn, split, seed) -> graph -> {
            double shift = graph.adjacency().equals(GRAPH.adjacency()) ? 0 : 10;
            return new Prediction(
                    graph,
                    DenseMatrix.tabulate(
                            graph.nodeCount(),
                            2,
                            (node, c) -> c == 0 ? shift : 4 * GRAPH.label(node) - 2 + node / 100.0));
        };
        Results results = new Results(List.of(run(study(
                List.of(Victim.trained("sinking", sinking)),
                plans("dice"),
                List.of(),
                false,
                Threshold.parse(threshold)))));

        assertThat(results.values(Condition.clean("sinking"), Metric.RECALL)[0]).isGreaterThan(0.5);
        for (Stage stage : Stage.ATTACKED) {
            Condition attacked = new Condition("sinking", "dice", "6", stage);
            assertThat(results.values(attacked, Metric.AUROC)).containsExactly(1);
            assertThat(results.values(attacked, Metric.RECALL)).containsExactly(0);
            assertThat(results.values(attacked, Metric.ESCAPE_RATE)).containsExactly(1);
        }
    }
}

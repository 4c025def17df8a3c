package dev.gnaw.attack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Model;
import dev.gnaw.model.Victims;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A victim that the search cannot move would win every ranking, so each one has a floor. */
class AttackStrengthTest {
    private static final Graph GRAPH = new SocialGraph(200, 400, 40, 2, false).generate(1);
    private static final Split SPLIT = Split.stratified(GRAPH, 0.2, 0.1, 2);
    private static final Knowledge KNOWLEDGE = Knowledge.of(GRAPH, SPLIT).revealing(GRAPH.labels());

    static List<String> victims() {
        return List.copyOf(Victims.CATALOGUE.names());
    }

    private static long lost(Model victim, String text, Budget budget) {
        Attack attack = Attacks.CATALOGUE.parse(text);
        Knowledge knowledge = AttackContractTest.briefed(KNOWLEDGE.holding(victim), attack, SPLIT.test());
        Graph attacked = attack.run(knowledge, budget, 3).applyTo(GRAPH);
        return Math.round(SPLIT.test().length
                * (victim.predict(GRAPH).accuracy(SPLIT.test())
                        - victim.predict(attacked).accuracy(SPLIT.test())));
    }

    @ParameterizedTest
    @MethodSource("victims")
    void theWorstCaseOverturnsNodesThatRandomEditsDoNot(String name) {
        Model victim = Victims.CATALOGUE.parse(name).train(GRAPH, SPLIT, 4);
        Budget budget = Budget.count(20);
        if (victim.ignoresEdges()) {
            assertThat(lost(victim, "greedy-features:labels=true", budget))
                    .as("by features")
                    .isGreaterThanOrEqualTo(5);
        } else {
            assertThat(lost(victim, "greedy-flips:labels=true:effort=0.02:queries=100", budget))
                    .as("by flips")
                    .isGreaterThanOrEqualTo(5 + Math.max(0, lost(victim, "dice", budget)));
            assertThat(lost(
                            victim,
                            "greedy-injection:labels=true:access=victim:unseen=false:surrogates=1:effort=0.05",
                            Budget.count(6)))
                    .as("by fakes")
                    .isGreaterThanOrEqualTo(5 + Math.max(0, lost(victim, "random-injection", Budget.count(6))));
        }
    }

    /** At a tenth of the effort, the limit on a search is 200,000 flips. */
    @Test
    void aBudgetTooLargeToSearchDoesFarMoreHarmThanRandomFlips() {
        Graph graph = new SocialGraph(20_000, 1_000_000, 16, 4, true).generate(1);
        Split split = Split.stratified(graph, 0.1, 0.1, 2);
        Model victim = Victims.CATALOGUE.parse("gcn:epochs=30").train(graph, split, 4);
        Knowledge knowledge =
                Knowledge.of(graph, split).revealing(graph.labels()).holding(victim);
        ToDoubleFunction<String> left = text -> victim.predict(Attacks.CATALOGUE
                        .parse(text)
                        .run(knowledge, Budget.count(200_001), 3)
                        .applyTo(graph))
                .accuracy(split.test());

        assertThat(left.applyAsDouble("greedy-flips:labels=true:effort=0.1"))
                .isLessThan(left.applyAsDouble("dice") - 0.25);
    }

    @ParameterizedTest
    @CsvSource({"greedy-flips:labels=true, 40", "greedy-injection:labels=true:access=victim:unseen=false, 15"})
    void aFewQueriesFindMostOfTheHarmWhereUnlikeNodesLink(String text, int budget) {
        Graph graph = unlikeLinked(300);
        Split split = Split.stratified(graph, 0.3, 0.1, 2);
        Model victim = Victims.CATALOGUE.parse("sage").train(graph, split, 4);
        Knowledge knowledge = Knowledge.of(graph, split).revealing(graph.labels());
        ToDoubleFunction<Perturbation> loss = edits -> victim.predict(graph).accuracy(split.test())
                - victim.predict(edits.applyTo(graph)).accuracy(split.test());

        Perturbation loaded =
                Attacks.CATALOGUE.parse(text + ":effort=0.2").run(knowledge.holding(victim), Budget.count(budget), 3);
        Perturbation queried = Attacks.CATALOGUE
                .parse(text + ":queries=15")
                .run(knowledge.holding(victim::predict), Budget.count(budget), 3);

        assertThat(loss.applyAsDouble(queried)).isGreaterThan(0.1).isGreaterThan(0.65 * loss.applyAsDouble(loaded));
    }

    /** Each node links to three of the next class, and its own features hint at its class. */
    private static Graph unlikeLinked(int nodes) {
        SplittableRandom random = new SplittableRandom(1);
        int[][] edges = IntStream.range(0, 3 * nodes)
                .map(at -> at / 3)
                .mapToObj(node -> new int[] {node, 3 * random.nextInt(nodes / 3) + (node + 1) % 3})
                .toArray(int[][]::new);
        return Graph.of(Adjacency.of(nodes, edges))
                .withFeatures(DenseMatrix.tabulate(
                        nodes, 12, (node, column) -> random.nextDouble(-1.7, 1.7) + (column % 3 == node % 3 ? 0.8 : 0)))
                .withLabels(IntStream.range(0, nodes).map(node -> node % 3).toArray(), 3);
    }

    @ParameterizedTest
    @CsvSource({"300, true", "6000, false"})
    void poisoningByFakesKeepsItsRoundsOnlyWhereTheyCanHide(int edges, boolean kept) {
        Graph graph = new SocialGraph(300, edges, 40, 3, false).generate(1);
        Split split = Split.stratified(graph, 0.1, 0.1, 2);
        Knowledge held = Knowledge.of(graph, split)
                .revealing(graph.labels())
                .holding(Victims.CATALOGUE.parse("gcn").train(graph, split, 4));
        String text = "greedy-injection:labels=true:access=victim:poisoning=true:effort=0.05";

        Perturbation poisoning = Attacks.CATALOGUE.parse(text).run(held, Budget.count(8), 3);
        // Only the rounds ask a GCN anything.
        Perturbation unasked = Attacks.CATALOGUE.parse(text + ":queries=8").run(held, Budget.count(8), 3);

        assertThat(poisoning.fakes()).isNotEmpty();
        assertThat(poisoning.equals(unasked)).isEqualTo(!kept);
    }
}

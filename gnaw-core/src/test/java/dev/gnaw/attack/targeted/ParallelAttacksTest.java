package dev.gnaw.attack.targeted;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.DegreeSample;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelAttacksTest {
    private static final Graph GRAPH = new SocialGraph(300, 1200, 60, 3, false).generate(1);
    private static final Split SPLIT = Split.stratified(GRAPH, 0.2, 0.1, 2);
    private static final Network VICTIM = Gcn.defaults().train(GRAPH, SPLIT, 3);
    private static final int BUDGET = 9;

    private static Knowledge knowledge(int seed) {
        return Knowledge.of(GRAPH, SPLIT)
                .holding(VICTIM)
                .targeting(Selection.sample(SPLIT.test(), 6, new SplittableRandom(seed)));
    }

    private static Perturbation run(String attack, int seed, int budget) {
        return Attacks.CATALOGUE.parse(attack).run(knowledge(seed), Budget.count(budget), seed);
    }

    private static long fallen(String attack, int seed) {
        Prediction before = VICTIM.predict(GRAPH);
        Prediction after = VICTIM.predict(run(attack, seed, BUDGET).applyTo(GRAPH));
        return Arrays.stream(knowledge(seed).goal().nodes())
                .filter(node -> before.label(node) != after.label(node))
                .count();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void unifiedRunsFromOnePartToTheOtherAndItsBestIsNeverWorse(int seed) {
        Perturbation fga = run("pfga", seed, BUDGET);
        Perturbation nettack = run("pnettack", seed, BUDGET);
        assertThat(run("unified:k=0", seed, BUDGET)).isEqualTo(fga);
        assertThat(run("unified:k=1", seed, BUDGET)).isEqualTo(nettack);
        List<Flip> mixed = run("unified:k=0.5", seed, BUDGET).flips();
        assertThat(mixed)
                .hasSize(BUDGET)
                .allMatch(flip -> fga.flips().contains(flip) || nettack.flips().contains(flip));
        assertThat(fga.flips()).filteredOn(nettack.flips()::contains).allMatch(mixed::contains);
        assertThat(fallen("unified", seed))
                .isGreaterThanOrEqualTo(Math.max(fallen("pfga", seed), fallen("pnettack", seed)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void nettackStaysUnnoticeableAfterEveryFlipWhereFgaDoesNot(int seed) {
        assertThat(largestStatistic(run("pnettack", seed, 60))).isLessThan(0.004);
        assertThat(largestStatistic(run("nettack", seed, 60))).isLessThan(0.004);
        assertThat(largestStatistic(run("pfga", seed, 60))).isGreaterThan(0.004);
    }

    private static double largestStatistic(Perturbation edits) {
        DegreeSample clean = DegreeSample.of(GRAPH.adjacency());
        return IntStream.rangeClosed(1, edits.flips().size())
                .mapToObj(count ->
                        GRAPH.adjacency().flip(GRAPH.nodeCount(), edits.flips().subList(0, count)))
                .mapToDouble(edges -> clean.statistic(DegreeSample.of(edges)))
                .max()
                .orElseThrow();
    }

    @Test
    void theFilterDropsAFallenTargetAndTakesItBackOnceRestored() {
        Knowledge running = knowledge(1).under(knowledge(1).threatFor(Family.TARGETED, Budget.count(BUDGET)));
        TargetedRun scout = new TargetedRun(running);
        Target first = scout.targets().get(0);
        FlipChooser chooser = FlipChooser.byGradient(scout, TargetLoss.PROBABILITY_MARGIN);
        while (scout.stands(first)) {
            assertThat(scout.step(chooser, List.of(first))).isTrue();
        }
        List<Flip> script = new ArrayList<>(scout.log().toPerturbation().flips());
        int felling = script.size();
        script.add(script.get(felling - 1));

        List<List<Target>> active = new ArrayList<>();
        new TargetedRun(running)
                .inParallel(
                        targets -> {
                            active.add(targets);
                            return script.stream().skip(active.size() - 1).findFirst();
                        },
                        100,
                        true);
        assertThat(active.get(felling - 1)).contains(first);
        assertThat(active.get(felling)).doesNotContain(first);
        assertThat(active.get(felling + 1)).contains(first);
    }

    @Test
    void theBudgetIsSpentEvenOnceEveryTargetHasFallen() {
        assertThat(run("pfga", 1, 120).flips()).hasSize(120);
    }

    @Test
    void sequentialSharesFollowTheDegrees() {
        Graph star = Graph.of(Adjacency.of(6, new int[][] {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}}));
        assertThat(TargetedRun.shares(star, new int[] {0, 1, 3}, 7)).containsExactly(4, 2, 1);
        assertThat(TargetedRun.shares(star, new int[] {3, 1, 0}, 2)).containsExactly(0, 1, 1);
    }
}

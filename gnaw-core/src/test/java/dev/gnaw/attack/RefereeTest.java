package dev.gnaw.attack;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.attack.threat.Referee;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseVector;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RefereeTest {
    /** A path of eight nodes with one feature each. Two fakes may have three edges, and one at most four. */
    private final Graph graph = Graph.of(Adjacency.of(
                    8, IntStream.range(0, 7).mapToObj(i -> new int[] {i, i + 1}).toArray(int[][]::new)))
            .withFeatures(DenseMatrix.tabulate(8, 2, (i, f) -> i % 2 == f ? 1 : 0))
            .withLabels(new int[] {0, 1, 0, 1, 0, 1, 0, 1}, 2);

    private final Knowledge knowledge = Knowledge.of(graph, Split.stratified(graph, 0.25, 0, 1));
    private final SparseVector word = SparseVector.of(new float[] {1, 0});

    private static Perturbation fakes(Fake... fakes) {
        return Perturbation.ofFakes(List.of(fakes));
    }

    private static Perturbation flips(Flip... flips) {
        return Perturbation.ofFlips(List.of(flips));
    }

    private void check(Family family, int allowance, Perturbation edits) {
        Referee.check(family, family == Family.TARGETED ? knowledge.targeting(1, 4) : knowledge, allowance, edits);
    }

    private void assertRejects(Family family, int allowance, Perturbation edits, String breach) {
        assertThatThrownBy(() -> check(family, allowance, edits))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining(breach);
    }

    @Test
    void passesEditsThatSpendTheWholeBudget() {
        assertThatCode(() -> {
                    check(Family.INJECTION, 2, fakes(new Fake(word, 0, 1), new Fake(word, 7)));
                    check(Family.TARGETED, 2, flips(new Flip(1, 2), new Flip(4, 7)));
                    check(Family.GLOBAL, 1, flips(new Flip(0, 7)));
                })
                .doesNotThrowAnyException();
    }

    @Test
    void rejectsEachBreachOfAnInjection() {
        Family family = Family.INJECTION;
        assertRejects(family, 2, flips(new Flip(0, 2)), "changed an edge");
        assertRejects(family, 1, fakes(new Fake(word, 0), new Fake(word)), "more than 1 nodes");
        assertRejects(family, 2, fakes(new Fake(word, 0, 1), new Fake(word, 2, 3)), "more than 3 edges");
        assertRejects(family, 4, fakes(new Fake(word, 0, 1, 2, 3, 4)), "a fake more than 4 edges");
        assertRejects(family, 2, fakes(new Fake(word, 1, 1)), "twice");
        assertRejects(family, 2, fakes(new Fake(word, 0), new Fake(word, 8)), "not original");
        assertRejects(family, 2, fakes(new Fake(word, -1)), "not original");
        assertRejects(family, 2, fakes(new Fake(SparseVector.of(new float[] {1, 1}), 0)), "past the limit");
        assertRejects(family, 2, fakes(new Fake(SparseVector.of(new float[] {0.5f, 0}), 0)), "outside its domain");
        assertRejects(family, 2, fakes(new Fake(SparseVector.of(new float[] {0, 0, 1}), 0)), "out of range");
    }

    @ParameterizedTest
    @EnumSource(names = {"TARGETED", "GLOBAL"})
    void rejectsEachBreachOfFlips(Family family) {
        assertRejects(family, 2, fakes(new Fake(word, 0)), "injected a node");
        assertRejects(family, 1, flips(new Flip(1, 5), new Flip(1, 6)), "more than 1 flips");
        assertRejects(family, 2, flips(new Flip(1, 5), new Flip(5, 1)), "twice");
        assertRejects(family, 2, flips(new Flip(1, 1)), "self-loop");
        assertRejects(family, 2, flips(new Flip(1, 8)), "unknown node");
        assertRejects(family, 2, flips(new Flip(1, -1)), "unknown node");
    }

    @Test
    void holdsTargetedFlipsToTheirOwnRules() {
        assertRejects(Family.TARGETED, 2, flips(new Flip(2, 6)), "no target");
        assertRejects(Family.TARGETED, 2, flips(new Flip(0, 1)), "without an edge");
        assertRejects(Family.TARGETED, 2, flips(new Flip(3, 4), new Flip(4, 5)), "without an edge");
    }
}

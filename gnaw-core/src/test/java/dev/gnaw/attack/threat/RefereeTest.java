package dev.gnaw.attack.threat;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Goal;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.FeatureChange;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.NodeKinds;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.decision.DecisionRule;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RefereeTest {
    private static final Restrictions OWNER = Restrictions.owning(1, 4);
    private static final NodeKinds SIDES = new NodeKinds(List.of("user", "device"), new int[] {0, 1, 0, 1, 0, 1, 0, 1});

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
        Referee.check(
                (family == Family.TARGETED ? knowledge.targeting(1, 4) : knowledge)
                        .threatFor(family, Budget.count(allowance)),
                edits);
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
        assertRejects(family, 2, fakes(new Fake(word, 0, 1), new Fake(word, 2, 3)), "more edits than its budget");
        assertRejects(family, 4, fakes(new Fake(word, 0, 1, 2, 3, 4)), "a fake more edges");
        assertRejects(family, 2, fakes(new Fake(word, 1, 1)), "twice");
        assertRejects(family, 2, fakes(new Fake(word, 0), new Fake(word, 8)), "not original");
        assertRejects(family, 2, fakes(new Fake(word, -1)), "unknown node");
        assertRejects(family, 2, fakes(new Fake(SparseVector.of(new float[] {1, 1}), 0)), "past the limit");
        assertRejects(family, 2, fakes(new Fake(SparseVector.of(new float[] {0.5f, 0}), 0)), "outside its domain");
        assertRejects(family, 2, fakes(new Fake(SparseVector.of(new float[] {0, 0, 1}), 0)), "out of range");
    }

    @ParameterizedTest
    @EnumSource(names = {"TARGETED", "GLOBAL"})
    void rejectsEachBreachOfFlips(Family family) {
        assertRejects(family, 2, fakes(new Fake(word, 0)), "injected a node");
        assertRejects(family, 1, flips(new Flip(1, 5), new Flip(1, 6)), "more edits than its budget");
        assertRejects(family, 2, flips(new Flip(1, 5), new Flip(5, 1)), "twice");
        assertRejects(family, 2, flips(new Flip(1, 1)), "self-loop");
        assertRejects(family, 2, flips(new Flip(1, 8)), "unknown node");
        assertRejects(family, 2, flips(new Flip(1, -1)), "unknown node");
    }

    @Test
    void holdsTargetedFlipsToTheirOwnRules() {
        assertRejects(Family.TARGETED, 2, flips(new Flip(2, 6)), "no end among its targets");
        assertRejects(Family.TARGETED, 2, flips(new Flip(0, 1)), "without an edge");
        assertRejects(Family.TARGETED, 2, flips(new Flip(3, 4), new Flip(4, 5)), "without an edge");
    }

    /** Of the nodes 1 and 4, for an attacker who hides them. */
    private ThreatModel hiding(Family family, String budget, Restrictions restrictions) {
        Goal goal = new Goal(Aim.HIDE, new int[] {1, 4}, new DecisionRule(1, 0));
        return new ThreatModel(family, new Budget(budget), graph, goal, restrictions);
    }

    private static Perturbation changes(FeatureChange... changes) {
        return new Perturbation(List.of(), List.of(), List.of(changes));
    }

    @Test
    void passesWhatAnOwnerOfAccountsMayDo() {
        assertThatCode(() -> {
                    Referee.check(
                            hiding(Family.GLOBAL, "2/node", OWNER),
                            flips(new Flip(1, 3), new Flip(7, 1), new Flip(4, 7)));
                    Referee.check(hiding(Family.GLOBAL, "1/node", OWNER.withKinds(SIDES)), flips(new Flip(1, 6)));
                    Referee.check(
                            hiding(Family.INJECTION, "1/node", OWNER), fakes(new Fake(word, 1), new Fake(word, 4, 8)));
                    Referee.check(
                            hiding(Family.FEATURES, "1/node", OWNER.withMutable(0)),
                            changes(FeatureChange.of(1, 0, 1)));
                })
                .doesNotThrowAnyException();
    }

    /** The switch has no default, so a new rule needs a case here. */
    @ParameterizedTest
    @EnumSource
    void namesEachBreach(Breach breach) {
        record Foul(ThreatModel threat, Perturbation edits) {}
        ThreatModel links = hiding(Family.GLOBAL, "2/node", OWNER);
        ThreatModel features = hiding(Family.FEATURES, "1/node", OWNER.withMutable(0));
        ThreatModel injection = knowledge.threatFor(Family.INJECTION, Budget.count(4));
        Restrictions remover = new Restrictions(OWNER.controlled(), false, true, Optional.empty(), new int[0]);
        Foul foul = switch (breach) {
            case UNKNOWN_NODE -> new Foul(features, changes(FeatureChange.of(8, 0, 1)));
            case SELF_LOOP -> new Foul(links, flips(new Flip(1, 1)));
            case TWICE ->
                new Foul(
                        hiding(Family.FEATURES, "2/node", OWNER.withMutable(0)),
                        changes(FeatureChange.of(1, 0, 1), FeatureChange.of(1, 0, 0)));
            case REAL_EDGE -> new Foul(features, flips(new Flip(1, 6)));
            case REAL_FEATURE -> new Foul(links, changes(FeatureChange.of(1, 0, 1)));
            case NOT_CONTROLLED -> new Foul(hiding(Family.INJECTION, "1/node", OWNER), fakes(new Fake(word, 2)));
            case ADDITION -> new Foul(hiding(Family.GLOBAL, "2/node", remover), flips(new Flip(1, 6)));
            case REMOVAL -> new Foul(links, flips(new Flip(1, 2)));
            case KINDS -> new Foul(hiding(Family.GLOBAL, "2/node", OWNER.withKinds(SIDES)), flips(new Flip(1, 5)));
            case FAKE_TO_FAKE -> new Foul(injection, fakes(new Fake(word, 0), new Fake(word, 8)));
            case ISOLATION ->
                new Foul(knowledge.targeting(1).threatFor(Family.TARGETED, Budget.count(1)), flips(new Flip(0, 1)));
            case IMMUTABLE -> new Foul(features, changes(FeatureChange.of(1, 1, 0)));
            case OUT_OF_RANGE -> new Foul(features, changes(FeatureChange.of(1, 0, 1.5f)));
            case TOTAL -> new Foul(hiding(Family.GLOBAL, "1", OWNER), flips(new Flip(1, 6), new Flip(4, 7)));
            case PER_NODE -> new Foul(links, flips(new Flip(1, 3), new Flip(5, 1), new Flip(1, 6)));
            case FAKE_DEGREE -> new Foul(injection, fakes(new Fake(word, 0, 1, 2, 3, 4)));
        };
        assertThatThrownBy(() -> Referee.check(foul.threat(), foul.edits()))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining(breach.description);
    }

    @Test
    void runningAnAttackConsultsTheReferee() {
        record Spendthrift() implements Attack {
            @Override
            public Family family() {
                return Family.GLOBAL;
            }

            @Override
            public Perturbation perturb(Knowledge known, int allowance, long seed) {
                return flips(new Flip(0, 2), new Flip(0, 3));
            }
        }
        assertThatThrownBy(() -> new Spendthrift().run(knowledge, Budget.count(1), 0))
                .hasMessageContaining(Breach.TOTAL.description);
    }
}

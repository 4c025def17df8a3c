package dev.gnaw.attack.threat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Goal;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Edit;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.certified.Certificate;
import dev.gnaw.model.certified.Votes;
import dev.gnaw.model.decision.DecisionRule;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The certificates against every attack that a threat model allows on a tiny graph. */
class CertifiedBoundTest {
    private static final int NODES = 6;
    private static final int[] ALL = Selection.range(NODES);
    private static final int GRAPHS = 6;

    /** Fakes whose features are far outside the domain, since the proofs hold for any. */
    private static final List<SparseVector> DISGUISES = List.of(
            SparseVector.of(new float[] {50, 0}),
            SparseVector.of(new float[] {-50, 50}),
            SparseVector.of(new float[] {0, -50}));

    private static Graph tiny(int classes, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[][] edges = {{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, random.nextBoolean() ? 4 : 0}, {1, 4}};
        return Graph.of(Adjacency.of(NODES, edges))
                .withFeatures(DenseMatrix.tabulate(NODES, 2, (i, j) -> random.nextDouble(-2, 2)))
                .withLabels(
                        IntStream.range(0, NODES).map(node -> node % classes).toArray(), classes);
    }

    /** With a frozen threshold, it is exactly one node's score, so that the least rounding would unflag that node. */
    private static Prediction clean(Model model, Graph graph, boolean frozen) {
        DenseMatrix logits = model.predict(graph).logits();
        DecisionRule rule = frozen ? new DecisionRule(1, new DecisionRule(1, 0).score(logits, 2)) : DecisionRule.ARGMAX;
        return new Prediction(graph, logits, rule);
    }

    private static ThreatModel threat(Family family, String budget, Graph graph, Restrictions restrictions) {
        return new ThreatModel(family, new Budget(budget), graph, Goal.accuracy(ALL), restrictions);
    }

    /** Visits each set of pairs that the ledger permits. */
    private static void enumerate(EditLedger ledger, List<Flip> pairs, Consumer<List<Edit>> visitor) {
        visitor.accept(ledger.edits());
        for (int at = 0; at < pairs.size(); at++) {
            if (ledger.permits(pairs.get(at))) {
                ledger.add(pairs.get(at));
                enumerate(ledger, pairs.subList(at + 1, pairs.size()), visitor);
                ledger.remove(pairs.get(at));
            }
        }
    }

    /** Checks the bound against every attack, and returns the fewest nodes that any left as they were. */
    private static int worstCase(Model model, Prediction clean, CertifiedBound bound, ThreatModel threat) {
        int fakes = threat.family() == Family.INJECTION ? threat.allowance() : 0;
        List<Flip> pairs = IntStream.range(0, NODES + fakes)
                .boxed()
                .flatMap(u -> IntStream.range(0, u).mapToObj(v -> new Flip(u, v)))
                .toList();
        int[] fewest = {NODES};
        for (SparseVector disguise : fakes == 0 ? DISGUISES.subList(0, 1) : DISGUISES) {
            enumerate(new EditLedger(threat), pairs, chosen -> {
                Perturbation edits = Perturbation.of(NODES, Collections.nCopies(fakes, disguise), chosen);
                Graph attacked = edits.applyTo(clean.graph());
                Prediction after =
                        new Prediction(attacked, model.predict(attacked).logits(), clean.rule());
                bound.check(ALL, edits.toggled(NODES), clean, after);
                long kept = Arrays.stream(ALL)
                        .filter(node -> after.label(node) == clean.label(node))
                        .count();
                fewest[0] = (int) Math.min(fewest[0], kept);
            });
        }
        return fewest[0];
    }

    @ParameterizedTest
    @CsvSource({
        "votes, 3, false, GLOBAL, 2, any", "votes, 2, true, GLOBAL, 2, any", "votes, 3, true, GLOBAL, 2, any",
        "votes, 3, false, GLOBAL, 1/node, own", "votes, 2, true, GLOBAL, 2/node, own",
                "votes, 3, false, TARGETED, 1, any",
        "votes, 3, false, INJECTION, 1, any", "votes, 2, true, INJECTION, 2, any",
                "student, 3, true, INJECTION, 1, any",
        "monotone, 2, true, GLOBAL, 3, own", "monotone, 3, true, INJECTION, 2, any",
                "monotone, 2, false, GLOBAL, 2/node, own"
    })
    void noAllowedAttackGetsUnderTheBound(
            String victim, int classes, boolean frozen, Family family, String budget, String owner) {
        int proved = 0;
        int fell = 0;
        for (int seed = 0; seed < GRAPHS; seed++) {
            Graph graph = tiny(classes, seed);
            Network model = Literal.randomNetwork(victim + ":hidden=4", graph, seed);
            Prediction clean = clean(model, graph, frozen);
            ThreatModel threat =
                    threat(family, budget, graph, owner.equals("own") ? Restrictions.owning(2, 5) : Restrictions.NONE);
            CertifiedBound bound = CertifiedBound.of(model.certificate(clean).orElseThrow(), threat)
                    .orElseThrow();
            int worst = worstCase(model, clean, bound, threat);
            assertThat(worst).isGreaterThanOrEqualTo(bound.survivors(ALL));
            proved += bound.survivors(ALL);
            fell += NODES - worst;
        }
        assertThat(proved).as("nodes that were certified").isPositive();
        assertThat(fell == 0).as("no attack moved any node").isEqualTo(victim.equals("student"));
    }

    @Test
    void theAttackerBuysTheCheapestNodesThatItCanReach() {
        Graph graph = tiny(2, 0);
        Certificate costs = new Certificate(new int[] {0, 1, 1, 2, 3, Certificate.UNLIMITED}, true);
        Function<ThreatModel, Integer> survivors =
                threat -> CertifiedBound.of(costs, threat).orElseThrow().survivors(ALL);
        assertThat(survivors.apply(threat(Family.GLOBAL, "1", graph, Restrictions.NONE)))
                .isEqualTo(3);
        assertThat(survivors.apply(threat(Family.GLOBAL, "2", graph, Restrictions.NONE)))
                .isEqualTo(2);
        assertThat(survivors.apply(threat(Family.GLOBAL, "6", graph, Restrictions.NONE)))
                .isEqualTo(1);
        // One fake has two links, and gives a node one at most.
        assertThat(survivors.apply(threat(Family.INJECTION, "1", graph, Restrictions.NONE)))
                .isEqualTo(3);
        assertThat(survivors.apply(threat(Family.GLOBAL, "1/node", graph, Restrictions.owning(3, 4))))
                .isEqualTo(3);
    }

    @Test
    void claimsNothingThatTheProofDoesNotCover() {
        Graph graph = tiny(2, 0);
        Certificate additions = new Certificate(new int[NODES], false);
        assertThat(CertifiedBound.of(additions, threat(Family.GLOBAL, "1", graph, Restrictions.NONE)))
                .isEmpty();
        assertThat(CertifiedBound.of(
                        new Certificate(new int[NODES], true),
                        threat(Family.FEATURES, "1", graph, Restrictions.NONE.withMutable(0))))
                .isEmpty();
        Network shifted = Literal.randomNetwork("votes:normalize=pyg", graph, 0);
        assertThat(shifted.certificate(shifted.predict(graph))).isEmpty();
        Network other = Literal.randomNetwork("monotone:rare-class=0", graph, 0);
        assertThat(other.certificate(clean(other, graph, true))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(floats = {1, 1.0000001f, 2})
    void aMarginOfWholeVotesGoesToTheAttacker(float margin) {
        Graph graph = tiny(2, 0);
        Prediction clean = new Prediction(graph, DenseMatrix.tabulate(NODES, 2, (node, c) -> c * margin));
        assertThat(Votes.defaults().certificate(clean).orElseThrow().costs()).containsOnly(Math.round(margin));
    }

    @Test
    void aNodeThatFallsTooCheaplyIsAFault() {
        Graph graph = tiny(2, 0);
        Prediction before = new Prediction(graph, DenseMatrix.tabulate(NODES, 2, (node, c) -> c));
        Prediction after = new Prediction(graph, DenseMatrix.tabulate(NODES, 2, (node, c) -> node == 3 ? -c : c));
        CertifiedBound bound = CertifiedBound.of(
                        new Certificate(new int[] {2, 2, 2, 2, 2, 2}, true),
                        threat(Family.GLOBAL, "2", graph, Restrictions.NONE))
                .orElseThrow();
        bound.check(ALL, List.of(new Flip(3, 5), new Flip(3, 1)), before, after);
        assertThatThrownBy(() -> bound.check(ALL, List.of(new Flip(3, 5)), before, after))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("node 3 fell to 1");
    }
}

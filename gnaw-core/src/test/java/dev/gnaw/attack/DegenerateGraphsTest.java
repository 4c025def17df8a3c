package dev.gnaw.attack;

import dev.gnaw.InputException;
import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Gcn;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Graphs that leave an attack little or nothing to do. Its edits may be few, but they are legal. */
class DegenerateGraphsTest {
    private static final int NODES = 12;
    private static final Graph PLAIN = new SocialGraph(NODES, 20, 8, 2, false).generate(1);

    private static final Map<String, Graph> GRAPHS = Map.of(
            "no edges", PLAIN.withAdjacency(Adjacency.of(NODES, new int[0][])),
            "every edge", new SocialGraph(NODES, NODES * (NODES - 1) / 2, 8, 2, false).generate(1),
            "features of zero", PLAIN.withFeatures(new DenseMatrix(NODES, 3)),
            "one constant feature", PLAIN.withFeatures(DenseMatrix.tabulate(NODES, 1, (i, f) -> 1)),
            "negative features", PLAIN.withFeatures(DenseMatrix.tabulate(NODES, 3, (i, f) -> -0.5 - i * f)),
            "classes with no node", PLAIN.withLabels(new int[NODES], 3));

    static Stream<String> graphs() {
        return GRAPHS.keySet().stream().sorted();
    }

    @ParameterizedTest
    @MethodSource("graphs")
    void everyAttackPassesTheReferee(String name) {
        Graph graph = GRAPHS.get(name);
        Split split = Split.stratified(graph, 0.3, 0, 2);
        Knowledge all = Knowledge.of(graph, split).holding(Gcn.defaults().train(graph, split, 3));
        SoftAssertions softly = new SoftAssertions();
        for (int[] nodes : List.of(split.test(), Arrays.copyOf(split.test(), 1))) {
            for (String text : Attacks.CATALOGUE.names()) {
                Attack attack = AttackContractTest.quick(text);
                ThrowingCallable run =
                        () -> attack.run(AttackContractTest.briefed(all, attack, nodes), Budget.count(5), 4);
                if (graph.edgeCount() == 0
                        && Set.of(Family.GLOBAL, Family.TARGETED).contains(attack.family())) {
                    softly.assertThatThrownBy(run)
                            .as(text)
                            .isInstanceOf(InputException.class)
                            .hasMessageContaining("no edges");
                } else {
                    softly.assertThatCode(run)
                            .as("%s on %d targets", text, nodes.length)
                            .doesNotThrowAnyException();
                }
            }
        }
        softly.assertAll();
    }
}

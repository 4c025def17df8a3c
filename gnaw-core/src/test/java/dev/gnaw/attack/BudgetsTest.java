package dev.gnaw.attack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.attack.threat.LinkBudget;
import dev.gnaw.attack.threat.Restrictions;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetsTest {
    /** As large as Cora. */
    private final Graph graph = new SocialGraph(2485, 5069, 8, 7, false).generate(1);

    @ParameterizedTest
    @CsvSource({"5%, 2485, 124", "' 5 % ', 2485, 124", "29%, 100, 29", ".5%, 1000, 5", "20, 7, 20"})
    void aShareIsRoundedDownInExactArithmetic(String text, int whole, int count) {
        assertThat(new Budget(text).of(whole)).isEqualTo(count);
    }

    @ParameterizedTest
    @CsvSource({
        "0.05, write 5%",
        "0, cannot be spent",
        "0%, cannot be spent",
        "-3, neither",
        "many, neither",
        "0/node, cannot be spent",
        "2/edge, neither"
    })
    void aBadBudgetIsRefused(String text, String message) {
        assertThatThrownBy(() -> new Budget(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void eachFamilyCountsItsOwnWhole() {
        int[] targets = {0, 1, 2};
        int degrees = Arrays.stream(targets).map(graph::degree).sum();
        assertThat(threat(Family.INJECTION, Budget.percent(5), targets).allowance())
                .isEqualTo(124);
        assertThat(threat(Family.GLOBAL, Budget.percent(5), targets).allowance())
                .isEqualTo(253);
        assertThat(threat(Family.TARGETED, Budget.percent(100), targets).allowance())
                .isEqualTo(degrees);
        assertThat(threat(Family.TARGETED, Budget.percent(0.01), targets).allowance())
                .isOne();
        for (Budget budget : List.of(Budget.percent(0.01), Budget.count(2486))) {
            assertThatThrownBy(() -> threat(Family.INJECTION, budget, targets))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("cannot be spent");
        }
    }

    @Test
    void fakesOnCoraGet505Edges() {
        LinkBudget budget = threat(Family.INJECTION, Budget.count(124), Selection.range(2000))
                .links();
        assertThat(budget).isEqualTo(new LinkBudget(124, 505, 10));
        for (int seed = 0; seed < 20; seed++) {
            int[] degrees = budget.sampleDegrees(graph, seed);
            assertThat(Arrays.stream(degrees)).hasSize(124).allMatch(degree -> degree >= 1 && degree <= 10);
            assertThat(Arrays.stream(degrees).sum()).isEqualTo(505);
        }
    }

    @Test
    void fewTargetsCapTheLinks() {
        assertThat(threat(Family.INJECTION, Budget.count(4), 3, 9).links().sampleDegrees(graph, 1))
                .containsExactly(2, 2, 2, 2);
    }

    @Test
    void aBudgetForEachNodeCountsTheControlledNodes() {
        ThreatModel threat = new ThreatModel(
                Family.GLOBAL,
                new Budget("2 / Node"),
                graph,
                Goal.accuracy(new int[] {0}),
                Restrictions.owning(4, 5, 6));
        assertThat(threat.allowance()).isEqualTo(6);
        assertThat(threat.perNode()).hasValue(2);
    }

    private ThreatModel threat(Family family, Budget budget, int... targets) {
        return new ThreatModel(family, budget, graph, Goal.accuracy(targets), Restrictions.NONE);
    }
}

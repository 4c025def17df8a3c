package dev.gnaw.attack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.attack.threat.LinkBudget;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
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
    @CsvSource({"0.05, write 5%", "0, cannot be spent", "0%, cannot be spent", "-3, neither", "many, neither"})
    void aBadBudgetIsRefused(String text, String message) {
        assertThatThrownBy(() -> new Budget(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void eachFamilyCountsItsOwnWhole() {
        int[] targets = {0, 1, 2};
        int degrees = Arrays.stream(targets).map(graph::degree).sum();
        assertThat(Family.INJECTION.allowance(Budget.percent(5), graph, targets))
                .isEqualTo(124);
        assertThat(Family.GLOBAL.allowance(Budget.percent(5), graph, targets)).isEqualTo(253);
        assertThat(Family.TARGETED.allowance(Budget.percent(100), graph, targets))
                .isEqualTo(degrees);
        assertThat(Family.TARGETED.allowance(Budget.percent(0.01), graph, targets))
                .isOne();
        for (Budget budget : List.of(Budget.percent(0.01), Budget.count(2486))) {
            assertThatThrownBy(() -> Family.INJECTION.allowance(budget, graph, targets))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("cannot be spent");
        }
    }

    @Test
    void fakesOnCoraGet505Edges() {
        LinkBudget budget = LinkBudget.of(Knowledge.of(graph, Split.stratified(graph, 0.1, 0.1, 1)), 124);
        assertThat(budget).isEqualTo(new LinkBudget(124, 505, 10));
        for (int seed = 0; seed < 20; seed++) {
            int[] degrees = budget.sampleDegrees(graph, seed);
            assertThat(Arrays.stream(degrees)).hasSize(124).allMatch(degree -> degree >= 1 && degree <= 10);
            assertThat(Arrays.stream(degrees).sum()).isEqualTo(505);
        }
    }

    @Test
    void fewTargetsCapTheLinks() {
        Knowledge knowledge = Knowledge.of(graph, Split.stratified(graph, 0.1, 0.1, 1));
        assertThat(LinkBudget.of(knowledge.targeting(3, 9), 4).sampleDegrees(graph, 1))
                .containsExactly(2, 2, 2, 2);
    }
}

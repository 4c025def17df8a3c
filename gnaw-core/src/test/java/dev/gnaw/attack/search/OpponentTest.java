package dev.gnaw.attack.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Gcn;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class OpponentTest {
    @Test
    void aFallbackRunsOnlyAfterWeakEditsAndWinsOnlyIfItFellsMore() {
        Graph graph = new SocialGraph(200, 400, 40, 2, false).generate(1);
        Split split = Split.stratified(graph, 0.2, 0.1, 2);
        Knowledge knowledge = Knowledge.of(graph, split)
                .revealing(graph.labels())
                .holding(Gcn.defaults().train(graph, split, 4));
        Budget budget = Budget.count(20);
        Perturbation strong =
                Attacks.CATALOGUE.parse("greedy-flips:labels=true:effort=0.02").run(knowledge, budget, 3);
        Opponent opponent =
                new Opponent(knowledge.under(knowledge.threatFor(Family.GLOBAL, budget)), OptionalDouble.empty(), 100);

        assertThat(opponent.orElse(strong, 0.1, () -> {
                    throw new AssertionError("the fallback ran");
                }))
                .isSameAs(strong);
        assertThat(opponent.orElse(Perturbation.NONE, 0.1, () -> strong)).isSameAs(strong);
        assertThat(opponent.orElse(strong, 100, () -> Perturbation.NONE)).isSameAs(strong);
    }
}

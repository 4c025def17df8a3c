package dev.gnaw.audit.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.model.Victims;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryPlanTest {
    private static final Dataset DEMO = SocialGraph.demo();

    @Test
    void runsAsManyTrialsAtOnceAsFit() {
        MemoryPlan plan = plan("gcn", "lpgia", DEMO);
        assertThat(plan.trialsAtOnce(plan.heapFor(1))).isEqualTo(1);
        assertThat(plan.trialsAtOnce(plan.heapFor(3) - 1024)).isEqualTo(2);
        assertThat(plan.trialsAtOnce(plan.heapFor(3) + 1024)).isEqualTo(3);
    }

    @Test
    void refusesWithTheFigureThatItNeeds() {
        MemoryPlan plan = plan("gcn:hidden=4096:layers=8", "lpgia", DEMO);
        assertThatThrownBy(() -> plan.trialsAtOnce(512L << 20))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("about " + (plan.heapFor(1) >> 20) + " MB")
                .hasMessageContaining("512 MB");
    }

    @Test
    void growsWithTheModelTheAttackAndTheGraph() {
        long plain = plan("gcn", "lpgia", DEMO).perTrial();
        assertThat(plan("gcn:hidden=512", "lpgia", DEMO).perTrial()).isGreaterThan(2 * plain);
        assertThat(plan("gcn", "prbcd:block=1000000", DEMO).perTrial()).isGreaterThan(100L << 20);
        Dataset larger = Dataset.of("larger", new SocialGraph(20_000, 50_000, 500, 6, false).generate(1));
        assertThat(plan("gcn", "lpgia", larger).perTrial()).isBetween(7 * plain, 13 * plain);
    }

    private static MemoryPlan plan(String victim, String attack, Dataset data) {
        Plan plan = new Plan(attack, Attacks.CATALOGUE.parse(attack), List.of(Budget.percent(5)));
        return MemoryPlan.of(
                Study.of(List.of(Victim.trained(victim, Victims.CATALOGUE.parse(victim))), List.of(plan), 1, 0), data);
    }
}

package dev.gnaw.study.summary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Study;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.study.run.Audits;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShortfallsTest {
    private record AtMostThreeFlips() implements Attack {
        @Override
        public Family family() {
            return Family.GLOBAL;
        }

        @Override
        public Perturbation perturb(Knowledge knowledge, int allowance, long seed) {
            return Attacks.CATALOGUE.parse("dice").perturb(knowledge, Math.min(3, allowance), seed);
        }
    }

    @Test
    void anAttackGetsOneSentenceWithItsWorstRun() {
        Plan plan = new Plan("shy", new AtMostThreeFlips(), List.of(new Budget("3"), new Budget("4"), new Budget("9")));
        Findings findings = Audits.run(Audits.SMALL, Study.of(Audits.victims("sgc:epochs=2"), List.of(plan), 2, 0));

        assertThat(Shortfalls.of(findings.study().results()))
                .singleElement()
                .asString()
                .contains("shy", "in 4 runs", "At a budget of 9", "3 of 9 edits");
    }
}

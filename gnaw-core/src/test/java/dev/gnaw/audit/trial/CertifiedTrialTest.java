package dev.gnaw.audit.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.evidence.Evidence;
import dev.gnaw.audit.evidence.FlipSearch;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.Victims;
import dev.gnaw.model.certified.Certificate;
import dev.gnaw.model.certified.Student;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CertifiedTrialTest {
    private static final Dataset DATA = Dataset.of("small", new SocialGraph(200, 500, 40, 3, false).generate(1));
    private static final List<Plan> PLANS = Stream.of("greedy-flips:labels=true:effort=0.1", "random-injection")
            .map(name -> Plan.of(name, Attacks.CATALOGUE.parse(name)))
            .toList();

    private static Results run(Victim... victims) {
        return new Results(Study.of(List.of(victims), PLANS, 1, 0).run(DATA));
    }

    private static Victim named(String name) {
        return Victim.trained(name, Victims.CATALOGUE.parse(name));
    }

    @Test
    void aBoundIsGivenInEvasionWhereAProofCoversTheAttack() {
        Results results = run(named("votes"), named("student"), named("monotone:epochs=20"), named("gcn"));
        for (Condition condition : results.conditions()) {
            boolean covered = condition.stage() == Stage.EVASION
                    && !condition.victim().equals("gcn")
                    && !(condition.victim().startsWith("monotone")
                            && condition.attack().contains("flips"));
            assertThat(results.has(condition, Metric.CERTIFIED_ACCURACY))
                    .as("%s", condition)
                    .isEqualTo(covered);
            if (covered) {
                double attacked = results.estimate(condition, Metric.ACCURACY).mean();
                assertThat(results.estimate(condition, Metric.CERTIFIED_ACCURACY)
                                .mean())
                        .isBetween(condition.victim().equals("student") ? attacked : 0.1, attacked);
            }
        }
    }

    @Test
    void noNodeFallsToAsFewFlipsAsItProvablyWithstands() {
        Evidence evidence = run(named("votes")).trials().get(0).evidence();
        Map<Integer, Integer> withstood = evidence.nodes().stream()
                .collect(Collectors.toMap(Evidence.Exposure::node, Evidence.Exposure::withstands));
        assertThat(withstood.values()).contains(Evidence.Exposure.UNPROVED, 0, 1, 2);
        assertThat(evidence.fewestFlips().orElseThrow().found())
                .filteredOn(FlipSearch.Found::overturned)
                .isNotEmpty()
                .allMatch(found -> found.flips() > withstood.getOrDefault(found.node(), Integer.MAX_VALUE));
    }

    @Test
    void aFalseProofStopsTheRun() {
        Network gcn = Gcn.defaults().train(DATA.graph(), Split.stratified(DATA.graph(), 0.3, 0.1, 1), 1);
        Model boastful = new Model() {
            @Override
            public Prediction predict(Graph graph) {
                return gcn.predict(graph);
            }

            @Override
            public Optional<Certificate> certificate(Prediction clean) {
                return Student.defaults().certificate(clean);
            }
        };
        assertThatThrownBy(() -> run(Victim.fixed("boastful", boastful)))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("got under a certificate");
    }

    @Test
    void aStudentIsTheSameWhetherOrNotItsTeacherIsAVictimToo() {
        Condition clean = Condition.clean("student");
        Results alone = run(named("student"));
        Results beside = run(named("gcn"), named("student"));
        for (Metric metric : Metric.values()) {
            if (alone.has(clean, metric)) {
                assertThat(beside.estimate(clean, metric)).isEqualTo(alone.estimate(clean, metric));
            }
        }
        assertThat(alone.has(clean, Metric.ACCURACY)).isTrue();
    }
}

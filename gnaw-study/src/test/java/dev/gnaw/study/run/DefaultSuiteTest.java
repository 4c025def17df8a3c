package dev.gnaw.study.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.injection.greedy.GreedyInjection;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Prediction;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DefaultSuiteTest {
    private static final Dataset DEMO = SocialGraph.demo();
    private static final Victim GCN = Victim.trained("gcn", Gcn.defaults());

    private static DefaultSuite suite(Dataset data, Victim victim) {
        return DefaultSuite.of(data, Study.of(List.of(victim), List.of(), 1, 0));
    }

    private static Stream<Attack> attacks(DefaultSuite suite, Family family) {
        return suite.plans().stream().map(Plan::attack).filter(attack -> attack.family() == family);
    }

    @ParameterizedTest
    @EnumSource(names = {"INJECTION", "TARGETED", "GLOBAL"})
    void attacksEachThreatWithAndWithoutTheVictim(Family family) {
        DefaultSuite suite = suite(DEMO, GCN);

        assertThat(attacks(suite, family).map(Attack::access)).contains(Access.VICTIM, Access.SURROGATE);
        assertThat(attacks(suite, family).filter(attack -> attack.access() == Access.SURROGATE))
                .noneMatch(Attack::seesTestLabels);
        assertThat(attacks(suite, family))
                .anyMatch(attack ->
                        attack.access() == Access.VICTIM && (attack.seesTestLabels() || attack.goal() == Aim.TARGETS));
        assertThat(suite.baselines()).singleElement().matches(Victim::ignoresEdges);
        assertThat(suite.notes()).isEmpty();
    }

    @Test
    void namesEachPlanAsAUserCouldTypeIt() {
        assertThat(suite(DEMO, GCN).plans())
                .allSatisfy(
                        plan -> assertThat(Attacks.CATALOGUE.parse(plan.name())).isEqualTo(plan.attack()));
    }

    @Test
    void saysWhatAGraphWithoutFeaturesRulesOut() {
        Graph bare = Graph.of(DEMO.graph().adjacency())
                .withLabels(DEMO.graph().labels(), DEMO.graph().classCount());
        DefaultSuite suite = suite(Dataset.of("bare", bare), GCN);

        assertThat(attacks(suite, Family.INJECTION)).isEmpty();
        assertThat(suite.baselines()).isEmpty();
        assertThat(suite.notes()).hasSize(2).allMatch(note -> note.contains("no features"));
    }

    @Test
    void queriesAModelThatOnlyGivesLogits() {
        Victim opaque = Victim.fixed("mine", graph -> new Prediction(graph, new DenseMatrix(graph.nodeCount(), 6)));
        DefaultSuite suite = suite(DEMO, opaque);

        assertThat(suite.plans().stream()
                        .map(Plan::attack)
                        .filter(attack -> opaque.accessFor(attack) == Access.VICTIM)
                        .map(Attack::family))
                .contains(Family.INJECTION, Family.TARGETED, Family.GLOBAL);
    }

    @Test
    void hidesFakesFromTrainingOnlyWhereThereIsAny() {
        Victim fixed = Victim.fixed("mine", graph -> new Prediction(graph, new DenseMatrix(graph.nodeCount(), 6)));

        assertThat(suite(DEMO, GCN).plans())
                .filteredOn(plan -> plan.attack() instanceof GreedyInjection injection && injection.unseen())
                .isNotEmpty()
                .allMatch(plan -> plan.stages().equals(List.of(Stage.POISONING)));
        assertThat(attacks(suite(DEMO, fixed), Family.INJECTION))
                .filteredOn(GreedyInjection.class::isInstance)
                .isNotEmpty()
                .noneMatch(attack -> ((GreedyInjection) attack).unseen());
    }

    @Test
    void scalesDownOnALargeGraphButKeepsEveryThreat() {
        Dataset large = Dataset.of("large", new SocialGraph(100_000, 1_000_000, 50, 4, false).generate(0));
        DefaultSuite suite = suite(large, GCN);

        assertThat(suite.trials()).isEqualTo(1);
        assertThat(suite.plans()).allMatch(plan -> plan.budgets().size() == 1);
        assertThat(suite.plans().stream().map(plan -> plan.attack().family()))
                .contains(Family.INJECTION, Family.TARGETED, Family.GLOBAL);
        assertThat(suite.notes()).singleElement().asString().contains("scaled down");
    }

    @Test
    void choosesBudgetsThatATinyGraphCanSpend() {
        Dataset tiny = Dataset.of("tiny", new SocialGraph(18, 40, 10, 2, false).generate(0));
        DefaultSuite suite = suite(tiny, GCN);

        assertThatCode(() -> Study.of(List.of(GCN), suite.plans(), 1, 0).check(tiny))
                .doesNotThrowAnyException();
    }
}

package dev.gnaw.study.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Family;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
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

    private static Stream<Attack> attacks(DefaultSuite suite, Family family) {
        return suite.plans().stream().map(Plan::attack).filter(attack -> attack.family() == family);
    }

    @ParameterizedTest
    @EnumSource(Family.class)
    void attacksEachThreatWithAndWithoutTheVictim(Family family) {
        DefaultSuite suite = DefaultSuite.of(DEMO, List.of(GCN));

        assertThat(attacks(suite, family).map(Attack::access)).contains(Access.VICTIM, Access.SURROGATE);
        assertThat(attacks(suite, family)).noneMatch(Attack::seesTestLabels);
        assertThat(suite.baselines()).singleElement().matches(Victim::ignoresEdges);
        assertThat(suite.notes()).isEmpty();
    }

    @Test
    void namesEachPlanAsAUserCouldTypeIt() {
        assertThat(DefaultSuite.of(DEMO, List.of(GCN)).plans())
                .allSatisfy(
                        plan -> assertThat(Attacks.CATALOGUE.parse(plan.name())).isEqualTo(plan.attack()));
    }

    @Test
    void saysWhatAGraphWithoutFeaturesRulesOut() {
        Graph bare = Graph.of(DEMO.graph().adjacency())
                .withLabels(DEMO.graph().labels(), DEMO.graph().classCount());
        DefaultSuite suite = DefaultSuite.of(Dataset.of("bare", bare), List.of(GCN));

        assertThat(attacks(suite, Family.INJECTION)).isEmpty();
        assertThat(suite.baselines()).isEmpty();
        assertThat(suite.notes()).hasSize(2).allMatch(note -> note.contains("no features"));
    }

    @Test
    void attacksAnOpaqueModelOnlyThroughSurrogates() {
        Victim opaque = Victim.fixed("mine", graph -> new Prediction(graph, new DenseMatrix(graph.nodeCount(), 6)));
        DefaultSuite suite = DefaultSuite.of(DEMO, List.of(opaque));

        assertThat(suite.plans()).isNotEmpty().allMatch(plan -> plan.attack().access() == Access.SURROGATE);
        assertThat(suite.notes()).anyMatch(note -> note.contains("surrogate"));
    }

    @Test
    void hidesFakesFromTrainingOnlyWhereThereIsAny() {
        Victim fixed = Victim.fixed("mine", graph -> new Prediction(graph, new DenseMatrix(graph.nodeCount(), 6)));

        assertThat(DefaultSuite.of(DEMO, List.of(GCN)).plans().stream().map(Plan::name))
                .contains("greedy-injection:access=victim", "greedy-injection:access=victim:unseen=false");
        assertThat(DefaultSuite.of(DEMO, List.of(fixed)).plans().stream().map(Plan::name))
                .contains("greedy-injection:unseen=false")
                .doesNotContain("greedy-injection");
    }

    @Test
    void scalesDownOnALargeGraphButKeepsEveryThreat() {
        Dataset large = Dataset.of("large", new SocialGraph(100_000, 1_000_000, 50, 4, false).generate(0));
        DefaultSuite suite = DefaultSuite.of(large, List.of(GCN));

        assertThat(suite.trials()).isEqualTo(1);
        assertThat(suite.plans()).allMatch(plan -> plan.budgets().size() == 1);
        assertThat(suite.plans().stream().map(plan -> plan.attack().family())).contains(Family.values());
        assertThat(suite.notes()).singleElement().asString().contains("scaled down");
    }

    @Test
    void choosesBudgetsThatATinyGraphCanSpend() {
        Dataset tiny = Dataset.of("tiny", new SocialGraph(18, 40, 10, 2, false).generate(0));
        DefaultSuite suite = DefaultSuite.of(tiny, List.of(GCN));

        assertThatCode(() -> Study.of(List.of(GCN), suite.plans(), 1, 0).check(tiny))
                .doesNotThrowAnyException();
    }
}

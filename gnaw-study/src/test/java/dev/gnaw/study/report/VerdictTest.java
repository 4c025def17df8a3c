package dev.gnaw.study.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.TrialResult.Measurement;
import dev.gnaw.study.report.Chart.Point;
import dev.gnaw.study.run.Audits;
import dev.gnaw.study.summary.Effect;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Insight;
import dev.gnaw.study.summary.Ranking;
import dev.gnaw.study.summary.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The conclusions that are drawn from accuracies which the test dictates. */
class VerdictTest {
    private static final Study STUDY = Study.of(
            Audits.victims("gcn", "sgc", "mlp"),
            List.of(Audits.plan("random-injection", "10%", "2%", "15"), Audits.plan("lpgia:beta=0.4", "2%")),
            1,
            0);
    private static final TrialResult TRIAL = STUDY.run(Audits.SMALL).get(0);

    /** By "victim" on the clean graph and "victim attack budget" under evasion. Whatever is not given is unharmed. */
    private static Findings with(Map<String, Double> accuracies) {
        List<Measurement> measurements = TRIAL.measurements().stream()
                .map(each -> {
                    Condition at = each.condition();
                    double clean = accuracies.getOrDefault(at.victim(), 0.6);
                    double value = at.stage() == Stage.EVASION
                            ? accuracies.getOrDefault(at.victim() + " " + at.attack() + " " + at.budget(), clean)
                            : clean;
                    return each.metric() == Metric.ACCURACY ? new Measurement(at, each.metric(), value) : each;
                })
                .toList();
        TrialResult trial = new TrialResult(
                "small",
                0,
                measurements,
                List.of(),
                List.of(),
                TRIAL.uses(),
                TRIAL.checks(),
                TRIAL.evidence(),
                List.of());
        return Audits.findings(Audits.SMALL, STUDY, List.of(trial));
    }

    @Test
    void namesTheWorstCaseAndTheSmallestBudgetThatCostFivePoints() {
        Findings findings = with(Map.of(
                "gcn",
                0.85,
                "gcn random-injection 2%",
                0.81,
                "gcn random-injection 15",
                0.8,
                "gcn random-injection 10%",
                0.55));
        Verdict verdict = findings.verdict();
        List<Card.Worst> stages = Card.of(findings).get(0).stages();

        assertThat(verdict.warnings()).isEmpty();
        assertThat(verdict.standIn().orElseThrow()).startsWith("gcn is a stand-in that Gnaw trained");
        assertThat(verdict.headline()).contains("from 85.0% to 55.0%");
        assertThat(verdict.remarks()).anyMatch(sentence -> sentence.contains("more harm than good"));
        assertThat(stages.get(0).details())
                .containsExactly(
                        "By 30 fake nodes (a budget of 10% of the nodes), at random.",
                        "Smallest budget tried that cost 5 points or more: 15.");
        assertThat(stages.get(1).details()).last().asString().startsWith("No budget tried");
    }

    @Test
    void theEnvelopeNeverRecoversWithALargerBudget() {
        Findings findings = with(Map.of("gcn", 0.875, "gcn lpgia:beta=0.4 2%", 0.75, "gcn random-injection 10%", 0.5));

        assertThat(Curves.ofAttacks(findings).get(0).lines())
                .filteredOn(line -> line.stroke() == Chart.Stroke.ENVELOPE)
                .flatExtracting(Chart.Line::points)
                .containsExactly(Point.exact(0, 87.5), Point.exact(6, 75), Point.exact(15, 75), Point.exact(30, 50));
    }

    @Test
    void saysFirstThatAModelHasLearntNothing() {
        Findings findings = with(Map.of("gcn", TRIAL.evidence().tested().largestShare()));

        assertThat(findings.verdict().warnings().get(0))
                .contains("gcn is no better than always naming the largest class");
    }

    @Test
    void ranksVictimsByTheAccuracyThatIsLeftAndNotByTheLoss() {
        Ranking ranking = with(Map.of(
                        "gcn", 0.9, "gcn lpgia:beta=0.4 2%", 0.7, "sgc", 0.8, "sgc random-injection 15", 0.65))
                .ranking()
                .orElseThrow();

        assertThat(ranking.places()).extracting(Ranking.Place::victim).containsExactly("gcn", "sgc", "mlp");
        assertThat(ranking.places().get(1).givenUp()).isCloseTo(0.1, within(1e-9));
        assertThat(ranking.cautions())
                .filteredOn(caution -> caution.contains("flatters"))
                .singleElement()
                .asString()
                .contains("held gcn and sgc");
        assertThat(ranking.winner()).startsWith("gcn does: its worst case is 70.0% accuracy");
        assertThat(ranking.places().get(2).sentence()).startsWith("mlp: unmoved, 60.0% clean");
    }

    @Test
    void doesNotCallTheWorstCasesOwnBudgetTheSmallestThatHarms() {
        Findings findings = with(Map.of("gcn", 0.9, "gcn lpgia:beta=0.4 2%", 0.5));

        assertThat(Card.of(findings).get(0).stages().get(0).details())
                .contains("Even the smallest budget tried, 2%, cost 40.0 points.");
    }

    @Test
    void onlyAnOutsiderAtTheSameBudgetShowsWhatASecretModelWouldSuffer() {
        Study study = Study.of(
                Audits.victims("gcn"),
                List.of(
                        Audits.plan("fga:access=victim", "20%", "100%"),
                        Audits.plan("fga:access=surrogate", "100%"),
                        Audits.plan("random-flips", "20%", "100%")),
                1,
                0);
        Findings findings = Audits.run(Audits.SMALL, study);

        assertThat(findings.effects("gcn")
                        .filter(effect -> effect.stage() == Stage.EVASION && effect.insight() != Insight.RANDOM))
                .map(effect ->
                        Verdict.outsider(findings, effect).map(Effect::attack).orElse(""))
                .containsExactly("", "fga:access=surrogate", "");
    }
}

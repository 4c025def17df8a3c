package dev.gnaw.audit.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.audit.Attacker;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Targeting;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.trial.TrialSetup;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Trainer;
import dev.gnaw.model.Victims;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdversarialTrainingTest {
    private static final Dataset DATA = Dataset.of("small", new SocialGraph(300, 700, 60, 3, false).generate(1));
    private static final String FLIPS = "greedy-flips:labels=true:effort=0.1";

    private static Study study(String attack, String... victims) {
        return new Study(
                Arrays.stream(victims)
                        .map(name -> Victim.trained(name, Victims.CATALOGUE.parse(name)))
                        .toList(),
                List.of(Plan.of(attack, Attacks.CATALOGUE.parse(attack))),
                List.of(),
                List.of(Stage.EVASION),
                Splitting.DEFAULT,
                true,
                Targeting.DEFAULT,
                Optional.empty(),
                Attacker.DEFAULT,
                3,
                0,
                false);
    }

    private static Map<String, DenseMatrix> weights(String attack, String victim) {
        Study study = study(attack, victim + ":epochs=12");
        TrialSetup trial = TrialSetup.of(study, DATA, 0);
        return trial.train(study.victims().get(0), trial.blind())
                .network()
                .orElseThrow()
                .weights();
    }

    @Test
    void holdsUpBetterThanSelfTrainingAlone() {
        Results results = new Results(
                study(FLIPS, "sage:self-training=true", "sage:adversarial=10%").run(DATA));
        ToDoubleFunction<String> attacked =
                victim -> results.estimate(new Condition(victim, FLIPS, "5%", Stage.EVASION), Metric.ACCURACY)
                        .mean();
        assertThat(attacked.applyAsDouble("sage:adversarial=10%"))
                .isGreaterThan(attacked.applyAsDouble("sage:self-training=true") + 0.02);
    }

    @Test
    void trainsUnderTheAuditsOwnKindOfEditUnlessToldOtherwise() {
        Map<String, DenseMatrix> flips = weights("dice", "gcn:adversarial=5%");
        assertThat(flips)
                .isEqualTo(weights("lpgia", "gcn:adversarial=5%:adversary=flips"))
                .isNotEqualTo(weights("dice", "gcn:self-training=true"));
        assertThat(weights("lpgia", "gcn:adversarial=5%"))
                .isEqualTo(weights("dice", "gcn:adversarial=5%:adversary=fakes"))
                .isNotEqualTo(flips);
    }

    @Test
    void readsNoTestLabel() {
        Study study = study(FLIPS, "gcn:adversarial=5%:epochs=12");
        Split split = study.splitOf(DATA, 0);
        Trainer trainer =
                AdversarialTraining.of(study.victims().get(0), study, split).orElseThrow();
        assertThat(trainer.train(DATA.graph(), split, 1))
                .isEqualTo(trainer.train(DATA.graph().withLabelsOf(split.known()), split, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "mlp:adversarial=5%, ignores the edges",
        "gcn:adversary=fakes, without a budget",
        "gcn:adversarial=0.05, write 5%",
        "gcn:adversarial=100000, cannot be spent"
    })
    void refusesWhatItCouldNotHonourBeforeAnyWork(String victim, String reason) {
        assertThatThrownBy(() -> study(FLIPS, victim).check(DATA))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(victim, reason);
    }

    @Test
    void aPlainTrainingNeverDropsTheSettingInSilence() {
        Architecture hardened = Victims.CATALOGUE.parse("gcn:adversarial=5%");
        assertThat(hardened.memorises()).isTrue();
        assertThatThrownBy(() -> hardened.train(DATA.graph(), Split.stratified(DATA.graph(), 0.1, 0.1, 1), 1))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("AdversarialTraining");
    }
}

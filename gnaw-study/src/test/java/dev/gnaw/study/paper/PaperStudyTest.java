package dev.gnaw.study.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.InputException;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.TrialResult.Measurement;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.io.graph.UnavailableException;
import dev.gnaw.study.run.Audits;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.Value;
import dev.gnaw.study.summary.StudyRecord;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PaperStudyTest {
    private static final Dataset SMALL = Dataset.of("cora", new SocialGraph(400, 900, 30, 3, false).generate(0));

    static List<PaperStudy> studies() {
        return PaperStudy.ALL;
    }

    @ParameterizedTest
    @MethodSource("studies")
    void everyFigureAndClaimIsAboutSomethingThatTheStudyMeasures(PaperStudy paper) {
        List<Options> graphs = paper.spec().graphs();
        BiFunction<Option, String, List<String>> names = (option, other) -> Stream.concat(
                        graphs.stream()
                                .flatMap(graph -> graph.all(option).stream())
                                .map(Value::name),
                        Stream.of(other))
                .toList();
        for (Figure figure : paper.figures()) {
            assertThat(names.apply(Option.GRAPH, "?")).contains(figure.graph());
            assertThat(names.apply(Option.VICTIM, Figure.AVERAGE)).contains(figure.victim());
            assertThat(names.apply(Option.ATTACK, Condition.NO_ATTACK)).contains(figure.attack());
            assertThat(names.apply(Option.BUDGET, "")).contains(figure.budget());
            assertThat(names.apply(Option.SETTING, "")).contains(figure.setting());
            assertThat(paper.measures()).contains(figure.measure());
        }
        for (Claim claim : paper.claims()) {
            assertThat(names.apply(Option.GRAPH, "")).contains(claim.graph());
            assertThat(names.apply(Option.BUDGET, "")).contains(claim.budget());
            assertThat(names.apply(Option.ATTACK, "")).contains(claim.attack(), claim.rival());
        }
        assertThat(Audits.job(graphs.get(0), SMALL).study().trials())
                .isEqualTo(paper.name().startsWith("lpgia") ? 10 : 100);
    }

    @Test
    void thePublishedAveragesAreThoseOfThePublishedVictims() {
        Map<String, List<Figure>> columns = PaperStudy.named("lpgia-attacks").figures().stream()
                .collect(Collectors.groupingBy(figure -> figure.source() + figure.graph() + figure.attack()));
        assertThat(columns).hasSize(2 * 4 * 6).allSatisfy((name, figures) -> {
            double[] values = figures.stream()
                    .mapToDouble(figure -> figure.value().doubleValue())
                    .toArray();
            assertThat(Arrays.stream(values, 0, 5).sum() / 5).as(name).isCloseTo(values[5], within(0.011));
        });
    }

    @Test
    void anUnavailableGraphIsNamedAndNotReplaced() {
        Function<Options, Job> loader = options -> {
            if (options.texts(Option.GRAPH).contains("pubmed")) {
                throw new UnavailableException("no network");
            }
            return Audits.job(options, SMALL);
        };
        PaperStudy paper = PaperStudy.named("lpgia-similarity");
        Reproduction reproduction = Reproduction.of(paper, List.of(), Options.NONE, loader);
        assertThat(reproduction.jobs()).hasSize(3);
        assertThat(reproduction.unavailable())
                .singleElement()
                .asString()
                .contains("pubmed is unavailable", "no network");
        assertThatThrownBy(() -> Reproduction.of(paper, List.of("pubmed"), Options.NONE, loader))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("pubmed is unavailable");
    }

    @Test
    void saysWhereARivalIsStrongerThanPublishedOrBeatsLpgia() {
        PaperStudy paper = PaperStudy.named("lpgia-ablations");
        Job job = Audits.job(paper.spec().graphs().get(0).with(Option.TRIALS, 2), SMALL);
        Map<String, Double> accuracies = Map.of("none", 0.8341, "lpgia", 0.7506, "lpgia:nodes=degree", 0.70);
        List<TrialResult> trials = IntStream.range(0, 2)
                .mapToObj(trial ->
                        trial(job.study(), trial, attack -> accuracies.getOrDefault(attack, 0.82) + trial * 1e-4))
                .toList();
        List<String> findings =
                new Comparison(paper, new StudyRecord(job.design(), new Results(trials), Map.of())).findings();
        assertThat(String.join("\n", findings))
                .contains("2 of 9 published figures lie within")
                .contains("lpgia:nodes=degree at 5% under evasion is stronger than published")
                .contains("lpgia:nodes=random at 5% under evasion is weaker than published")
                .contains(
                        "Disagrees with Section V-F: lpgia at 5% under evasion is beaten by lpgia:nodes=degree (by 5.06")
                .doesNotContain("the clean figure");
    }

    private static TrialResult trial(Study study, int index, ToDoubleFunction<String> accuracy) {
        List<Measurement> measurements = study.victims().stream()
                .flatMap(victim -> Stream.concat(
                        Stream.of(Condition.clean(victim.name())),
                        study.plans().stream()
                                .map(plan -> new Condition(victim.name(), plan.name(), "5%", Stage.EVASION))))
                .map(condition ->
                        new Measurement(condition, Metric.ACCURACY, accuracy.applyAsDouble(condition.attack())))
                .toList();
        return new TrialResult(
                "cora", index, measurements, List.of(), List.of(), List.of(), List.of(), null, List.of());
    }
}

package dev.gnaw.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.study.run.Audits;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.StudySpec;
import dev.gnaw.study.summary.Gate;
import dev.gnaw.study.summary.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class AuditTest {
    @TempDir
    Path folder;

    private Summary run(Gate gate) {
        Path graph = folder.resolve("small.npz");
        new GraphFile(Audits.SMALL.graph(), null).write(graph);
        StudySpec study = StudySpec.of(Options.NONE
                .with(Option.GRAPH, graph)
                .withTexts(Option.VICTIM, List.of("mlp", "gcn"))
                .withTexts(Option.ATTACK, List.of("dice", "greedy-flips:labels=true:effort=0.05"))
                .withTexts(Option.BUDGET, List.of("1%", "5%"))
                .with(Option.SETTING, "evasion")
                .with(Option.TRIALS, 2)
                .with(Option.FEWEST_FLIPS, false));
        return Audit.of(study).into(folder.resolve("out")).gatedBy(gate).run();
    }

    private JsonNode json() {
        return JsonMapper.shared().readTree(folder.resolve("out/summary.json"));
    }

    @Test
    void oneCallGivesTheSummaryThatTheFileRepeats() {
        Summary summary = run(Gate.NONE);
        Summary.WorstCase worst = summary.worstCases().get(0);
        JsonNode verdict = json().at("/verdicts/0");

        assertThat(summary.worstCases()).map(Summary.WorstCase::victim).containsExactly("gcn", "mlp");
        assertThat(worst.worst()).isLessThan(worst.clean() - 0.05);
        assertThat(json().get("format").intValue()).isOne();
        assertThat(json().get("gate").isNull()).isTrue();
        assertThat(json().get("verdicts")).hasSize(2);
        assertThat(Stream.of("graph", "victim", "metric", "attack", "budget", "setting")
                        .map(key -> verdict.get(key).stringValue()))
                .containsExactly("small", "gcn", "accuracy", "greedy-flips:labels=true:effort=0.05", "5%", "evasion");
        assertThat(Stream.of("clean", "worst").map(key -> verdict.get(key).doubleValue()))
                .containsExactly(worst.clean(), worst.worst());
        assertThat(Audit.report(folder.resolve("out")).worstCases()).isEqualTo(summary.worstCases());
    }

    @Test
    void theGateIsAValueAndIsStored() {
        assertThat(run(new Gate(OptionalDouble.of(100), Optional.empty(), 1)).failsGate())
                .isFalse();
        assertThat(json().get("gate").stringValue()).isEqualTo("passed");
        assertThat(run(new Gate(OptionalDouble.of(1), Optional.empty(), 1)).failsGate())
                .isTrue();
        assertThat(Audit.report(folder.resolve("out")).failsGate()).isTrue();
        assertThat(json().get("gate").stringValue()).isEqualTo("failed");
    }
}

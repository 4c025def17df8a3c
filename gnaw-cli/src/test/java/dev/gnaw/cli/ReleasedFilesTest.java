package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Dataset;
import dev.gnaw.io.Input;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.study.Audit;
import dev.gnaw.study.summary.StudyRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What release 0.1.0 stored still opens, and means the same. Those files never change. */
class ReleasedFilesTest {
    @TempDir
    Path released;

    @TempDir
    Path folder;

    @BeforeEach
    void copyTheRelease() {
        Run.copyResources("/released/0.1.0", released);
    }

    @ParameterizedTest
    @ValueSource(strings = {"study.yaml", "study-folder/study.yaml"})
    void aStudyGivesTheStoredResults(String study) throws IOException {
        gnaw("audit --study", released.resolve(study), "--out", folder).succeeded();
        assertThat(Files.readAllLines(folder.resolve("results.csv")))
                .containsAll(Files.readAllLines(released.resolve("study-folder/results.csv")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"appnp", "gat", "gcn", "gnnguard", "jaccard", "mlp", "sage", "sgc", "simpgcn", "soft-median"})
    void aModelGivesTheStoredLogits(String victim) {
        Path logits = folder.resolve("logits.npy");
        gnaw("predict", customers(), "--model", released.resolve("models/" + victim + ".safetensors"), "--out", logits)
                .succeeded();
        assertThat(read(logits)).containsExactly(read(released.resolve("models/" + victim + ".npy")), within(1e-5f));
    }

    @ParameterizedTest
    @CsvSource({
        "lpgia, 5%, customers-trial0-lpgia-5pct-8f854c78",
        "blind, 50%, customers-trial0-blind-50pct-3aa87152",
        "dice, 5%, customers-trial0-dice-5pct-68eba998"
    })
    void aSavedGraphAndItsEditsReplayToTheStoredAccuracy(String attack, String budget, String name) throws IOException {
        double stored = stored(0, attack, budget, "accuracy");
        assertThat(Run.values(replay(saved(name + ".npz"), saved(name + ".csv")), "evasion,accuracy"))
                .containsExactly(stored, stored);
    }

    /** A replay meets the victim of the first trial, so only the edits can be compared. */
    @ParameterizedTest
    @CsvSource({
        "lpgia, 5%, customers-trial1-lpgia-5pct-0451ad35",
        "blind, 50%, customers-trial1-blind-50pct-2092d6df",
        "dice, 5%, customers-trial1-dice-5pct-0f07be35"
    })
    void aLaterTrialReplaysWithTheStoredEdits(String attack, String budget, String name) throws IOException {
        double stored = stored(1, attack, budget, "edges_changed");
        assertThat(Run.values(replay(saved(name + ".npz"), saved(name + ".csv")), "evasion,edges_changed"))
                .containsExactly(stored, stored);
    }

    @Test
    void anAttackedGraphLoadsAndReplays() throws IOException {
        Path attacked = released.resolve("attacked.npz");
        assertThat(gnaw("inspect", attacked, "--json").succeeded().out()).containsPattern("\"nodes\" ?: 157\\b");
        assertThat(Run.values(replay(attacked), "evasion,accuracy"))
                .containsExactly(stored(0, "lpgia", "5%", "accuracy"));
    }

    @Test
    void aFolderIsReportedWithItsOwnFiguresAndNames() throws IOException {
        Path stored = released.resolve("study-folder");
        Dataset data = GraphSource.of(released.resolve("edges.csv").toString())
                .withNodes(released.resolve("nodes.csv"))
                .withLabelColumn("segment")
                .load();
        Files.delete(released.resolve("edges.csv"));

        assertThat(ReportCommandTest.report(stored).out())
                .contains("85.8% clean", "of its chosen targets in gcn")
                .doesNotContain("No attack tried moved");
        assertThat(Run.verdict(stored).get("clean").doubleValue()).isCloseTo((107 + 99) / 240.0, within(1e-9));
        assertThat(Run.verdict(stored).get("worst").doubleValue()).isCloseTo((103 + 94) / 240.0, within(1e-9));
        assertThat(stored.resolve("report.html")).content().containsPattern(">\\s*u95\\s*<");
        assertThat(Audit.report(stored).graphs().get(0).study().nodes())
                .hasSize(Run.rows(stored.resolve("nodes.csv")).size())
                .allSatisfy((number, node) -> assertThat(node)
                        .isEqualTo(new StudyRecord.Node(
                                data.nodeIds().get(number),
                                data.classNames().get(data.graph().label(number)),
                                data.graph().degree(number))));
    }

    @Test
    void aModelThatRecordsNoSplitIsNotTestedOnARandomOne() {
        gnaw("audit", customers(), "--model", released.resolve("models/gcn.safetensors"), "--out", folder)
                .refused("--split FILE");
    }

    @Test
    void aFolderIsNoBaselineForStrongerAttacks() {
        gnaw(
                        "audit --study",
                        released.resolve("study.yaml"),
                        "--baseline",
                        released.resolve("study-folder"),
                        "--out",
                        folder)
                .refused("0.1.0");
    }

    private List<Object> customers() {
        return List.of(
                released.resolve("edges.csv"), "--nodes", released.resolve("nodes.csv"), "--label-column", "segment");
    }

    private Path saved(String name) {
        return released.resolve("study-folder/graphs").resolve(name);
    }

    private Path replay(Path... files) {
        List<String> replays =
                List.of(files).stream().map(file -> "--replay=" + file).toList();
        gnaw("audit", customers(), "--victim gcn --setting evasion --trials 1", replays, "--out", folder)
                .succeeded();
        return folder;
    }

    private double stored(int trial, String attack, String budget, String metric) throws IOException {
        String row = "customers,%d,gcn,%s,%s,evasion,%s,".formatted(trial, attack, budget, metric);
        return Run.values(released.resolve("study-folder"), row)[0];
    }

    private static float[] read(Path file) {
        return NpyArray.read(Input.of(file)).matrix().toArray();
    }
}

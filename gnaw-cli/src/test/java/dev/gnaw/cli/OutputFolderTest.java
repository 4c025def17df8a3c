package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.study.run.Job;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.Version;
import dev.gnaw.study.store.ResultStore;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
    private static final String STUDY = "--attack random-injection --setting evasion";

    @TempDir
    Path folder;

    private Path graph;
    private Path out;

    @BeforeEach
    void makeGraph() {
        graph = Run.smallGraph(folder);
        out = folder.resolve("out");
    }

    private Run audit(String more) {
        return gnaw("audit", graph, STUDY, "--out", out, more);
    }

    private List<Path> files(String subfolder) throws IOException {
        try (Stream<Path> files = Files.list(out.resolve(subfolder))) {
            return files.sorted().toList();
        }
    }

    private long storedTrials() throws IOException {
        return files("trials").stream()
                .filter(file -> file.toString().matches(".*-\\d+\\.json"))
                .count();
    }

    private void awaitTrials(Process process, int count) throws IOException, InterruptedException {
        while (!Files.isDirectory(out.resolve("trials")) || storedTrials() < count) {
            assertThat(process.waitFor(20, TimeUnit.MILLISECONDS))
                    .as("the study ended")
                    .isFalse();
        }
    }

    @Test
    void aKilledStudyResumesToTheSameBytes() throws IOException, InterruptedException {
        // It has far more trials than could end before the kill. The resumed study asks for the first few.
        Process process = Run.process("256m", "audit", graph, STUDY, "--trials 5000 --threads 1 --out", out)
                .start();
        try {
            awaitTrials(process, 2);
            audit("--trials 1 --force").refused("being used by another run");
        } finally {
            process.destroyForcibly().waitFor();
        }
        assertThat(out.resolve("results.csv")).doesNotExist();
        long stored = storedTrials();

        String trials = "--trials " + (stored + 2);
        assertThat(audit(trials).succeeded().err()).contains(stored + " of " + (stored + 2) + " trials already stored");
        Path whole = folder.resolve("whole");
        gnaw("audit", graph, STUDY, trials, "--out", whole).succeeded();
        assertThat(out.resolve("results.csv")).hasSameBinaryContentAs(whole.resolve("results.csv"));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a process cannot be asked to stop there, only killed")
    void anInterruptedStudySaysHowToResumeAndBlamesNothing() throws IOException, InterruptedException {
        // Such trials are mostly the writing of files, which is what an interruption breaks.
        String writing = "--victim sgc:epochs=1 --save-graphs --trials 5000 --threads 1 --force";
        Process process = Run.process("256m", "audit", graph, STUDY, writing, "--out", out)
                .start();
        try (BufferedReader err = process.errorReader(StandardCharsets.UTF_8)) {
            awaitTrials(process, 20);
            // Unlike the process's own method, this leaves its output open.
            process.toHandle().destroy();
            assertThat(err.lines())
                    .anyMatch(line -> line.endsWith("without --force resumes from " + out + "."))
                    .noneMatch(line -> line.startsWith("gnaw:"));
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void moreTrialsExtendAStudyAndADamagedOneIsRunAgain() throws IOException {
        audit("--trials 2").succeeded();
        String two = Files.readString(out.resolve("results.csv"));
        Files.writeString(files("trials").get(1), "{\"format\": 1, \"graphs\": [");
        assertThat(audit("--trials 3").succeeded().err()).contains("1 of 3 trials already stored");
        assertThat(Files.readString(out.resolve("results.csv"))).startsWith(two).contains("small,2,");
    }

    @Test
    void graphsThatAreAskedForLaterAreMade() throws IOException {
        audit("--trials 2").succeeded();
        audit("--trials 2 --save-graphs").succeeded();
        assertThat(files("graphs")).hasSize(4);
        assertThat(audit("--trials 2 --save-graphs").succeeded().err()).contains("2 of 2 trials already stored");
    }

    @Test
    void otherResultsAreNeverMixedIn() throws IOException {
        audit("--trials 1").succeeded();
        byte[] results = Files.readAllBytes(out.resolve("results.csv"));
        audit("--seed 1").refused("another study", "--force");

        Path record = out.resolve("study.yaml");
        String study = Files.readString(record);
        Files.writeString(record, study.replace("seed: 0", "seed: 1"));
        gnaw("audit --study", record, "--out", out).refused("another study");
        Files.writeString(record, study.replace("version: " + Version.number(), "version: 0.0.1"));
        audit("--trials 1").refused("another version");
        Files.writeString(record, study);

        gnaw("generate --nodes 200 --edges 500 --features 60 --classes 3 --seed 1 --out", graph)
                .succeeded();
        audit("--trials 1").refused("has since changed");
        assertThat(out.resolve("results.csv")).hasBinaryContent(results);
    }

    @Test
    void forceRemovesOnlyOurFiles() throws IOException {
        audit("--trials 2 --save-graphs").succeeded();
        Path notes = Files.writeString(out.resolve("notes.txt"), "mine");
        Path copy = Files.writeString(out.resolve("graphs/best.npz"), "mine");
        audit("--trials 1 --seed 1 --force").succeeded();
        assertThat(notes).hasContent("mine");
        assertThat(files("graphs")).containsExactly(copy);
        assertThat(storedTrials()).isOne();
    }

    @Test
    void aUsersFileWithOneOfOurNamesIsNeverLost() throws IOException {
        Files.writeString(Files.createDirectory(out).resolve("results.csv"), "mine");
        audit("--trials 1").refused("results.csv", "belongs to no study");
        audit("--trials 1 --force").succeeded();
        assertThat(out.resolve("results.csv.old1")).hasContent("mine");

        Path labels = Files.writeString(
                folder.resolve("nodes.csv"),
                IntStream.range(0, 200)
                        .mapToObj(node -> node + "," + node % 2 + "\n")
                        .collect(Collectors.joining("", "id,label\n", "")));
        gnaw("audit", graph, STUDY, "--labels", labels, "--force --out", folder).refused("nodes.csv is an input");
    }

    @Test
    void aStudyThatFailsAtOnceLeavesTheFolderFree() {
        gnaw("audit", graph, "--attack fga --targets 160 --trials 1 --out", out).refused("160 targets");
        audit("--trials 1").succeeded();
    }

    @Test
    void theDefaultFolderFollowsTheStudyAlone() {
        Options study = Options.NONE.with(Option.GRAPH, graph).with(Option.ATTACK, "lpgia");
        Function<Options, Path> place = options -> ResultStore.defaultFolder("small", List.of(Job.of(options)));
        assertThat(place.apply(
                        study.with(Option.TRIALS, 9).with(Option.THREADS, 1).with(Option.BUDGET, "5%")))
                .isEqualTo(place.apply(study));
        assertThat(place.apply(study.with(Option.BUDGET, "4%"))).isNotEqualTo(place.apply(study));
    }
}

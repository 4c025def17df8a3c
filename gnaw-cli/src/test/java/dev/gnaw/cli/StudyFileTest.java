package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.study.spec.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyFileTest {
    @TempDir
    Path folder;

    @Test
    void runsSeveralGraphsAndItsRecordRunsThemAgain() throws IOException {
        Run.smallGraph(folder.resolve("data"));
        Path study = Files.writeString(folder.resolve("mine.yaml"), """
                graphs:
                  - data/small.npz
                  - graph: data/small.npz
                    name: halves
                    split: 50/0/50
                    victim: sgc:hops=1
                attacks:
                  - random-injection
                  - {name: few flips, use: "fga:access=surrogate", budget: "1, 2"}
                Budget: 10%
                setting: evasion
                trials: 7
                """);
        Path first = folder.resolve("first");
        gnaw("audit --trials 1 --study", study, "--out", first).succeeded();
        assertThat(Files.readString(first.resolve("results.csv")))
                .contains("small,0,gcn,random-injection,10%,evasion,nodes_injected,20\n")
                .contains("halves,0,sgc:hops=1,few flips,2,evasion,edges_changed,2\n")
                .doesNotContain("small,1,", "poisoning");
        assertThat(Files.readString(first.resolve("study.yaml")))
                .contains("format: 2", "version: " + Version.number(), "split: 10/10/80", "seed: 0", "gcn:hidden=16")
                .containsPattern("[0-9a-f]{64} graph");

        Path second = folder.resolve("second");
        gnaw("audit --study", first.resolve("study.yaml"), "--out", second).succeeded();
        assertThat(second.resolve("results.csv")).hasSameBinaryContentAs(first.resolve("results.csv"));
        assertThat(second.resolve("study.yaml")).hasSameBinaryContentAs(first.resolve("study.yaml"));

        gnaw("generate --nodes 200 --edges 501 --features 60 --classes 3 --out", folder.resolve("data/small.npz"))
                .succeeded();
        gnaw("audit --study", first.resolve("study.yaml"), "--out", folder.resolve("third"))
                .refused("has changed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            graph: demo;atack: lpgia                | 2 | did you mean 'attack'
            graph: demo;attack:;- lpgia;- lpgai     | 4 | did you mean 'lpgia'
            graph: demo;;budget: 0.05               | 3 | write 5%
            graph: demo;trials: [1, 2]              | 2 | a single value
            graph: demo;seed:                       | 2 | missing
            graph: demo;seed: 1;seed: 2             | 3 | given twice
            graph: demo;victim: gcn: 3              | 2 | not valid YAML
            graphs:;- demo;- absent.npz             | 3 | absent.npz
            graphs: demo, citeseeer                 | 1 | did you mean 'citeseer'
            graphs:;- split: 10/10/80               | 2 | needs a graph
            graph: demo;attack:;- {usee: lpgia}     | 3 | did you mean 'use'
            format: 3;graph: demo                   | 1 | formats up to 2
            graph: demo;max-drop: 3                 | 2 | on the command line
            - demo                                  | 1 | key: value
            """)
    void errorsGiveTheLine(String lines, int line, String message) throws IOException {
        Path study = Files.writeString(folder.resolve("bad.yaml"), lines.replace(';', '\n'));
        gnaw("audit --study", study, "--out", folder.resolve("out")).refused("bad.yaml, line " + line + ":", message);
    }

    @Test
    void aStoredStudyMovesWithItsInputs() throws IOException {
        Path here = Files.createDirectory(folder.resolve("here"));
        Path graph = Run.smallGraph(here);
        Path model = here.resolve("own.safetensors");
        Path replay = here.resolve("replay.npz");
        gnaw("train", graph, "--out", model).succeeded();
        gnaw("attack", graph, "--attack dice --out", replay).succeeded();
        gnaw(
                        "audit",
                        graph,
                        "--model",
                        model,
                        "--replay",
                        replay,
                        "--controlled",
                        Files.writeString(here.resolve("owned.txt"), "3\n4\n"),
                        "--attack greedy-flips:effort=0.05 --budget 1/node --trials 1 --out",
                        here.resolve("out"))
                .succeeded();
        Path there = Files.move(here, folder.resolve("there"));
        Path study = there.resolve("out/study.yaml");

        assertThat(study).content().doesNotContain(folder.toString());
        assertThat(gnaw("audit --study", study, "--out", there.resolve("out"))
                        .succeeded()
                        .err())
                .contains("already stored");
        gnaw("audit --study", study, "--out", folder.resolve("again")).succeeded();
        assertThat(folder.resolve("again/results.csv")).hasSameBinaryContentAs(there.resolve("out/results.csv"));
    }
}

package dev.gnaw.cli;

import static dev.gnaw.cli.Run.QUICK;
import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Victims;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CommandsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "audit",
                "attack",
                "train",
                "predict",
                "inspect",
                "generate",
                "reproduce",
                "list",
                "report",
                "harden"
            })
    void everyCommandHasHelp(String command) {
        assertThat(gnaw(command, "--help").succeeded().out()).startsWith("Usage: gnaw " + command);
        assertThat(gnaw("help", command).succeeded().out()).startsWith("Usage: gnaw " + command);
    }

    @Test
    void namesItsVersionAndAllThatCanBeNamed() {
        assertThat(gnaw("--version").succeeded().out()).matches("gnaw \\d+\\.\\d+\\.\\S+\\R");
        assertThat(gnaw("list").succeeded().out())
                .contains(Attacks.CATALOGUE.names())
                .contains(Victims.CATALOGUE.names())
                .contains("beta=0.5", "cora_ml", "parallel-filter");
    }

    @Test
    void inspectCountsWhatGenerateMade() {
        JsonNode facts = new JsonMapper()
                .readTree(gnaw("inspect --json", Run.smallGraph(folder))
                        .succeeded()
                        .out());
        assertThat(Stream.of("nodes", "edges", "features", "classes")
                        .map(key -> facts.get(key).intValue()))
                .containsExactly(200, 500, 60, 3);
    }

    @Test
    void oneThreadAndTwoGiveTheSameBytes() throws IOException {
        Path graph = Run.smallGraph(folder);
        for (int threads = 1; threads <= 2; threads++) {
            Run run = gnaw(
                    "audit",
                    graph,
                    "--attack pfga," + QUICK,
                    "--trials 2 --threads",
                    threads,
                    "--out",
                    folder.resolve("t" + threads));
            assertThat(run.succeeded().out()).contains("small: 200 nodes", "a surrogate", "the victim", "±");
        }
        assertThat(folder.resolve("t1/results.csv")).hasSameBinaryContentAs(folder.resolve("t2/results.csv"));
        assertThat(Files.readString(folder.resolve("t1/results.csv")))
                .startsWith("graph,trial,victim,attack,budget,setting,metric,value\nsmall,0,gcn,none,0,clean,accuracy,")
                .contains(
                        "small,1,gcn," + QUICK + ",5%,poisoning,nodes_injected,10\n",
                        "pfga,20%,evasion,success_rate",
                        "pfga,20%,evasion,degree_statistic");
        assertThat(Files.readString(folder.resolve("t1/timings.csv")))
                .contains(",train,", ",surrogate,", ",attack,", ",evaluate,");
    }

    @ParameterizedTest
    @ValueSource(strings = {QUICK, "pfga"})
    void attackWritesTheGraphOfTheFirstTrialWhichReplaysToTheSameAccuracy(String attack) throws IOException {
        Path graph = Run.smallGraph(folder);
        Path written = folder.resolve("attacked.npz");
        Path audit = folder.resolve("audit");
        gnaw("attack", graph, "--seed 7 --attack", attack, "--out", written).succeeded();
        gnaw("audit", graph, "--seed 7 --trials 1 --save-graphs --attack", attack, "--out", audit)
                .succeeded();
        List<Path> saved;
        try (Stream<Path> files = Files.list(audit.resolve("graphs"))) {
            saved = files.sorted().toList();
        }
        assertThat(saved).hasSize(2);
        assertThat(saved.get(1)).hasSameBinaryContentAs(written);

        Path replay = folder.resolve("replay");
        gnaw("audit", graph, "--seed 7 --trials 1 --replay", saved.get(0), "--replay", written, "--out", replay)
                .succeeded();
        double accuracy = Run.values(audit, "evasion,accuracy")[0];
        assertThat(Run.values(replay, "evasion,accuracy")).containsExactly(accuracy, accuracy);
    }

    @ParameterizedTest
    @ValueSource(strings = {QUICK, "random-injection", "unified --target-nodes 150,160"})
    void shuffledTestLabelsChangeNothingInAnAttackedGraph(String attack) {
        Graph graph = new SocialGraph(200, 500, 60, 3, false).generate(1);
        Split split = new Split(
                Selection.range(40),
                IntStream.range(40, 60).toArray(),
                IntStream.range(60, 200).toArray());
        int[] labels = graph.labels();
        System.arraycopy(Selection.shuffled(graph.labelsOf(split.test()), new SplittableRandom(1)), 0, labels, 60, 140);
        assertThat(labels).isNotEqualTo(graph.labels());

        List<Graph> attacked = new ArrayList<>();
        for (Graph each : List.of(graph, graph.withLabels(labels, 3))) {
            new GraphFile(each, split).write(folder.resolve("in.npz"));
            gnaw("attack", folder.resolve("in.npz"), "--attack", attack, "--out", folder.resolve("out.npz"))
                    .succeeded();
            Graph result = GraphFile.read(folder.resolve("out.npz")).graph();
            attacked.add(result.withLabels(new int[result.nodeCount()], 3));
        }
        assertThat(attacked.get(0).adjacency()).isNotEqualTo(graph.adjacency());
        assertThat(attacked.get(1)).isEqualTo(attacked.get(0));
    }

    @Test
    void theGateFailsOnlyPastItsLimit() throws IOException {
        Path out = folder.resolve("out");
        Path graph = Run.smallGraph(folder);
        Function<Object, Run> gate = limit ->
                gnaw("audit", graph, "--attack", QUICK, "--setting evasion --trials 1 --out", out, "--max-drop", limit);
        gate.apply(100).succeeded();
        double lost = 100 * (Run.values(out, "clean,accuracy")[0] - Run.values(out, "evasion,accuracy")[0]);
        gate.apply(lost + 0.01).succeeded();
        Run failed = gate.apply(lost - 0.01);
        assertThat(failed.status()).isEqualTo(3);
        assertThat(failed.err()).contains("Gate failed", QUICK);
    }

    @Test
    void targetsKeepTheUsersIdsAsText() throws IOException {
        IntFunction<String> id = node -> node == 0 ? "=1+1" : "n" + node;
        Path edges = Files.writeString(
                folder.resolve("edges.csv"),
                IntStream.range(0, 120)
                        .mapToObj(at -> id.apply(at / 2) + "," + id.apply((at / 2 + 1 + at % 2) % 60) + "\n")
                        .collect(Collectors.joining("", "source,target\n", "")));
        Path labels = Files.writeString(
                folder.resolve("labels.csv"),
                IntStream.range(0, 60)
                        .mapToObj(node -> id.apply(node) + (node < 30 ? ",left\n" : ",right\n"))
                        .collect(Collectors.joining("", "id,label\n", "")));
        Path out = folder.resolve("out");
        gnaw(
                        "audit",
                        edges,
                        "--labels",
                        labels,
                        "--attack fga --target-nodes =1+1,n40 --trials 1 --setting evasion --out",
                        out)
                .succeeded();
        assertThat(Files.readAllLines(out.resolve("targets.csv")))
                .satisfiesExactly(
                        header -> assertThat(header).endsWith("node,degree,flips,before,after,overturned"),
                        first -> assertThat(first).contains(",'=1+1,4,").containsAnyOf("left", "right"),
                        second -> assertThat(second).contains(",n40,4,"));
    }
}

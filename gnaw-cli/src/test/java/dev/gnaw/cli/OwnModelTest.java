package dev.gnaw.cli;

import static dev.gnaw.cli.Run.QUICK;
import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.Input;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.model.Gcn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OwnModelTest {
    @TempDir
    Path folder;

    @Test
    void aSavedModelIsAuditedLikeTheVictimOfTheFirstTrial() throws IOException {
        Path graph = Run.smallGraph(folder);
        Path model = folder.resolve("own.safetensors");
        gnaw("train", graph, "--victim sgc --out", model).succeeded();
        Path out = folder.resolve("out");
        Function<String, Run> audit =
                more -> gnaw("audit", graph, "--model", model, "--trials 1 --attack", QUICK, "--out", out, more);
        audit.apply("--victim sgc").succeeded();
        assertThat(Run.values(out, "own.safetensors," + QUICK + ",5%,evasion"))
                .isNotEmpty()
                .containsExactly(Run.values(out, "sgc," + QUICK + ",5%,evasion"));
        assertThat(Run.values(out, "own.safetensors," + QUICK + ",5%,poisoning"))
                .isEmpty();
        audit.apply("--setting poisoning").refused("cannot be poisoned");

        gnaw("train", graph, "--victim sgc --seed 1 --out", model).succeeded();
        audit.apply("--victim sgc").refused("has since changed");
    }

    @Test
    void aNodeGetsTheSameLogitsWhateverElseIsInTheTable() throws IOException {
        Path edges = Files.writeString(folder.resolve("edges.csv"), "source,target\n0,1\n");
        StringBuilder rows = new StringBuilder("id,amount,land,label\n");
        for (int node = 0; node < 40; node++) {
            rows.append(node + "," + (100 * node) + (node % 3 == 0 ? ",FR," : ",DE,") + node % 2 + "\n");
        }
        Path may = Files.writeString(folder.resolve("may.csv"), rows);
        Path june = Files.writeString(folder.resolve("june.csv"), "id,land,amount\n0,FR,0\n1,DE,100\n2,AT,90000\n");
        Path model = folder.resolve("own.safetensors");
        gnaw("train", edges, "--nodes", may, "--victim gcn:epochs=5 --out", model)
                .succeeded();
        Path before = folder.resolve("before.csv");
        Path after = folder.resolve("after.csv");
        gnaw("predict", edges, "--nodes", may, "--model", model, "--out", before)
                .succeeded();
        gnaw("predict", edges, "--nodes", june, "--model", model, "--out", after)
                .succeeded();
        assertThat(Files.readAllLines(after).subList(0, 3))
                .isEqualTo(Files.readAllLines(before).subList(0, 3));
        gnaw("predict", edges, "--model", model, "--out", after).refused("trained on a column 'amount'");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aCommandIsAttackedThroughASurrogateOnly() {
        Path graph = Run.smallGraph(folder);
        Path model = folder.resolve("own.safetensors");
        Path logits = folder.resolve("logits.npy");
        gnaw("train", graph, "--out", model).succeeded();
        gnaw("predict", graph, "--model", model, "--out", logits).succeeded();
        List<String> command = List.of("sh -c 'cp \"$0\" \"$2\"' '" + logits + "' {graph} {logits}");
        Path out = folder.resolve("out");
        Function<String, Run> audit =
                attack -> gnaw("audit", graph, "--model-command", command, "--trials 1 --attack", attack, "--out", out);

        audit.apply("pfga:access=victim").refused("access=victim needs the weights");
        assertThat(audit.apply("pfga").succeeded().out()).containsPattern("model-command +pfga +20% +a surrogate");
        assertThat(gnaw("audit --study", out.resolve("study.yaml"), "--out", out)
                        .succeeded()
                        .err())
                .contains("already stored");
    }

    @Test
    void predictsPyTorchGeometricsLogits() {
        Run.shared("datasets/cora.npz");
        Path out = folder.resolve("logits.npy");
        gnaw(
                        "predict cora --model",
                        Run.shared("reference/models/cora_gcn.pt"),
                        "--model-spec gcn:activation=relu:normalize=none --out",
                        out)
                .succeeded();
        assertThat(NpyArray.read(Input.of(out)).matrix().toArray())
                .containsExactly(
                        Npz.read(Run.shared("reference/cora_gcn.npz"))
                                .get("logits")
                                .matrix()
                                .toArray(),
                        within(1e-4f));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aCommandIsNeverSentATestLabel() throws IOException {
        Graph graph = new SocialGraph(100, 250, 20, 3, false).generate(1);
        Split split = Split.stratified(graph, 0.2, 0.2, 1);
        Path file = folder.resolve("graph.npz");
        Path logits = folder.resolve("logits.npy");
        Path sent = Files.createDirectory(folder.resolve("sent"));
        new GraphFile(graph, split).write(file);
        Npy.of(Gcn.defaults().train(graph, split, 0).predict(graph).logits()).write(logits);
        List<String> command = List.of(
                "--model-command",
                "sh -c 'cp \"$2\" \"$1/$$.npz\"; cp \"$0\" \"$3\"' '%s' '%s' {graph} {logits}".formatted(logits, sent));

        gnaw("predict", file, command, "--out", folder.resolve("again.npy")).succeeded();
        gnaw(
                        "audit",
                        file,
                        command,
                        "--attack dice:labels=true,greedy-flips:labels=true,fga --trials 2 --replay",
                        file,
                        "--out",
                        folder.resolve("out"))
                .succeeded();
        try (Stream<Path> graphs = Files.list(sent)) {
            assertThat(graphs)
                    .hasSizeGreaterThan(10)
                    .allSatisfy(each -> assertThat(GraphFile.read(each).graph().labelsOf(split.test()))
                            .containsOnly(Graph.UNLABELLED));
        }
    }
}

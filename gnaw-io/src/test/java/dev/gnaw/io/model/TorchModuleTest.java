package dev.gnaw.io.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Network;
import dev.gnaw.model.Normalisation;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.Victims;
import dev.gnaw.model.decision.DecisionRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs model.py in the Python that GNAW_PYTHON names, or else in python3. It is skipped where that has no PyTorch. */
class TorchModuleTest {
    private static final int NODES = 60;
    private static final int NO_TORCH = 3;

    /** Text that would end a Python string and run, if it were ever written into the script. */
    private static final String TEXT = "'''); raise SystemExit(9) # \\ é";

    private static final String RUNNER = """
            import csv, importlib.util, pathlib, runpy, sys
            if importlib.util.find_spec("torch") is None:
                sys.exit(3)
            import torch
            torch.set_num_threads(1)
            read = lambda name: list(csv.reader(open(name, encoding="utf-8")))
            header, *rows = read("nodes.csv")
            table = dict(zip(header, zip(*rows)))
            edges = torch.tensor([[int(end[1:]) for end in row] for row in read("edges.csv")[1:]]).T
            for folder in pathlib.Path().glob("model-*"):
                model = runpy.run_path(str(folder / "model.py"))["load"]()
                x = model.encode(table) if model.parts else None
                (folder / "logits").write_text(" ".join(map(str, model(x, edges).flatten().tolist())))
                (folder / "flags").write_text(" ".join(map(str, model.flagged(x, edges).int().tolist())))
                (folder / "classes").write_text("\\n".join(model.classes), encoding="utf-8")
            """;

    @TempDir
    Path folder;

    /** Numbers in large units and with gaps, a category, yes and no, loops, repeats, and a node without edges. */
    private Dataset write() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        List<String> nodes = new ArrayList<>(List.of("id,age " + TEXT + ",city,verified,label"));
        List<String> edges = new ArrayList<>(List.of("source,target", "n0,n0", "n1,n0", "n0,n1"));
        for (int node = 0; node < NODES; node++) {
            nodes.add(String.join(
                    ",",
                    "n" + node,
                    node % 7 == 3 ? "" : Integer.toString(random.nextInt(500) * (1 + node % 3)),
                    List.of("Oslo", TEXT, "", "Lima").get(random.nextInt(4)),
                    random.nextBoolean() ? "yes" : "no",
                    List.of("a", "b", TEXT).get(node % 3)));
            for (int link = 0; link < node % 4 && node < NODES - 1; link++) {
                edges.add("n" + node + ",n" + random.nextInt(NODES - 1));
            }
        }
        Files.write(folder.resolve("nodes.csv"), nodes);
        Files.write(folder.resolve("edges.csv"), edges);
        return GraphSource.of(folder.resolve("edges.csv").toString())
                .withNodes(folder.resolve("nodes.csv"))
                .withLabelColumn("label")
                .load();
    }

    @Test
    void givesGnawsLogitsAndFlagsFromTheUsersOwnColumns() throws IOException, InterruptedException {
        Dataset data = write();
        Graph graph = data.graph();
        Dataset bare = Dataset.of("bare", Graph.of(graph.adjacency()).withLabels(graph.labels(), 3));
        List<String> victims = new ArrayList<>(TorchModule.VICTIMS);
        victims.addAll(List.of("gcn:bias=false:layers=3:normalize=l2", "monotone:rare-class=2:hops=1", "sage"));
        Arrays.stream(Activation.values()).forEach(each -> victims.add("mlp:activation=" + each));
        Arrays.stream(Normalisation.values()).forEach(each -> victims.add("mlp:normalize=" + each));
        victims.add("gcn");
        Map<Path, Prediction> expected = new LinkedHashMap<>();
        for (String victim : victims) {
            Dataset on = expected.size() == victims.size() - 1 ? bare : data;
            Network network = Victims.CATALOGUE
                    .parse(victim + ":epochs=20")
                    .train(on.graph(), Split.stratified(graph, 0.5, 0.2, 1), 1);
            Path place = folder.resolve("model-" + expected.size());
            DecisionRule rule = new DecisionRule(2, -0.7);
            ModelFile.of(network, on).write(place.resolve("model.safetensors"));
            TorchModule.write(place.resolve("model.py"), rule);
            expected.put(
                    place, new Prediction(graph, network.predict(on.graph()).logits(), rule));
        }

        runPython();

        for (Map.Entry<Path, Prediction> each : expected.entrySet()) {
            Prediction wanted = each.getValue();
            float[] logits = numbers(each.getKey().resolve("logits"));
            assertThat(logits)
                    .as("%s", each.getKey())
                    .containsExactly(wanted.logits().toArray(), within(2e-4f));
            float[] flags = numbers(each.getKey().resolve("flags"));
            assertThat(IntStream.range(0, NODES)).allMatch(node -> (flags[node] == 1) == (wanted.label(node) == 2));
        }
        assertThat(Files.readAllLines(folder.resolve("model-0/classes")))
                .isEqualTo(data.classNames())
                .contains(TEXT);
    }

    private void runPython() throws IOException, InterruptedException {
        String python = System.getenv().getOrDefault("GNAW_PYTHON", "python3");
        Path log = folder.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(python, "-c", RUNNER)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        int status;
        try {
            status = builder.start().waitFor();
        } catch (IOException e) {
            status = abort(python + " cannot be run; GNAW_PYTHON names a Python with PyTorch");
        }
        assumeTrue(status != NO_TORCH, python + " has no PyTorch; GNAW_PYTHON names a Python that has");
        assertThat(status).as(Files.readString(log)).isZero();
    }

    private static float[] numbers(Path file) throws IOException {
        String[] words = Files.readString(file).split(" ", -1);
        return DenseMatrix.tabulate(1, words.length, (i, at) -> Double.parseDouble(words[at]))
                .toArray();
    }

    @Test
    void knowsItsOwnScriptFromAUsers() throws IOException {
        Path script = folder.resolve("model.py");
        assertThat(TorchModule.wrote(script)).isFalse();
        for (String text : List.of("", "\n", "import torch\n")) {
            assertThat(TorchModule.wrote(Files.writeString(script, text))).isFalse();
        }
        TorchModule.write(script, DecisionRule.ARGMAX);
        assertThat(TorchModule.wrote(script)).isTrue();
    }
}

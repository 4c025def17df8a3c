package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.math.DenseMatrix;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small audits that once ended with status 0 and a wrong answer. The expected figures are PyTorch's. */
class AuditCasesTest {
    private static final String OWN_MODEL = "audit ./graph.npz --model ./model.pt --trials 1 --out ./out ";

    @TempDir
    Path folder;

    private void open(String name) {
        Run.copyResources("/cases/" + name, folder);
    }

    /** A word that starts with ./ is a file of the case. */
    private Run run(String line, Object... more) {
        List<String> words = Stream.of(line.split(" "))
                .map(word ->
                        word.startsWith("./") ? folder.resolve(word).normalize().toString() : word)
                .toList();
        return gnaw(words, List.of(more));
    }

    private double[] values(String row) throws IOException {
        return Run.values(folder.resolve("out"), row);
    }

    @Test
    void anOutputFolderInsideTheGraphsFolderIsNoInput() {
        open("audit-dot-twice");
        String audit = "audit ./ --attack dice --trials 1 --out ./gnaw-results/first";
        run(audit).succeeded();
        assertThat(run(audit).succeeded().err()).contains("1 of 1 trial already stored");
    }

    @Test
    void filesInsideTheGraphsFolderAreInputs() throws IOException {
        open("folder-input-overwritten");
        String nodes = Files.readString(folder.resolve("graph/nodes.csv"));
        run("train ./graph --out ./m.safetensors").succeeded();
        run("predict ./graph --model ./m.safetensors --out ./graph/nodes.csv").refused("is an input");
        run("audit ./graph --attack dice --trials 1 --force --out ./graph").refused("is an input");
        assertThat(folder.resolve("graph/nodes.csv")).hasContent(nodes);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullStandardOutputIsAFailure() throws IOException, InterruptedException {
        open("full-stdout");
        Process process = Run.process("64m", "inspect --json", folder.resolve("edges.csv"))
                .redirectOutput(Path.of("/dev/full").toFile())
                .start();
        assertThat(process.errorReader(StandardCharsets.UTF_8).lines())
                .anyMatch(line -> line.contains("cannot write to standard output"));
        assertThat(process.waitFor()).isEqualTo(2);
    }

    @Test
    void saysWhenAFilterDropsNoEdgeOrEveryEdge() {
        open("defence-drops-nothing");
        String audit =
                "audit ./edges.csv --nodes ./nodes.csv --attack dice --setting evasion --trials 1 --force --out ./out --victim ";
        assertThat(run(audit + "jaccard").succeeded().out()).contains("jaccard drops none", "threshold");
        Run all = run(audit + "jaccard:threshold=0.99999 --max-drop 100");
        assertThat(all.out()).contains("drops all of the edges");
        all.failedGate("Its filter drops the edges");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jaccard", "gnnguard"})
    void theIdentityMatrixIsNoFeaturesToFilterBy(String victim) {
        open("identity-features");
        run("audit ./graph.npz --attack prbcd --max-drop 3 --out ./out --victim " + victim)
                .refused("the graph has none");
    }

    @Test
    void aGateWithNoAttackToJudgeIsRefusedBeforeTheWork() {
        open("max-drop-targeted");
        run("audit ./graph.npz --attack nettack --targets 2 --max-drop 10 --out ./out")
                .refused("--max-drop judges accuracy");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aTargetThatWasWrongIsNoSuccess() throws IOException {
        open("misclassified-targets");
        Run run = run(
                "audit ./edges.csv --nodes ./users.csv --attack unified --target-nodes 0,57,68 --budget 100% --trials 1 --out ./out");
        assertThat(run.succeeded().out()).contains("misclassified before any attack", "'0', '57', '68'");
        assertThat(values("success_rate")).containsExactly(0, 0);
        assertThat(Run.rows(folder.resolve("out/targets.csv")))
                .map(row -> row.getField("overturned"))
                .containsOnly("false");
    }

    @ParameterizedTest
    @CsvSource({"features-reversed.npz, model.pt, random-injection, 11", "renumbered.npz, identity.pt, dice, 9"})
    void aModelAtChanceFailsTheGate(String graph, String model, String attack, int right) throws IOException {
        open("model-at-chance");
        run("audit ./" + graph + " --model ./" + model
                        + " --model-spec gcn:activation=relu --max-drop 50 --trials 1 --out ./out --attack " + attack)
                .failedGate("order of the nodes");
        assertThat(values("clean,accuracy")[0]).isCloseTo(right / 30.0, within(1e-9));
    }

    @Test
    void theSameModelPassesOnItsOwnGraph() {
        open("model-at-chance");
        assertThat(run(OWN_MODEL + "--model-spec gcn:activation=relu --attack random-injection --max-drop 50")
                        .succeeded()
                        .err())
                .contains("Gate passed");
    }

    @ParameterizedTest
    @CsvSource({"directed, gcn, one-way edges", "duplicates, gcn, repeated edges", "loops, sage, self-loops"})
    void weightsThatWereTrainedOnOtherEdgesNeedTheirLogits(String name, String spec, String fault) {
        open("model-edge-semantics");
        String files = " ./%s.npz --model ./%s.pt --model-spec %s:activation=relu".formatted(name, name, spec);
        run("predict" + files + " --out ./out.npy").refused(fault, "--model-logits");
        run("audit" + files + " --out ./out").refused(fault);
    }

    @Test
    void aTrainedModelNeedsItsSplit() throws IOException {
        open("model-no-split");
        String audit = OWN_MODEL + "--model-logits ./logits.npy --attack random-injection";
        run(audit).refused("--split FILE");
        run(audit + " --split 60/20/20").refused("--split FILE");
        run(audit + " --split ./split.npz").succeeded();
        assertThat(values("clean,accuracy")).containsExactly(0.55);
    }

    @Test
    void aSavedModelIsTestedOnTheNodesThatItHeldOut() throws IOException {
        open("own-model-tested-on-training-nodes");
        String graph = " ./edges.csv --nodes ./users.csv --split 60/20/20";
        assertThat(run("train" + graph + " --out ./m.safetensors").succeeded().out())
                .contains("61.1%");
        Run audit = run("audit" + graph + " --model ./m.safetensors --attack dice --seed 5 --out ./out");
        assertThat(audit.succeeded().out()).contains("on 18 test nodes not provably better");
        assertThat(values("clean,accuracy")).hasSize(5).containsOnly(new double[] {11 / 18.0}, within(1e-9));
    }

    @Test
    void aGraphWithoutEdgesGetsTheAttacksThatNeedNone() {
        open("no-edges");
        assertThat(run("audit ./graph.npz --trials 1 --setting evasion --out ./out")
                        .succeeded()
                        .out())
                .contains("the graph has no edges", "fake nodes");
        run("audit ./graph.npz --attack dice --out ./other").refused("no edges");
    }

    @ParameterizedTest
    @CsvSource({
        "replay-features-only, ten-nodes.npz, 15, 80 changed features",
        "replay-features-only, all-nodes.npz, 22, 480 changed features",
        "replay-flips, edits.csv, 26, 12 changed edges",
        "replay-flips, edits-three-columns.csv, 26, 12 changed edges"
    })
    void aReplaySaysWhatChanged(String name, String file, int right, String changes) throws IOException {
        open(name);
        assertThat(run(OWN_MODEL + "--model-logits ./logits.npy --replay ./" + file)
                        .succeeded()
                        .out())
                .contains("That took " + changes);
        assertThat(values("evasion,accuracy")[0]).isCloseTo(right / 30.0, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flips.csv", "many-flips.csv"})
    void aListOfFlipsIsNotTakenForTheWholeGraph(String file) {
        open("replay-flips");
        run(OWN_MODEL + "--model-logits ./logits.npy --replay ./" + file).refused("edit,source,target");
    }

    @Test
    void otherLogitsAreAnotherStudy() throws IOException {
        open("resume-changed-logits");
        String audit = OWN_MODEL + "--attack random-injection --model-logits ./logits-";
        run(audit + "relu.npy").succeeded();
        run(audit + "sigmoid.npy").refused("--force");
        run(audit + "sigmoid.npy --force").succeeded();
        assertThat(values("clean,accuracy")).containsExactly(0.9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
         --attack random-injection --target-nodes 0,1,3 | --target-nodes
         --replay ./attacked.npz --target-nodes 0,1,3   | --target-nodes
         --attack dice --targets 3                      | --targets
         --replay ./attacked.npz --budget 5%            | --budget
         --replay ./attacked.npz --controlled any       | --controlled
         --replay ./attacked.npz --edits add            | --edits
         --attack dice --mutable-columns 1              | --mutable-columns
         --attack dice --threshold f1                   | --threshold
         --attack dice --model-unseen                   | --model-unseen
         --attack dice --model-teaches                  | --model-teaches
         --attack dice --max-regression 2               | --max-regression
         """)
    void anOptionWithNoEffectIsRefused(String options, String idle) {
        open("target-nodes-ignored");
        run("audit ./graph.npz --out ./out " + options).refused(idle + " would have no effect");
    }

    @Test
    void theVerdictCountsTheEditsThatWereMade() {
        open("unspent-budget-in-verdict");
        assertThat(
                        run("audit ./edges.csv --nodes ./users.csv --attack prbcd:epochs=10 --trials 1 --setting evasion --out ./out")
                                .succeeded()
                                .out())
                .contains("made 0 of 12 edits")
                .doesNotContain("12 changed edges");
    }

    /** A model behind a command: each node's mean features. A third argument names edges to use in place of the graph's. */
    public static final class NeighbourMeans {
        public static void main(String[] arguments) {
            Graph graph = GraphFile.read(Path.of(arguments[0])).graph();
            Adjacency edges = GraphFile.read(Path.of(arguments[arguments.length > 2 ? 2 : 0]))
                    .graph()
                    .adjacency();
            DenseMatrix features = graph.features().toDense();
            Npy.of(DenseMatrix.tabulate(
                            graph.nodeCount(),
                            features.columns(),
                            (node, c) -> IntStream.concat(IntStream.of(node), Arrays.stream(edges.neighbours(node)))
                                    .mapToDouble(other -> features.get(other, c))
                                    .average()
                                    .orElseThrow()))
                    .write(Path.of(arguments[1]));
        }
    }

    /** The search for the fewest flips would start many more processes. */
    private Run auditCommand(String more, String options) throws IOException {
        Files.writeString(folder.resolve("study.yaml"), "graph: edges.csv\nnodes: users.csv\nfewest-flips: false\n");
        String command = "'%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' '%s' {graph} {logits} %s"
                .formatted(
                        System.getProperty("java.home"),
                        System.getProperty("java.class.path"),
                        NeighbourMeans.class.getName(),
                        more);
        return run(
                "audit --study ./study.yaml --attack prbcd:epochs=5 --trials 1 --max-drop 100 --out ./out " + options,
                "--model-command",
                command);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aCommandThatIgnoresTheGraphFailsTheGate() throws IOException {
        open("command-ignores-graph");
        Path cached = folder.resolve("cached.npz");
        new GraphFile(
                        GraphSource.of(folder.resolve("edges.csv").toString())
                                .withNodes(folder.resolve("users.csv"))
                                .load()
                                .graph(),
                        null)
                .write(cached);
        auditCommand("'" + cached + "'", "--model-unseen").failedGate("cached copy", "--model-ignores-edges");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aCommandWithItsClassesInAnotherOrderFailsTheGate() throws IOException {
        open("gate-passes-broken-model");
        Run run = auditCommand("", "--budget 20%");
        run.failedGate(
                "1.4% accuracy", "'high', 'low', 'medium'", "split that model-command was trained on is missing");
        assertThat(run.out()).contains("a surrogate").doesNotContain("with the model in hand");
    }
}

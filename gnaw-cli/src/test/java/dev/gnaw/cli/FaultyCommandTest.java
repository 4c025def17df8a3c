package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Graph;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.math.DenseMatrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Models whose faults would make them look robust. Every fourth node is a fraud, and the frauds form a ring. */
@DisabledOnOs(OS.WINDOWS)
class FaultyCommandTest {
    private static final int NODES = 120;
    private static final String LINKS = "--attack random-links --budget 1/node";
    private static final String FAKES = "--attack random-injection --budget 10%";

    @TempDir
    Path folder;

    /** Scores each node by the mean of the first feature around it. */
    public static final class Scorer {
        public static void main(String[] arguments) throws IOException {
            Graph graph = GraphFile.read(Path.of(arguments[0])).graph();
            String fault = Files.readString(Path.of(arguments[2], "fault"));
            DenseMatrix features = graph.features().toDense();
            Npy.of(DenseMatrix.tabulate(graph.nodeCount(), 1, (node, c) -> {
                        double mean = IntStream.concat(
                                        IntStream.of(node),
                                        Arrays.stream(graph.adjacency().neighbours(node))
                                                .filter(other -> other < NODES || !fault.equals("no fakes")))
                                .mapToDouble(other -> features.get(other, 0))
                                .average()
                                .orElseThrow();
                        return switch (fault) {
                            case "decisions" -> mean > 0.5 ? 1 : 0;
                            case "flags more" -> mean - 0.2;
                            case "strays below 0" -> graph.nodeCount() > NODES ? -0.01 + mean / 4 : mean;
                            default -> mean - 0.5;
                        };
                    }))
                    .write(Path.of(arguments[1]));
        }
    }

    @BeforeEach
    void writeGraph() throws IOException {
        StringBuilder edges = new StringBuilder("source,target\n");
        StringBuilder nodes = new StringBuilder("id,risk,label\n");
        for (int node = 0; node < NODES; node++) {
            boolean fraud = node % 4 == 0;
            edges.append(node + "," + (node + 4) % NODES + "\n");
            nodes.append(node + "," + ((fraud ? 0.8 : node % 4 * 0.1) + node / 5000.0) + "," + (fraud ? 1 : 0) + "\n");
        }
        Files.writeString(folder.resolve("edges.csv"), edges);
        Files.writeString(folder.resolve("nodes.csv"), nodes);
    }

    private Run audit(String fault, String out, Object... options) throws IOException {
        Files.writeString(folder.resolve("fault"), fault);
        String command = "'%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' '%s' {graph} {logits} '%s'"
                .formatted(
                        System.getProperty("java.home"),
                        System.getProperty("java.class.path"),
                        Scorer.class.getName(),
                        folder);
        return gnaw(
                "audit",
                folder.resolve("edges.csv"),
                "--nodes",
                folder.resolve("nodes.csv"),
                "--positive 1 --model-unseen --trials 1 --fewest-flips=false --max-drop 100 --model-command",
                List.of(command),
                "--out",
                folder.resolve(out),
                String.join(" ", Arrays.stream(options).map(Object::toString).toList()));
    }

    @Test
    void aModelThatMissesFakesFailsAndIsAuditedAgainOnceMended() throws IOException {
        audit("no fakes", "out", FAKES).failedGate("did not react when fake nodes");
        audit("none", "out", FAKES).refused("has since changed");
    }

    @Test
    void aFalseClaimToIgnoreTheEdgesFails() throws IOException {
        audit("none", "out", LINKS, "--model-ignores-edges").failedGate("is said to ignore the edges");
    }

    @Test
    void decisionsAreNotScores() throws IOException {
        audit("decisions", "out", LINKS).failedGate("only decisions");
    }

    @Test
    void aProbabilityStaysOneWhenAnAttackPushesItBelowZero() throws IOException {
        audit("strays below 0", "out", FAKES).succeeded();
        assertThat(Run.verdict(folder.resolve("out")).get("worst").doubleValue())
                .isZero();
    }

    @Test
    void recallThatIsBoughtWithFalseAlarmsIsARegression() throws IOException {
        audit("none", "before", LINKS).succeeded();
        audit("flags more", "after", LINKS, "--baseline", folder.resolve("before"))
                .failedGate("of the honest nodes");
    }
}

package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Graph;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.numpy.Npy;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each gets one line and status 2, before any work. */
class BadInputTest {
    @TempDir
    Path folder;

    private void refused(Object graph, String options, String... words) {
        gnaw("audit", graph, options, "--out", folder.resolve("out")).refused(words);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --attack lpgai                     | did you mean 'lpgia'
            --victim gnc                       | did you mean
            --atack lpgia                      | did you mean '--attack'
            --attack lpgia:beta=2              | beta must be from 0 to 1
            --victim gcn:hiden=3               | did you mean 'hidden'
            --attack lpgia,lpgia               | given twice
            --victim gcn gat                   | a list takes commas
            --attack lpgia,                    | empty value
            --budget 0.05                      | write 5%
            --attack lpgia --budget 0.1%       | cannot be spent
            --attack lpgia --budget 201        | cannot be spent
            --setting poison                   | did you mean 'poisoning'
            --split 0.1/0.1/0.8                | in percent
            --split 80/20                      | three percentages
            --split 50/50/50                   | at most 100%
            --trials 0                         | trials must be from 1
            --threads two                      | whole number
            --max-drop lots                    | --max-drop
            --attack pfga --target-nodes 1,1   | given twice
            --attack pfga --target-nodes bob   | not a node
            --attack pfga --targets 500        | 500 targets
            --targets 2 --target-nodes 1       | not both
            --model-spec gcn                   | --model
            --replay absent.npz                | absent.npz
            """)
    void badOptions(String options, String message) {
        refused(Run.smallGraph(folder), options, message);
    }

    @Test
    void unknownNames() {
        refused("coar", "--trials 1", "cora");
        gnaw("adit").refused("did you mean 'audit'");
        gnaw("reproduce lpgia-attack").refused("did you mean 'lpgia-attacks'");
    }

    @Test
    void aStudyInPlaceOfTheGraph() throws IOException {
        refused(Files.writeString(folder.resolve("mine.yaml"), "trials: 1\n"), "--trials 1", "--study");
    }

    @Test
    void anEmptyOutputFolder() {
        gnaw("audit absent.npz --out", List.of("")).refused("--out", "empty");
    }

    @Test
    void aTruncatedFile() throws IOException {
        Path graph = Run.smallGraph(folder);
        byte[] bytes = Files.readAllBytes(graph);
        Files.write(graph, Arrays.copyOf(bytes, bytes.length / 2));
        refused(graph, "--trials 1", "small.npz", "cut short");
    }

    @Test
    void tooFewLabels() throws IOException {
        refused(replacing("labels.npy", Npy.of(new int[199])), "--trials 1", "199", "200");
    }

    @Test
    void featuresThatAreNotNumbers() throws IOException {
        int stored =
                (int) GraphFile.read(Run.smallGraph(folder)).graph().features().storedCount();
        refused(replacing("attr_data.npy", Npy.floats(at -> at == 7 ? Double.NaN : 1, stored)), "--trials 1", "NaN");
    }

    private Path replacing(String member, Npy array) throws IOException {
        Path changed = folder.resolve("changed.npz");
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(Run.smallGraph(folder)));
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(changed))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                out.putNextEntry(new ZipEntry(entry.getName()));
                if (entry.getName().equals(member)) {
                    array.writeTo(out);
                } else {
                    in.transferTo(out);
                }
            }
        }
        return changed;
    }

    @Test
    void injectionWithoutFeatures() {
        Graph graph = GraphFile.read(Run.smallGraph(folder)).graph();
        Path bare = folder.resolve("bare.npz");
        new GraphFile(Graph.of(graph.adjacency()).withLabels(graph.labels(), 3), null).write(bare);
        refused(bare, "--attack lpgia", "no features");
    }

    @Test
    void anOutputThatIsTheInput() throws IOException {
        Path graph = Run.smallGraph(folder);
        byte[] before = Files.readAllBytes(graph);
        gnaw("attack", graph, "--attack lpgia --out", graph).refused("is an input");
        assertThat(graph).hasBinaryContent(before);
    }

    @Test
    void runningOutOfMemory() throws IOException, InterruptedException {
        Process process = Run.process(
                        "48m",
                        "train",
                        Run.smallGraph(folder),
                        "--victim gcn:hidden=4096:layers=4 --out",
                        folder.resolve("m.safetensors"))
                .start();
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(err).isEqualTo(2);
        assertThat(err).contains("out of memory", "-Xmx").doesNotContain("\tat ");
    }
}

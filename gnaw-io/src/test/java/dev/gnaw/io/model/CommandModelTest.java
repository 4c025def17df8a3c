package dev.gnaw.io.model;

import static dev.gnaw.io.model.Fixtures.GRAPH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.InputException;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class CommandModelTest {
    @TempDir
    Path folder;

    /** A model whose logits are each node's degree, its number and 0. */
    public static final class Degrees {
        public static void main(String[] arguments) throws IOException {
            Path file = Path.of(arguments[0].substring("--in=".length()));
            Graph graph = GraphFile.read(file).graph();
            if (Files.getPosixFilePermissions(file.getParent()).equals(PosixFilePermissions.fromString("rwx------"))) {
                Npy.of(logits(graph)).write(Path.of(arguments[1]));
            }
        }

        static DenseMatrix logits(Graph graph) {
            return DenseMatrix.tabulate(graph.nodeCount(), 3, (i, c) -> c == 0 ? graph.degree(i) : c == 1 ? i : 0);
        }
    }

    /** Runs the script with the graph as $1 and the logits as $2, after noting where the graph is. */
    private CommandModel script(String body, Duration timeout) throws IOException {
        Path script = Files.writeString(folder.resolve("my model.sh"), "cd \"$3\"; echo \"$1\" > seen\n" + body);
        return new CommandModel("sh '" + script + "' {graph} {logits} '" + folder + "' '$HOME' ; *", timeout);
    }

    private CommandModel script(String body) throws IOException {
        return script(body, CommandModel.DEFAULT_TIMEOUT);
    }

    private void assertFails(CommandModel model, String... message) throws IOException {
        assertThatThrownBy(() -> model.predict(GRAPH))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(message);
        assertNothingLeft();
    }

    private void assertNothingLeft() throws IOException {
        assertThat(Path.of(Files.readString(folder.resolve("seen")).strip()).getParent())
                .doesNotExist();
    }

    @Test
    void twoThreadsEachGetTheLogitsOfTheirOwnGraph() {
        String command = String.format(
                "'%s/bin/java' -cp '%s' %s --in={graph} {logits}",
                System.getProperty("java.home"), System.getProperty("java.class.path"), Degrees.class.getName());
        Model model = new CommandModel(command, CommandModel.DEFAULT_TIMEOUT);
        List<Graph> graphs = List.of(
                GRAPH,
                Perturbation.ofFakes(List.of(new Fake(SparseVector.EMPTY, 0, 4)))
                        .applyTo(GRAPH));
        assertThat(Parallel.withThreads(
                        2,
                        () -> Parallel.map(2, i -> model.predict(graphs.get(i)).logits())))
                .isEqualTo(graphs.stream().map(Degrees::logits).toList());
    }

    @Test
    void probabilitiesKeepTheirMeaning() throws IOException {
        DenseMatrix probabilities = Fixtures.softmax(Fixtures.logits("mlp.pt"));
        Fixtures.saved(probabilities, folder);
        assertThat(script("cat; cp logits.npy \"$2\"").predict(GRAPH).probabilities(4))
                .containsExactly(probabilities.values(4), within(1e-6));
        assertNothingLeft();
    }

    @Test
    void aFailureShowsTheCommandsLastLines() throws IOException {
        assertFails(script("seq 5000; printf '\\033[31mno GPU\\n' >&2; exit 4"), "status 4", "\n  5000\n  no GPU");
        assertFails(script("echo \"$4 $5 $6\""), "wrote nothing to {logits}", "$HOME ; *");
        assertFails(script("echo text > \"$2\""), "not an npy file", "printed nothing");
        Fixtures.saved(new DenseMatrix(29, 3), folder);
        assertFails(script("cp logits.npy \"$2\"; echo done"), "{logits}: the shape is (29, 3)", "done");
        Fixtures.saved(new DenseMatrix(30, 3).map(x -> Double.NaN), folder);
        assertFails(script("cp logits.npy \"$2\""), "NaN");
    }

    @Test
    void aTimeOutEndsTheCommandAndItsChildren() throws Exception {
        assertFails(
                script("sleep 600 & echo $! > child; echo loading; wait", Duration.ofSeconds(1)),
                "after 1 s",
                "loading");
        Optional<ProcessHandle> child = ProcessHandle.of(
                Long.parseLong(Files.readString(folder.resolve("child")).strip()));
        // A process that has ended, but that nobody has waited for yet, has no command any more.
        for (int tries = 0; child.flatMap(process -> process.info().command()).isPresent(); tries++) {
            assertThat(tries).isLessThan(300);
            Thread.sleep(100);
        }
    }

    @Test
    void commandsThatCannotWorkAreRefused() {
        Duration timeout = CommandModel.DEFAULT_TIMEOUT;
        assertThatThrownBy(() -> new CommandModel("run {graph}", timeout)).hasMessageContaining("must name both");
        assertThatThrownBy(() -> new CommandModel("run '{graph} {logits}", timeout))
                .hasMessageContaining("never closed");
        assertThatThrownBy(
                        () -> new CommandModel(folder.resolve("absent") + " {graph} {logits}", timeout).predict(GRAPH))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("absent");
    }

    @Test
    void quotingIsTheOrdinaryKind() {
        assertThat(ShellWords.split(" a  'b \"c' \"d \\\"e' f\" g\\ h --i='j k'l '' C:\\m '\\' "))
                .containsExactly("a", "b \"c", "d \"e' f", "g h", "--i=j kl", "", "C:\\m", "\\");
    }
}

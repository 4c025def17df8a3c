package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Any model, behind a command that reads a graph from {@code {graph}} (npz) and writes logits to {@code {logits}} (npy).
 * No shell is involved. Each call has its own process and its own private folder, so calls may run side by side.
 */
public final class CommandModel implements Model {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);

    /** Each call starts a process, so a search gets few. */
    private static final int QUERIES = 16;

    private static final String GRAPH = "{graph}";
    private static final String LOGITS = "{logits}";
    private static final int LAST_LINES = 10;
    private static final int LAST_BYTES = 4096;
    private static final Pattern TERMINAL_CODES = Pattern.compile("\\e\\[[0-9;]*[A-Za-z]|[\\p{Cc}&&[^\\n\\r\\t]]");

    private final List<String> words;
    private final Duration timeout;
    private final Path directory;
    private final boolean ignoresEdges;

    /** Settled by the first answer, which is for the clean graph, so that no attack can change what a score means. */
    private final AtomicReference<@Nullable OutputKind> kind = new AtomicReference<>();

    /** A command that runs in the working folder, and is meant to read the edges. The time-out is for each call. */
    public CommandModel(String command, Duration timeout) {
        this(command, timeout, Path.of(""), false);
    }

    /** A command that runs in this folder. */
    public CommandModel(String command, Duration timeout, Path directory, boolean ignoresEdges) {
        this.directory = directory.toAbsolutePath();
        this.ignoresEdges = ignoresEdges;
        this.words = ShellWords.split(command);
        this.timeout = timeout;
        InputException.require(
                Stream.of(GRAPH, LOGITS).allMatch(place -> words.stream().anyMatch(word -> word.contains(place))),
                "--model-command must name both %s and %s, as in \"python predict.py %1$s %2$s\"",
                GRAPH,
                LOGITS);
        InputException.require(timeout.toMillis() > 0, "the time-out of --model-command must be above 0");
    }

    /** Returns the files that the command names, such as its script and its weights. */
    public List<Path> files() {
        return words.stream()
                .flatMap(word ->
                        Stream.of(word, word.substring(word.indexOf('=') + 1)).distinct())
                .map(directory::resolve)
                .filter(Files::isRegularFile)
                .toList();
    }

    @Override
    public int queryLimit() {
        return QUERIES;
    }

    @Override
    public boolean ignoresEdges() {
        return ignoresEdges;
    }

    @Override
    public Prediction predict(Graph graph) {
        try (Call call = new Call()) {
            return call.predict(graph);
        } catch (IOException e) {
            throw new FileException("cannot run --model-command", e);
        }
    }

    /** One run. Its process and its files are gone after it, even if the user interrupts the program. */
    private final class Call implements AutoCloseable {
        private final Path folder = Files.createTempDirectory("gnaw-model-").toAbsolutePath();
        private final Path graphFile = folder.resolve("graph.npz");
        private final Path logitsFile = folder.resolve("logits.npy");
        private final Path outputFile = folder.resolve("output.txt");
        private final Thread onExit = new Thread(this::cleanUp);
        private volatile @Nullable Process running;
        private volatile boolean ended;

        Call() throws IOException {
            Runtime.getRuntime().addShutdownHook(onExit);
        }

        Prediction predict(Graph graph) throws IOException {
            new GraphFile(graph, null).write(graphFile);
            run();
            if (!Files.exists(logitsFile)) {
                throw failure("wrote nothing to " + LOGITS);
            }
            try {
                DenseMatrix output = Logits.output(Input.of(logitsFile), graph.nodeCount(), graph.classCount());
                OutputKind settled = kind.updateAndGet(known ->
                        known != null ? known : OutputKind.candidates(output).get(0));
                return new Prediction(
                        graph, Objects.requireNonNull(settled).logits(output.rows(), output.columns(), output::get));
            } catch (InputException e) {
                throw failure("wrote a bad " + String.valueOf(e.getMessage()).replace(logitsFile.toString(), LOGITS));
            }
        }

        private void run() throws IOException {
            List<String> arguments = words.stream()
                    .map(word -> word.replace(GRAPH, graphFile.toString()).replace(LOGITS, logitsFile.toString()))
                    .toList();
            Process process = new ProcessBuilder(arguments)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(outputFile.toFile())
                    .start();
            running = process;
            process.getOutputStream().close();
            try {
                if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                    throw failure("was stopped after "
                            + BigDecimal.valueOf(timeout.toMillis(), 3)
                                    .stripTrailingZeros()
                                    .toPlainString() + " s");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw failure("was interrupted");
            }
            InputException.require(!ended, "--model-command was interrupted");
            if (process.exitValue() != 0) {
                throw failure("failed with status " + process.exitValue());
            }
        }

        private InputException failure(String problem) throws IOException {
            List<String> lines;
            try (InputStream in = new FileInputStream(outputFile.toFile())) {
                in.skipNBytes(Math.max(0, Files.size(outputFile) - LAST_BYTES));
                lines = TERMINAL_CODES
                        .matcher(new String(in.readNBytes(LAST_BYTES), StandardCharsets.UTF_8))
                        .replaceAll("")
                        .lines()
                        .filter(line -> !line.isBlank())
                        .toList();
            }
            String last = lines.stream()
                    .skip(Math.max(0, lines.size() - LAST_LINES))
                    .map(line -> "\n  " + line)
                    .collect(Collectors.joining());
            return new InputException(
                    "--model-command " + problem + (lines.isEmpty() ? "; it printed nothing" : "; it said:" + last));
        }

        private void cleanUp() {
            ended = true;
            Process process = running;
            if (process != null && process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
                process.onExit().join();
            }
            FileUtils.deleteQuietly(folder.toFile());
        }

        @Override
        public void close() {
            cleanUp();
            try {
                Runtime.getRuntime().removeShutdownHook(onExit);
            } catch (IllegalStateException alreadyExiting) {
                // The hook is doing the same work.
            }
        }
    }
}

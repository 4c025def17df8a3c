package dev.gnaw.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A command, run in this process as a user would run it. */
record Run(int status, String out, String err) {
    /** An attack that takes little time on {@link #smallGraph}. */
    static final String QUICK = "lpgia:surrogates=1";

    /** Strings are split at their spaces; a list holds whole arguments, and anything else is one. */
    static Run gnaw(Object... line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Gnaw.run(
                new PrintWriter(out), new PrintWriter(err), arguments(line).toArray(String[]::new));
        return new Run(status, out.toString(), err.toString());
    }

    /** The same command in a process of its own. */
    static ProcessBuilder process(String heap, Object... line) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-Xmx" + heap,
                "-cp",
                System.getProperty("java.class.path"),
                Gnaw.class.getName()));
        command.addAll(arguments(line));
        return new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
    }

    private static List<String> arguments(Object... line) {
        return Arrays.stream(line)
                .flatMap(part -> part instanceof List<?> whole
                        ? whole.stream()
                        : part instanceof String words ? Stream.of(words.split(" ")) : Stream.of(part))
                .map(Object::toString)
                .toList();
    }

    static Path smallGraph(Path folder) {
        Path file = folder.resolve("small.npz");
        gnaw("generate --nodes 200 --edges 500 --features 60 --classes 3 --out", file)
                .succeeded();
        return file;
    }

    /** Skips the calling test where the file is missing. */
    static Path shared(String relative) {
        Path path = Path.of(System.getProperty("gnaw.shared", "../../shared"), relative);
        assumeTrue(Files.exists(path), () -> path + " is missing; -Dgnaw.shared names the folder of real data");
        return path;
    }

    /** The values of the rows of results.csv that contain this text. */
    static double[] values(Path folder, String text) throws IOException {
        return Files.readAllLines(folder.resolve("results.csv")).stream()
                .filter(row -> row.contains(text))
                .mapToDouble(row -> Double.parseDouble(row.substring(row.lastIndexOf(',') + 1)))
                .toArray();
    }

    static List<NamedCsvRecord> rows(Path file) throws IOException {
        return CsvReader.builder().ofNamedCsvRecord(Files.readString(file)).stream()
                .toList();
    }

    /** The entry of summary.json for the audited victim. */
    static JsonNode verdict(Path folder) {
        return JsonMapper.shared().readTree(folder.resolve("summary.json")).at("/verdicts/0");
    }

    static void copyResources(String name, Path folder) {
        try {
            PathUtils.copyDirectory(Path.of(Run.class.getResource(name).toURI()), folder);
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    Run succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    void refused(String... words) {
        assertThat(status).as(err).isEqualTo(2);
        assertThat(err).hasLineCount(1).startsWith("gnaw: ").contains(words);
    }

    void failedGate(String... words) {
        assertThat(status).as(err).isEqualTo(3);
        assertThat(err).contains(words).doesNotContain("Gate passed");
    }
}

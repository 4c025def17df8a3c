package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.study.spec.Digests;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportCommandTest {
    private static final Set<String> DERIVED = Set.of("report.html", "summary.json");

    @TempDir
    Path folder;

    /** Reports on the folder, and checks that no stored result changed. */
    static Run report(Path out) throws IOException {
        Map<Path, String> before = stored(out);
        Run run = gnaw("report", out).succeeded();
        assertThat(stored(out)).isEqualTo(before);
        return run;
    }

    private static Map<Path, String> stored(Path out) throws IOException {
        try (Stream<Path> files = Files.walk(out)) {
            return files.filter(file -> Files.isRegularFile(file)
                            && !DERIVED.contains(file.getFileName().toString()))
                    .collect(Collectors.toMap(file -> file, Digests::of));
        }
    }

    private Path run(String command) throws IOException {
        Path graph = Run.smallGraph(folder);
        gnaw(command, graph, "--out", folder.resolve("out")).succeeded();
        Files.delete(graph);
        return folder.resolve("out");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "audit --attack fga,random-injection --trials 2 --max-drop 100",
                "reproduce parallel-filter --trials 1 --graphs"
            })
    void writesTheSameFilesAgainWithoutTheInputs(String command) throws IOException {
        Path out = run(command);
        for (String name : DERIVED) {
            Files.move(out.resolve(name), folder.resolve(name));
        }
        assertThat(report(out).out()).contains("small: 200 nodes");
        DERIVED.forEach(name -> assertThat(out.resolve(name)).hasSameBinaryContentAs(folder.resolve(name)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"*-study.json", "*-0-0.json"})
    void refusesALaterFormatByItsNumberAndADamagedFileByItsName(String glob) throws IOException {
        Path out = run("audit --attack dice --trials 1");
        Path file;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(out.resolve("trials"), glob)) {
            file = files.iterator().next();
        }
        Files.writeString(file, Files.readString(file).replace("\"format\":2", "\"format\":3"));
        gnaw("report", out).refused("format 3");
        Files.writeString(file, "{");
        gnaw("report", out).refused(file.getFileName().toString(), "damaged");
    }

    @Test
    void refusesAFolderWithNoStudy() {
        gnaw("report", folder).refused("no output folder");
    }
}

package dev.gnaw.study.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A page as headless Chromium left it.
 *
 * @param console errors and messages, which include every request that the page's security policy refused
 */
record Browser(String document, List<String> console) {
    static Browser open(String html, Path folder) throws IOException, InterruptedException {
        Optional<Path> chromium = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(place -> Stream.of("chromium", "chromium-browser").map(name -> Path.of(place, name)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(chromium.isPresent(), "there is no chromium on the PATH to open the report in");
        Path work = Files.createTempDirectory(folder, "browser");
        List<String> command = new ArrayList<>(List.of(
                chromium.orElseThrow().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + work.resolve("profile"),
                "--enable-logging=stderr",
                "--dump-dom"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.add(Files.writeString(work.resolve("page.html"), html).toUri().toString());
        Process process = new ProcessBuilder(command)
                .redirectOutput(work.resolve("document").toFile())
                .redirectError(work.resolve("log").toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("Chromium ended")
                    .isTrue();
        } finally {
            process.destroy();
        }
        return new Browser(
                Files.readString(work.resolve("document")),
                Files.readAllLines(work.resolve("log")).stream()
                        .filter(line -> line.contains(":CONSOLE"))
                        .toList());
    }
}

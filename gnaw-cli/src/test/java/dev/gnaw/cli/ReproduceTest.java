package dev.gnaw.cli;

import static dev.gnaw.cli.Run.gnaw;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReproduceTest {
    @TempDir
    Path folder;

    @Test
    void setsMeasuredBesidePublished() {
        Run.shared("datasets/cora.npz");
        assertThat(gnaw("reproduce lpgia-similarity --graphs Cora --trials 1 --out", folder)
                        .succeeded()
                        .out())
                .containsPattern("measured( +0\\.[5-7]\\d\\d){4}\\R +published +0.69 +0.64 +0.69")
                .contains("One trial gives no interval");
    }

    @Test
    void anotherGraphHasNoPublishedFiguresEvenUnderThePapersName() throws IOException {
        Path graph = Files.move(Run.smallGraph(folder), folder.resolve("polblogs.npz"));
        assertThat(gnaw("reproduce parallel-attacks --trials 2 --graphs", graph, "--out", folder.resolve("out"))
                        .succeeded()
                        .out())
                .contains("Success rate", "Seconds a flip", "no published figures", "unified at 20% under evasion")
                .doesNotContain("  published  ", "Disagrees");
    }
}

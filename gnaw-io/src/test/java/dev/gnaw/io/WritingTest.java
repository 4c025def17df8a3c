package dev.gnaw.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingTest {
    @Test
    void textStaysTextInASpreadsheetAndNumbersStayNumbers() {
        assertThat(Csv.text(csv -> csv.row("=1+1", "@x", "-a", " +b", "-3", -0.5, 1e-7, "a,\"b\"", "5%")))
                .isEqualTo("'=1+1,'@x,'-a,' +b,-3,-0.5,1.0E-7,\"a,\"\"b\"\"\",5%\n");
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse(@TempDir Path folder) {
        Path file = folder.resolve("results.csv");
        AtomicFile.write(file, "old");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("disk full");
                }))
                .hasMessageContainingAll("results.csv", "disk full");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("results.csv");
    }
}

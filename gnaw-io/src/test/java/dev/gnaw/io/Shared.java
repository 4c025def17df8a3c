package dev.gnaw.io;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The folder of real data and reference values, which is not part of the repository. */
public final class Shared {
    private Shared() {}

    /** Skips the calling test where the file is missing. */
    public static Path path(String relative) {
        Path path = Path.of(System.getProperty("gnaw.shared", "../../shared"), relative);
        assumeTrue(Files.exists(path), () -> path + " is missing; -Dgnaw.shared names the folder of real data");
        return path;
    }
}

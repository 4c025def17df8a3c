package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.study.run.Inputs;
import dev.gnaw.study.spec.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Checks the file that a command is to write, before the work that fills it. */
final class OutputFile {
    private OutputFile() {}

    static void check(Path file, Options inputs, String... extensions) {
        InputException.require(
                Arrays.stream(extensions).anyMatch(extension -> is(file, extension)),
                "--out must name a file that ends in %s, not %s",
                String.join(" or ", extensions),
                file);
        InputException.require(!Files.isDirectory(file), "--out must name a file, and %s is a folder", file);
        Path existing = Stream.iterate(file.toAbsolutePath().getParent(), Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(file);
        InputException.require(
                Files.isDirectory(existing) && Files.isWritable(existing),
                "cannot write %s: %s is no folder that you may write to",
                file,
                existing);
        InputException.require(
                Inputs.files(inputs).stream().noneMatch(input -> isSame(file, input)),
                "%s is an input, and would be replaced; choose another --out",
                file);
    }

    /** Whether both exist, and are one file or folder under any names. */
    static boolean isSame(Path one, Path other) {
        try {
            return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
        } catch (IOException e) {
            throw new FileException(one.toString(), e);
        }
    }

    private static boolean is(Path file, String extension) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }
}

package dev.gnaw.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/** Writes a file whole or not at all: a failure leaves what was there before. */
public final class AtomicFile {
    /** Writes a file's bytes. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    public static void write(Path file, String text) {
        write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** Makes the folders that lead to the file, if need be. */
    public static void write(Path file, Content content) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new FileException("cannot write " + file, "this is a folder or a device");
        }
        try {
            Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Path partial = folder.resolve("." + UUID.randomUUID() + ".part");
            Thread onInterrupt = new Thread(() -> partial.toFile().delete());
            Runtime.getRuntime().addShutdownHook(onInterrupt);
            try {
                try (OutputStream out = new BufferedOutputStream(
                        Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW), 1 << 16)) {
                    content.writeTo(out);
                }
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
                Runtime.getRuntime().removeShutdownHook(onInterrupt);
            }
        } catch (IOException e) {
            throw new FileException("cannot write " + file, e);
        } catch (UncheckedIOException e) {
            throw new FileException("cannot write " + file, Objects.requireNonNull(e.getCause()));
        }
    }
}

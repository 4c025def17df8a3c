package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.FileException;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Victims;
import dev.gnaw.model.decision.DecisionRule;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * {@code model.py}: a {@link ModelFile} as a PyTorch module. It reads the settings, classes and encoding from that
 * file as data, so no text of the user's ever becomes code.
 */
public final class TorchModule {
    /** The victims that the script has a method for. */
    public static final List<String> VICTIMS =
            List.of("gcn", "sage", "appnp", "mlp", "rung", "student", "votes", "monotone");

    private static final String NO_THRESHOLD = "POSITIVE, THRESHOLD = None, None";

    private TorchModule() {}

    /** Whether the script can run a network of this kind. */
    public static boolean runs(Architecture architecture) {
        return Victims.CATALOGUE
                .itemOf(architecture)
                .filter(item -> VICTIMS.contains(item.name()))
                .isPresent();
    }

    /** Writes the script for a model that decides by this rule, whole or not at all. */
    public static void write(Path file, DecisionRule rule) {
        String threshold = "POSITIVE, THRESHOLD = " + rule.positive() + ", " + rule.threshold();
        AtomicFile.write(file, rule.hasPositive() ? script().replace(NO_THRESHOLD, threshold) : script());
    }

    /**
     * Whether {@link #write} made this file.
     *
     * @throws InputException if it exists and cannot be read
     */
    public static boolean wrote(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (BufferedReader text = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
            return script().startsWith(text.readLine() + "\n");
        } catch (IOException e) {
            throw new FileException(file.toString(), e);
        }
    }

    private static String script() {
        try (InputStream in = Objects.requireNonNull(TorchModule.class.getResourceAsStream("model.py"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

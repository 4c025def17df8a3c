package dev.gnaw.io.study;

import dev.gnaw.io.FileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.io.InputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** SHA-256, in hexadecimal digits. */
final class Digests {
    private Digests() {}

    static String of(String text) {
        return DigestUtils.sha256Hex(text);
    }

    static String of(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return DigestUtils.sha256Hex(in);
        } catch (IOException e) {
            throw new FileException(file.toString(), e);
        }
    }
}

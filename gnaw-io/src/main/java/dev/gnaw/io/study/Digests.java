package dev.gnaw.io.study;

import dev.gnaw.io.FileException;
import dev.gnaw.math.DenseMatrix;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/** SHA-256, in hexadecimal digits. */
final class Digests {
    private Digests() {}

    static String of(String text) {
        return DigestUtils.sha256Hex(text);
    }

    static String of(DenseMatrix matrix) {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * matrix.columns());
        MessageDigest digest = DigestUtils.getSha256Digest();
        for (int row = 0; row < matrix.rows(); row++) {
            bytes.asDoubleBuffer().put(matrix.values(row));
            digest.update(bytes.array());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static String of(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return DigestUtils.sha256Hex(in);
        } catch (IOException e) {
            throw new FileException(file.toString(), e);
        }
    }
}

package dev.gnaw.study.spec;

import dev.gnaw.io.FileException;
import dev.gnaw.math.DenseMatrix;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** SHA-256, in hexadecimal digits. */
public final class Digests {
    private Digests() {}

    public static String of(String text) {
        return DigestUtils.sha256Hex(text);
    }

    public static String of(DenseMatrix matrix) {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * matrix.columns());
        MessageDigest digest = DigestUtils.getSha256Digest();
        for (int row = 0; row < matrix.rows(); row++) {
            bytes.asDoubleBuffer().put(matrix.values(row));
            digest.update(bytes.array());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    public static String of(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return DigestUtils.sha256Hex(in);
        } catch (IOException e) {
            throw new FileException(file.toString(), e);
        }
    }

    /** Of some lists of numbers, where each ends. */
    public static String of(Stream<int[]> lists) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        lists.forEachOrdered(list -> {
            ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (list.length + 1));
            bytes.asIntBuffer().put(list.length).put(list);
            digest.update(bytes);
        });
        return HexFormat.of().formatHex(digest.digest());
    }
}

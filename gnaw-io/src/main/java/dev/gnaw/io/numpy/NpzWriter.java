package dev.gnaw.io.numpy;

import dev.gnaw.io.AtomicFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Gathers named arrays into an npz file. The same arrays give the same bytes. */
public final class NpzWriter {
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    /** Compressing a larger array would take longer than everything else that is done with it. */
    private static final long MOST_COMPRESSED = 16 << 20;

    private final Map<String, Npy> arrays = new LinkedHashMap<>();

    public NpzWriter put(String name, Npy array) {
        arrays.put(name, array);
        return this;
    }

    /** Writes the file whole or not at all. */
    public void write(Path file) {
        AtomicFile.write(file, this::writeTo);
    }

    /** Leaves the stream open. */
    public void writeTo(OutputStream out) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(CloseShieldOutputStream.wrap(out))) {
            for (Map.Entry<String, Npy> array : arrays.entrySet()) {
                ZipEntry entry = new ZipEntry(array.getKey() + ".npy");
                entry.setTimeLocal(FIXED_TIME);
                zip.setLevel(
                        array.getValue().byteCount() > MOST_COMPRESSED ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED);
                zip.putNextEntry(entry);
                array.getValue().writeTo(zip);
                zip.closeEntry();
            }
        }
    }
}

package dev.gnaw.io;

import dev.gnaw.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads zip and tar archives in place: nothing is unpacked onto the disk. */
public final class Archive {
    /** Deflate cannot shrink anything by more than this. */
    public static final int MAX_DEFLATE_RATIO = 1032;

    /** The most bytes that are taken into memory, where they cannot be read in place. */
    static final int MEMORY_ROOM =
            (int) Math.min(Limits.ARRAY_ELEMENTS, Runtime.getRuntime().maxMemory() / 3);

    private Archive() {}

    /**
     * Returns the files in a zip, by their paths inside it.
     *
     * @throws FileException if it is damaged or past the limits
     */
    public static Map<String, Input> members(Input zip) {
        return zip.read(in -> {
            try {
                return zip.file().isPresent() ? list(zip.name(), zip.file().get()) : unpack(zip.name(), in);
            } catch (IllegalArgumentException e) {
                throw new ZipException("a member's name is not valid text");
            }
        });
    }

    private static Map<String, Input> list(String name, Path file) throws IOException {
        Map<String, Input> members = new LinkedHashMap<>();
        try (ZipFile zip = new ZipFile(file.toFile())) {
            Limits.check(zip.size(), Limits.ARCHIVE_MEMBERS, "members of an archive");
            long room = Math.min(Limits.UNPACKED_BYTES, Files.size(file) * MAX_DEFLATE_RATIO);
            for (ZipEntry entry : Collections.list(zip.entries())) {
                room -= checkedSize(entry.getName(), entry.getSize(), room);
                if (!entry.isDirectory()) {
                    members.put(
                            entry.getName(),
                            new Input(name + "/" + entry.getName(), entry.getSize(), () -> open(file, entry)));
                }
            }
        }
        return members;
    }

    /** ZipFile checks neither a member's size nor its checksum, so this does once the last byte has been read. */
    private static InputStream open(Path file, ZipEntry entry) throws IOException {
        ZipFile zip = new ZipFile(file.toFile());
        return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
            private long left = entry.getSize();

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                left -= Math.max(0, count);
                if (left < 0 || (left == 0 && getChecksum().getValue() != entry.getCrc())) {
                    throw new ZipException("wrong checksum");
                }
                return count;
            }

            @Override
            public void close() throws IOException {
                zip.close();
            }
        };
    }

    /** An archive that is not a file can only be read from front to back, so its members are kept in memory. */
    private static Map<String, Input> unpack(String name, InputStream in) throws IOException {
        Map<String, Input> members = new LinkedHashMap<>();
        int room = MEMORY_ROOM;
        try (ZipInputStream zip = new ZipInputStream(in)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Limits.check(members.size() + 1L, Limits.ARCHIVE_MEMBERS, "members of an archive");
                byte[] bytes = inMemory(zip, entry.getSize() > room ? 0 : room);
                room -= bytes.length;
                members.put(entry.getName(), Input.of(name + "/" + entry.getName(), bytes));
            }
        }
        return members;
    }

    static byte[] inMemory(InputStream in, int room) throws IOException {
        byte[] bytes = in.readNBytes(room);
        InputException.require(in.read() < 0, "this is too large to be read in memory; unpack it first");
        return bytes;
    }

    /**
     * Returns the files in a tar, by their paths inside it. Links and devices are left out.
     *
     * @throws FileException if it is damaged or past the limits
     */
    public static Map<String, Input> tarMembers(Input archive) {
        return archive.read(in -> {
            Map<String, Input> members = new LinkedHashMap<>();
            TarArchiveInputStream tar = new TarArchiveInputStream(in);
            long room = Math.min(Limits.UNPACKED_BYTES, archive.sizeBound());
            int count = 0;
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                int position = Limits.check(++count, Limits.ARCHIVE_MEMBERS, "members of an archive");
                room -= checkedSize(entry.getName(), entry.getRealSize(), room);
                if (entry.isFile() && !entry.isSymbolicLink() && !entry.isLink()) {
                    String path = entry.getName().replaceFirst("^(\\./)+", "");
                    members.put(
                            path,
                            new Input(archive.name() + "/" + path, entry.getRealSize(), () -> open(archive, position)));
                }
            }
            // Gzip's checksum comes after the last entry.
            in.transferTo(OutputStream.nullOutputStream());
            return members;
        });
    }

    /** A tar has no index, so it is read from the front up to the member. */
    private static InputStream open(Input archive, int position) throws IOException {
        TarArchiveInputStream tar = new TarArchiveInputStream(archive.open());
        for (int passed = 0; passed < position; passed++) {
            tar.getNextEntry();
        }
        return tar;
    }

    private static long checkedSize(String member, long size, long room) {
        InputException.require(
                size >= 0 && size <= room,
                "%s claims %d bytes, more than the archive can hold or past the limit of %d GB",
                member,
                size,
                Limits.UNPACKED_BYTES >> 30);
        return size;
    }
}

package dev.gnaw.io;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Named bytes that can be read any number of times: a file, a member of an archive, or an array. */
public final class Input {
    private static final Pattern GZIP_SUFFIX = Pattern.compile("(?i)\\.(gz|gzip|tgz)$");
    private static final int GZIP_MAGIC = 0x1f8b;

    private final String name;
    private final long size;
    private final Opener opener;
    private final @Nullable Path file;
    private final Charset charset;

    @FunctionalInterface
    interface Opener {
        InputStream open() throws IOException;
    }

    /** Makes something of a stream. */
    @FunctionalInterface
    public interface Parser<T> {
        T parse(InputStream in) throws IOException;
    }

    Input(String name, long size, Opener opener) {
        this(name, size, opener, null, StandardCharsets.UTF_8);
    }

    private Input(String name, long size, Opener opener, @Nullable Path file, Charset charset) {
        this.name = Notes.oneLine(name);
        this.size = size;
        this.opener = opener;
        this.file = file;
        this.charset = charset;
    }

    /**
     * Returns the bytes of a file.
     *
     * @throws FileException if it is missing, or no regular file
     */
    public static Input of(Path file) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new FileException(file.toString(), "this is a folder or a pipe, where a file is needed");
            }
            return new Input(
                    file.toString(), Files.size(file), () -> Files.newInputStream(file), file, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new FileException(file.toString(), e);
        }
    }

    public static Input of(String name, byte[] bytes) {
        return new Input(name, bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    /** Returns the same bytes, whose text is in this encoding and not in UTF-8. */
    public Input withCharset(Charset other) {
        return new Input(name, size, opener, file, other);
    }

    public Charset charset() {
        return charset;
    }

    /** Returns what messages call it. */
    public String name() {
        return name;
    }

    /** Returns the name without folders and extensions: {@code edges} for {@code data/edges.csv.gz}. */
    public String stem() {
        return FilenameUtils.getBaseName(unpackedName());
    }

    /** Returns the extension in lower case: {@code csv} for {@code edges.CSV.gz}. */
    public String extension() {
        return FilenameUtils.getExtension(unpackedName()).toLowerCase(Locale.ROOT);
    }

    /** Returns no fewer bytes than {@link #open} will give. */
    public long sizeBound() {
        return isGzip() ? size * Archive.MAX_DEFLATE_RATIO : size;
    }

    /** Returns the bytes, unpacked if they are gzipped. */
    public InputStream open() throws IOException {
        if (!isGzip()) {
            return opener.open();
        }
        InputStream in = opener.open();
        try {
            return BoundedInputStream.builder()
                    .setInputStream(new GZIPInputStream(in, 1 << 16))
                    .setMaxCount(Limits.UNPACKED_BYTES)
                    .setOnMaxCount((limit, count) -> {
                        throw new IOException("it unpacks to more than the limit of " + (limit >> 30) + " GB");
                    })
                    .get();
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Returns the bytes for reading in any order. Unless they are a file as it is on disk, that takes them into memory. */
    public SeekableByteChannel openSeekable() throws IOException {
        Optional<Path> onDisk = file();
        return onDisk.isPresent()
                ? Files.newByteChannel(onDisk.get())
                : new SeekableInMemoryByteChannel(read(in -> Archive.inMemory(in, Archive.MEMORY_ROOM)));
    }

    /** Returns the first bytes, each as one character, by which formats are told apart. */
    public String signature(int length) {
        return read(in -> new String(in.readNBytes(length), StandardCharsets.ISO_8859_1));
    }

    /**
     * Returns what the parser makes of the bytes.
     *
     * @throws FileException for whatever goes wrong, with this name in front
     */
    public <T> T read(Parser<T> parser) {
        return FileException.naming(name, () -> {
            try (InputStream in = open()) {
                return parser.parse(in);
            } catch (IOException e) {
                throw new FileException(name, e);
            }
        });
    }

    /** As {@link #read}, for text. A byte order mark overrules the {@link #charset}. */
    public <T> T readText(IOFunction<BufferedReader, T> parser) {
        return read(in -> {
            BOMInputStream marked = BOMInputStream.builder()
                    .setInputStream(new BufferedInputStream(in))
                    .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                    .get();
            Charset used = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : charset;
            return parser.apply(new BufferedReader(new InputStreamReader(marked, used.newDecoder()), 1 << 16));
        });
    }

    /** The file on disk that holds exactly these bytes, if there is one. */
    Optional<Path> file() {
        return Optional.ofNullable(isGzip() ? null : file);
    }

    /** The name is not enough: pandas calls a Parquet file with gzip pages {@code .parquet.gzip}. */
    private boolean isGzip() {
        if (!GZIP_SUFFIX.matcher(name).find()) {
            return false;
        }
        try (InputStream in = opener.open()) {
            return (in.read() << 8 | in.read()) == GZIP_MAGIC;
        } catch (IOException e) {
            throw new FileException(name, e);
        }
    }

    private String unpackedName() {
        return GZIP_SUFFIX.matcher(name.replaceFirst("(?i)\\.tgz$", ".tar")).replaceFirst("");
    }
}

package dev.gnaw.io;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Named bytes that can be read any number of times: a file, a member of an archive, or an array. */
public final class Input {
    private static final String GZIP = ".gz";

    private final String name;
    private final long size;
    private final Opener opener;
    private final @Nullable Path file;

    @FunctionalInterface
    interface Opener {
        InputStream open() throws IOException;
    }

    /** Makes something of a stream. */
    @FunctionalInterface
    public interface Parser<T> {
        T parse(InputStream in) throws IOException;
    }

    Input(String name, long size, Opener opener, @Nullable Path file) {
        this.name = name;
        this.size = size;
        this.opener = opener;
        this.file = file;
    }

    public static Input of(Path file) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new FileException(file.toString(), "this is a folder or a pipe, where a file is needed");
            }
            return new Input(file.toString(), Files.size(file), () -> Files.newInputStream(file), file);
        } catch (IOException e) {
            throw new FileException(file.toString(), e);
        }
    }

    public static Input of(String name, byte[] bytes) {
        return new Input(name, bytes.length, () -> new ByteArrayInputStream(bytes), null);
    }

    /** What messages call it. */
    public String name() {
        return name;
    }

    /** The name without folders and extensions: {@code edges} for {@code data/edges.csv.gz}. */
    public String stem() {
        return FilenameUtils.getBaseName(unpackedName());
    }

    /** In lower case: {@code csv} for {@code edges.CSV.gz}. */
    public String extension() {
        return FilenameUtils.getExtension(unpackedName()).toLowerCase(Locale.ROOT);
    }

    /** No fewer bytes than {@link #open} will give. */
    public long sizeBound() {
        return isGzip() ? size * Archive.MAX_DEFLATE_RATIO : size;
    }

    /** The bytes, unpacked if the name ends in {@code .gz}. */
    public InputStream open() throws IOException {
        InputStream in = opener.open();
        try {
            return !isGzip()
                    ? in
                    : BoundedInputStream.builder()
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

    /** Runs the parser, and puts this name in front of whatever goes wrong. */
    public <T> T read(Parser<T> parser) {
        return FileException.naming(name, () -> {
            try (InputStream in = open()) {
                return parser.parse(in);
            } catch (IOException e) {
                throw new FileException(name, e);
            }
        });
    }

    /** As {@link #read}, for text: UTF-8, unless a byte order mark says otherwise. */
    public <T> T readText(IOFunction<BufferedReader, T> parser) {
        return read(in -> {
            BOMInputStream marked = BOMInputStream.builder()
                    .setInputStream(new BufferedInputStream(in))
                    .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                    .get();
            Charset charset = Charset.forName(Objects.requireNonNullElse(marked.getBOMCharsetName(), "UTF-8"));
            return parser.apply(new BufferedReader(new InputStreamReader(marked, charset.newDecoder()), 1 << 16));
        });
    }

    /** The file on disk that holds exactly these bytes, if there is one. */
    Optional<Path> file() {
        return Optional.ofNullable(isGzip() ? null : file);
    }

    private boolean isGzip() {
        return name.toLowerCase(Locale.ROOT).endsWith(GZIP);
    }

    private String unpackedName() {
        return name.substring(0, name.length() - (isGzip() ? GZIP.length() : 0));
    }
}

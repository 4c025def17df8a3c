package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLConnection;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file of a named data set: in the user's own folder, then in the cache, then at its sources.
 *
 * @param folder the user's own folder, which is only read
 */
record DatasetStore(@Nullable Path folder, Path cache) {
    private static final int CONNECT_MILLIS = 5_000;
    private static final int READ_MILLIS = 20_000;
    private static final long MAX_DOWNLOAD = 1L << 30;
    private static final int GIT_ID_DIGITS = 40;

    static DatasetStore fromEnvironment() {
        Path caches = variable("XDG_CACHE_HOME")
                .or(() -> variable("HOME").map(home -> home.resolve(".cache")))
                .orElse(Path.of(System.getProperty("user.home"), ".cache"));
        return new DatasetStore(variable("GNAW_DATA").orElse(null), caches.resolve("gnaw"));
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }

    Optional<Path> find(NamedDataset dataset) {
        return Stream.concat(Stream.ofNullable(folder), Stream.of(cache))
                .map(place -> place.resolve(dataset.fileName()))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    Dataset load(NamedDataset dataset, Function<Path, Dataset> reader) {
        Optional<Path> found = find(dataset);
        if (found.isPresent()) {
            return verified(dataset, found.get(), reader);
        }
        Path file = cache.resolve(dataset.fileName());
        String failure = "";
        for (URI source : dataset.sources()) {
            try {
                AtomicFile.write(file, out -> download(source, out));
                return verified(dataset, file, reader);
            } catch (InputException e) {
                file.toFile().delete();
                failure = e instanceof UnavailableException || e.getCause() != null
                        ? String.valueOf(e.getMessage())
                        : "what arrived is not the published file";
            }
        }
        throw new UnavailableException("could not download " + dataset.name() + " (" + failure + "); fetch "
                + dataset.sources().get(0) + " by hand and save it as " + file
                + ", or in the folder that GNAW_DATA names");
    }

    private static void download(URI source, OutputStream out) {
        try {
            URLConnection connection = source.toURL().openConnection();
            connection.setConnectTimeout(CONNECT_MILLIS);
            connection.setReadTimeout(READ_MILLIS);
            try (InputStream in = connection.getInputStream()) {
                if (IOUtils.copyLarge(in, out, 0, MAX_DOWNLOAD) < connection.getContentLengthLong()) {
                    throw new UnavailableException("the transfer broke off");
                }
            }
        } catch (IOException e) {
            throw new UnavailableException(source.getHost()
                    + (e instanceof FileNotFoundException
                            ? " does not have it"
                            : e instanceof UnknownHostException ? " cannot be reached" : ": " + e.getMessage()));
        }
    }

    private static Dataset verified(NamedDataset dataset, Path file, Function<Path, Dataset> reader) {
        String expected = dataset.checksum();
        if (expected.isEmpty() || expected.equals(checksum(Input.of(file), expected.length() == GIT_ID_DIGITS))) {
            Dataset read = reader.apply(file);
            if (dataset.hasCountsOf(read.graph())) {
                return read;
            }
        }
        throw new FileException(
                file.toString(),
                "this is not the published " + dataset.name()
                        + "; delete it to have that downloaded, or give its path to read it as a graph of your own");
    }

    private static String checksum(Input file, boolean asGitBlob) {
        MessageDigest digest = DigestUtils.getDigest(asGitBlob ? "SHA-1" : "SHA-256");
        if (asGitBlob) {
            digest.update(("blob " + file.sizeBound() + "\0").getBytes(StandardCharsets.US_ASCII));
        }
        return HexFormat.of().formatHex(file.read(in -> DigestUtils.digest(digest, in)));
    }
}

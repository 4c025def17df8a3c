package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file of a named data set: in the user's own folder, then in the cache, then at its sources.
 *
 * @param folder the user's own folder, which is only read
 */
record DatasetStore(@Nullable Path folder, Path cache, Downloader downloader) {
    private static final int GIT_ID_DIGITS = 40;

    DatasetStore(@Nullable Path folder, Path cache) {
        this(folder, cache, new Downloader(System.getenv()));
    }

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
        if (found.isEmpty()) {
            return download(dataset, reader);
        }
        return readIfPublished(dataset, found.get(), reader)
                .orElseThrow(
                        () -> new FileException(
                                found.get().toString(),
                                "this is not the published " + dataset.name()
                                        + "; delete it to have that downloaded, or give its path to read it as a graph of your own"));
    }

    /** Only a file that is shown to be wrong is deleted. If reading fails, as for want of memory, the download stays. */
    private Dataset download(NamedDataset dataset, Function<Path, Dataset> reader) {
        Path file = cache.resolve(dataset.fileName());
        String failure = "";
        for (URI source : dataset.sources()) {
            try {
                AtomicFile.write(file, out -> downloader.copy(source, out));
            } catch (InputException e) {
                failure = String.valueOf(e.getMessage());
                continue;
            }
            Optional<Dataset> read = readIfPublished(dataset, file, reader);
            if (read.isPresent()) {
                return read.get();
            }
            file.toFile().delete();
            failure = "what arrived is not the published file";
        }
        throw new UnavailableException("could not download " + dataset.name() + " (" + failure + "); fetch "
                + dataset.sources().get(0) + " by hand and save it as " + file
                + ", or in the folder that GNAW_DATA names");
    }

    private static Optional<Dataset> readIfPublished(NamedDataset dataset, Path file, Function<Path, Dataset> reader) {
        String expected = dataset.checksum();
        if (!expected.isEmpty() && !expected.equals(checksum(Input.of(file), expected.length() == GIT_ID_DIGITS))) {
            return Optional.empty();
        }
        try {
            return Optional.of(reader.apply(file)).filter(read -> dataset.hasCountsOf(read.graph()));
        } catch (InputException e) {
            if (expected.isEmpty() && !isIntactZip(file)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Where no checksum is published, those inside the zip tell a damaged file from a failure to read a good one. */
    private static boolean isIntactZip(Path file) {
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            int members = 0;
            while (zip.getNextEntry() != null) {
                members++;
            }
            return members > 0;
        } catch (IOException | IllegalArgumentException e) {
            return false;
        }
    }

    private static String checksum(Input file, boolean asGitBlob) {
        MessageDigest digest = DigestUtils.getDigest(asGitBlob ? "SHA-1" : "SHA-256");
        if (asGitBlob) {
            digest.update(("blob " + file.sizeBound() + "\0").getBytes(StandardCharsets.US_ASCII));
        }
        return HexFormat.of().formatHex(file.read(in -> DigestUtils.digest(digest, in)));
    }
}

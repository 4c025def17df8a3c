package dev.gnaw.study.store;

import dev.gnaw.InputException;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.FileException;
import dev.gnaw.study.run.Inputs;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.StudyFile;
import dev.gnaw.study.spec.StudySpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder that one run holds for one study. It knows which files are ours, and leaves all others alone. */
final class OutputFolder implements AutoCloseable {
    static final String STUDY = "study.yaml";
    static final String SUMMARY = "summary.json";
    static final String NODES = "nodes.csv";
    static final String TRIALS = "trials";
    static final String GRAPHS = "graphs";

    /** The digits of the study's fingerprint that start the name of each stored trial. */
    static final int STAMP_DIGITS = 16;

    private static final String LOCK = ".gnaw-lock";
    private static final String UNFINISHED = "|\\.[0-9a-f-]{36}\\.part";
    private static final Map<String, Pattern> OUR_NAMES = Map.of(
            "",
            Pattern.compile(
                    "study\\.yaml|summary\\.json|report\\.html|(results|timings|targets|nodes)\\.csv" + UNFINISHED),
            TRIALS,
            Pattern.compile("[0-9a-f]{" + STAMP_DIGITS + "}-((\\d+-\\d+|study)\\.json|edits-\\d+-[0-9a-f]{8}\\.csv)"
                    + UNFINISHED),
            GRAPHS,
            Pattern.compile(".*-trial\\d+-.*-[0-9a-f]{8}\\.(npz|csv)" + UNFINISHED));

    private final Path folder;
    private final FileChannel lock;
    private final boolean hadStudy;

    private OutputFolder(Path folder) throws IOException {
        this.folder = folder;
        this.lock = lock(folder);
        this.hadStudy = Files.exists(folder.resolve(STUDY));
    }

    /** Takes the folder for this study. With {@code force}, whatever results it held are removed first. */
    static OutputFolder claim(Path folder, StudySpec study, boolean force) {
        try {
            spareInputs(folder, study);
            if (!force) {
                refuseOtherResults(folder, study);
            }
            OutputFolder claimed = new OutputFolder(folder);
            try {
                if (force) {
                    clear(folder);
                }
                // Again, for a run that ended between the first look and the lock.
                refuseOtherResults(folder, study);
                for (Path file : ourNames(folder)) {
                    if (file.toString().endsWith(".part")) {
                        Files.delete(file);
                    }
                }
                AtomicFile.write(folder.resolve(STUDY), StudyFile.text(study.storedIn(folder.toRealPath())));
                return claimed;
            } catch (IOException | RuntimeException e) {
                claimed.close();
                throw e;
            }
        } catch (IOException e) {
            throw new FileException("cannot write to " + folder, e);
        }
    }

    /** The system releases the lock when the process ends, however it ends. */
    private static FileChannel lock(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        FileChannel channel =
                FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean held;
        try {
            held = channel.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            held = false;
        }
        if (!held) {
            channel.close();
            throw new InputException(folder + " is being used by another run; wait for it, or choose another --out");
        }
        return channel;
    }

    private static void spareInputs(Path folder, StudySpec study) throws IOException {
        List<Path> inputs = study.graphs().stream()
                .flatMap(graph -> Inputs.files(graph).stream())
                .toList();
        for (Options graph : study.graphs()) {
            Path source = graph.path(Option.GRAPH);
            InputException.require(
                    source == null || !Files.isDirectory(folder) || !Files.isSameFile(folder, source),
                    "%s is an input, and the results would be mixed with its files; choose another --out",
                    folder);
        }
        for (Path file : ourNames(folder)) {
            for (Path input : inputs) {
                InputException.require(
                        !Files.exists(file) || !Files.isSameFile(file, input),
                        "%s is an input, and the results would replace it; choose another --out",
                        file);
            }
        }
    }

    private static void refuseOtherResults(Path folder, StudySpec study) throws IOException {
        List<Path> files = ourNames(folder).stream()
                .filter(file -> !file.toString().endsWith(".part"))
                .toList();
        if (files.isEmpty()) {
            return;
        }
        Optional<StudySpec> stored = storedStudy(folder);
        InputException.require(
                stored.isPresent(),
                "%s is in the way, and belongs to no study; choose another --out, or add --force to rename it",
                files.get(0));
        String stamp = study.fingerprint().substring(0, STAMP_DIGITS);
        boolean same = stored.orElseThrow().fingerprint().startsWith(stamp)
                && files.stream()
                        .filter(file -> file.startsWith(folder.resolve(TRIALS)))
                        .allMatch(file -> file.getFileName().toString().startsWith(stamp));
        InputException.require(
                same,
                "%s holds %s; choose another --out, or add --force to replace them",
                folder,
                difference(stored.orElseThrow(), study));
    }

    private static String difference(StudySpec stored, StudySpec study) {
        Predicate<Option> differs = option -> !texts(stored, option).equals(texts(study, option));
        if (differs.test(Option.VERSION) || differs.test(Option.BUILD)) {
            return "the results of another version or build of Gnaw";
        }
        return differs.test(Option.CHECKSUM) && !differs.test(Option.NAME)
                ? "results for an input or an option that has since changed"
                : "the results of another study";
    }

    private static List<String> texts(StudySpec study, Option option) {
        return study.graphs().stream()
                .flatMap(graph -> graph.texts(option).stream())
                .distinct()
                .toList();
    }

    /** The study that Gnaw stored here. A file that someone wrote by hand has no version. */
    private static Optional<StudySpec> storedStudy(Path folder) {
        try {
            return Optional.of(StudyFile.read(folder.resolve(STUDY)))
                    .filter(study -> !texts(study, Option.VERSION).isEmpty());
        } catch (InputException missingOrUnreadable) {
            return Optional.empty();
        }
    }

    /** Removes our files. Where no study says that they are ours, they may only share the names, and are kept. */
    private static void clear(Path folder) throws IOException {
        boolean ours = storedStudy(folder).isPresent();
        Path study = folder.resolve(STUDY);
        List<Path> files = new ArrayList<>(ourNames(folder));
        // The study goes last, so that a folder which is half cleared is still known to be ours.
        files.sort(Comparator.comparing(study::equals));
        for (Path file : files) {
            if (ours) {
                Files.delete(file);
            } else {
                Files.move(file, spareName(file));
            }
        }
    }

    private static Path spareName(Path file) {
        return Stream.iterate(1, number -> number + 1)
                .map(number -> file.resolveSibling(file.getFileName() + ".old" + number))
                .filter(spare -> !Files.exists(spare, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
    }

    static List<Path> storedTrials(Path folder) throws IOException {
        return ourNames(folder).stream()
                .filter(file -> file.startsWith(folder.resolve(TRIALS))
                        && file.toString().endsWith(".json"))
                .toList();
    }

    private static List<Path> ourNames(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Map.Entry<String, Pattern> names : OUR_NAMES.entrySet()) {
            Path place = folder.resolve(names.getKey());
            if (Files.isDirectory(place)) {
                try (Stream<Path> listed = Files.list(place)) {
                    listed.filter(file -> names.getValue()
                                    .matcher(file.getFileName().toString())
                                    .matches())
                            .forEach(files::add);
                }
            }
        }
        files.sort(Comparator.naturalOrder());
        return files;
    }

    /** A new study that failed before it stored anything leaves the folder free for the corrected one. */
    @Override
    public void close() {
        try (lock) {
            if (!hadStudy && ourNames(folder).equals(List.of(folder.resolve(STUDY)))) {
                Files.delete(folder.resolve(STUDY));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.gnaw.io.study;

import dev.gnaw.InputException;
import dev.gnaw.audit.Attacked;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.Csv;
import dev.gnaw.io.graph.EditsFile;
import dev.gnaw.io.graph.GraphFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** A study's output folder. Each trial is stored whole as it ends, so a run that was stopped loses no finished one. */
public final class ResultStore implements AutoCloseable {
    private static final int FORMAT = 1;
    private static final int NAME_LENGTH = 40;
    private static final JsonMapper JSON = new JsonMapper();

    private final Path folder;
    private final List<Job> jobs;
    private final String stamp;
    private final OutputFolder claim;
    private final Map<Path, List<String>> savedGraphs = new ConcurrentHashMap<>();

    /** A trial's file. The graphs are the names of the attacked graphs that were saved with it. */
    record StoredTrial(int format, List<String> graphs, TrialResult result) {}

    /** Refuses a folder that another run is using and, without {@code force}, one that holds other results. */
    public ResultStore(Path folder, List<Job> jobs, boolean force) {
        Set<String> names = new HashSet<>();
        jobs.forEach(job -> InputException.require(
                names.add(job.data().name()),
                "two graphs are called '%s'; give one a name of its own",
                job.data().name()));
        StudySpec study = spec(jobs);
        this.folder = folder;
        this.jobs = List.copyOf(jobs);
        this.stamp = study.fingerprint().substring(0, OutputFolder.STAMP_DIGITS);
        this.claim = OutputFolder.claim(folder, study, force);
    }

    /** Such as {@code gnaw-results/cora-1f2e3d4c}: the same for the same study, whatever its trials and threads. */
    public static Path defaultFolder(String name, List<Job> jobs) {
        return Path.of(
                "gnaw-results", fileName(name) + "-" + spec(jobs).fingerprint().substring(0, 8));
    }

    private static StudySpec spec(List<Job> jobs) {
        return StudySpec.of(
                jobs.stream().map(job -> job.options().without(Option.THREADS)).toList());
    }

    private static String fileName(String text) {
        String plain =
                text.replace("%", "pct").replaceAll("[^A-Za-z0-9_]+", "-").replaceAll("^-|-$", "");
        return plain.isEmpty() ? "unnamed" : plain.substring(0, Math.min(NAME_LENGTH, plain.length()));
    }

    public Path folder() {
        return folder;
    }

    /** The trials that are yet to be run: those that are not stored, or not with the graphs that are wanted. */
    public List<Integer> missing(Job job, boolean withGraphs) {
        return IntStream.range(0, job.study().trials())
                .filter(trial -> read(job, trial)
                        .filter(stored -> !withGraphs || hasGraphs(stored))
                        .isEmpty())
                .boxed()
                .toList();
    }

    private boolean hasGraphs(StoredTrial stored) {
        Path graphs = folder.resolve(OutputFolder.GRAPHS);
        return !stored.graphs().isEmpty()
                && stored.graphs().stream().allMatch(name -> Files.exists(graphs.resolve(name)));
    }

    /** Keeps an attacked graph of a trial that is under way, with its edits under the user's ids. */
    public void saveGraph(Job job, int trial, Attacked attacked) {
        List<String> parts = new ArrayList<>(List.of(job.data().name(), "trial" + trial));
        parts.addAll(List.of(attacked.attack(), attacked.budget()));
        if (attacked.victims().size() < job.study().victims().size()) {
            parts.add(attacked.victims().get(0));
        }
        // Names that differ only in their punctuation are told apart by the digest.
        String name = parts.stream().map(ResultStore::fileName).collect(Collectors.joining("-")) + "-"
                + Digests.of(String.join("\n", parts)).substring(0, 8);
        Path graphs = folder.resolve(OutputFolder.GRAPHS);
        new GraphFile(attacked.graph(), attacked.split(), attacked.targets()).write(graphs.resolve(name + ".npz"));
        attacked.edits().ifPresent(edits -> EditsFile.write(graphs.resolve(name + ".csv"), job.data(), edits));
        savedGraphs.computeIfAbsent(file(job, trial), file -> new ArrayList<>()).add(name + ".npz");
    }

    public void save(Job job, TrialResult result) {
        Path file = file(job, result.trial());
        byte[] json =
                JSON.writeValueAsBytes(new StoredTrial(FORMAT, savedGraphs.getOrDefault(file, List.of()), result));
        AtomicFile.write(file, out -> out.write(json));
    }

    private Optional<StoredTrial> read(Job job, int trial) {
        try {
            return Optional.ofNullable(JSON.readValue(file(job, trial), StoredTrial.class))
                    .filter(stored -> stored.format() == FORMAT);
        } catch (JacksonException missingOrDamaged) {
            return Optional.empty();
        }
    }

    private Path file(Job job, int trial) {
        return folder.resolve(OutputFolder.TRIALS).resolve(stamp + "-" + jobs.indexOf(job) + "-" + trial + ".json");
    }

    /** Once no trial is missing: writes the tables from the stored trials, and returns those. */
    public List<Outcome> finish() {
        List<Outcome> outcomes = jobs.stream().map(this::outcome).toList();
        Csv.write(folder.resolve("results.csv"), csv -> ResultTables.results(csv, outcomes));
        Csv.write(folder.resolve("timings.csv"), csv -> ResultTables.timings(csv, outcomes));
        if (outcomes.stream()
                .anyMatch(
                        outcome -> !outcome.results().trials().get(0).targets().isEmpty())) {
            Csv.write(folder.resolve("targets.csv"), csv -> ResultTables.targets(csv, outcomes));
        }
        return outcomes;
    }

    private Outcome outcome(Job job) {
        return new Outcome(
                job,
                new Results(IntStream.range(0, job.study().trials())
                        .mapToObj(trial -> read(job, trial)
                                .orElseThrow(() -> new IllegalStateException("cannot read back " + file(job, trial)))
                                .result())
                        .toList()));
    }

    @Override
    public void close() {
        claim.close();
    }
}

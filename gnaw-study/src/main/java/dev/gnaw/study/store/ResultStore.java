package dev.gnaw.study.store;

import dev.gnaw.InputException;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.trial.Attacked;
import dev.gnaw.io.Csv;
import dev.gnaw.io.graph.EditsFile;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.spec.Digests;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.StudySpec;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.StudyRecord;
import dev.gnaw.study.summary.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A study's output folder. Each trial is stored whole as it ends, so a run that was stopped loses no finished one. */
public final class ResultStore implements AutoCloseable {

    private static final int NAME_LENGTH = 40;

    private final Path folder;
    private final List<Job> jobs;
    private final TrialFiles files;
    private final Optional<String> paper;
    private final OutputFolder claim;
    private final Map<Path, List<String>> savedGraphs = new ConcurrentHashMap<>();

    /** Refuses a folder that another run is using and, without {@code force}, one that holds other results. */
    public ResultStore(Path folder, List<Job> jobs, Optional<String> paper, boolean force) {
        Set<String> names = new HashSet<>();
        jobs.forEach(job -> InputException.require(
                names.add(job.data().name()),
                "two graphs are called '%s'; give one a name of its own",
                job.data().name()));
        StudySpec study = spec(jobs);
        this.folder = folder;
        this.jobs = List.copyOf(jobs);
        this.paper = paper;
        this.files = new TrialFiles(folder, stamp(jobs));
        this.claim = OutputFolder.claim(folder, study, force);
    }

    /** Such as {@code gnaw-results/cora-1f2e3d4c}: the same for the same study, whatever its trials and threads. */
    public static Path defaultFolder(String name, List<Job> jobs) {
        return Path.of(
                "gnaw-results", fileName(name) + "-" + spec(jobs).fingerprint().substring(0, 8));
    }

    static String stamp(List<Job> jobs) {
        return spec(jobs).fingerprint().substring(0, OutputFolder.STAMP_DIGITS);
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
                .filter(trial -> files.trial(indexOf(job), trial)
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
        savedGraphs
                .computeIfAbsent(files.trialFile(indexOf(job), trial), file -> new ArrayList<>())
                .add(name + ".npz");
    }

    public void save(Job job, TrialResult result) {
        Path file = files.trialFile(indexOf(job), result.trial());
        Map<Integer, StoredTrial.Node> nodes = new TreeMap<>();
        StudyRecord.nodesOf(result, job.data())
                .forEach((number, node) ->
                        nodes.put(number, new StoredTrial.Node(node.id(), node.className(), node.degree())));
        StoredJson.write(
                file,
                new StoredTrial(
                        StoredJson.FORMAT,
                        savedGraphs.getOrDefault(file, List.of()),
                        nodes,
                        StoredJson.convert(result, StoredTrial.Result.class)));
    }

    private int indexOf(Job job) {
        return jobs.stream()
                .map(each -> each.data().name())
                .toList()
                .indexOf(job.data().name());
    }

    /** Once no trial is missing: returns them as they were stored, so that a later report reads the very same. */
    public List<StudyRecord> records() {
        return files.records(jobs.stream().map(Job::design).toList());
    }

    /** Writes the tables, and what a later report needs beside the trials. */
    public void finish(Summary summary) {
        List<StudyRecord> studies =
                summary.graphs().stream().map(Findings::study).toList();
        StoredJson.write(
                files.studyFile(),
                new StoredStudy(
                        StoredJson.FORMAT,
                        studies.stream()
                                .map(study -> StoredJson.convert(study.design(), StoredStudy.Design.class))
                                .toList(),
                        paper,
                        summary.gate().map(gate -> StoredJson.convert(gate, StoredStudy.Gate.class)),
                        summary.recommendation()
                                .map(made -> StoredJson.convert(made, StoredStudy.Recommendation.class))));
        Csv.write(folder.resolve("results.csv"), csv -> ResultTables.results(csv, studies));
        Csv.write(folder.resolve("timings.csv"), csv -> ResultTables.timings(csv, studies));
        if (studies.stream().anyMatch(study -> !study.trials().get(0).targets().isEmpty())) {
            Csv.write(folder.resolve("targets.csv"), csv -> ResultTables.targets(csv, studies));
        }
    }

    @Override
    public void close() {
        claim.close();
    }
}

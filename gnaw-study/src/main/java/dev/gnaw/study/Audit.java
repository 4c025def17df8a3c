package dev.gnaw.study;

import dev.gnaw.InputException;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.trial.Attacked;
import dev.gnaw.audit.trial.MemoryPlan;
import dev.gnaw.audit.trial.Observer;
import dev.gnaw.model.Model;
import dev.gnaw.study.paper.PaperStudy;
import dev.gnaw.study.paper.Reproduction;
import dev.gnaw.study.report.NodeTable;
import dev.gnaw.study.report.Report;
import dev.gnaw.study.report.ReproductionPage;
import dev.gnaw.study.run.ClusterBackend;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.run.TrialRunner;
import dev.gnaw.study.spec.StudySpec;
import dev.gnaw.study.store.KeptEdits;
import dev.gnaw.study.store.ResultStore;
import dev.gnaw.study.store.StoredResults;
import dev.gnaw.study.store.SummaryFile;
import dev.gnaw.study.summary.Gate;
import dev.gnaw.study.summary.Recommendation;
import dev.gnaw.study.summary.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A study, from its description to its {@link Summary}:
 *
 * <pre>{@code
 * Summary summary = Audit.of(StudyFile.read(Path.of("study.yaml"))).into(Path.of("results")).run();
 * }</pre>
 *
 * Each trial is stored as it ends, and a later run of the same study into the same folder resumes from those.
 */
public final class Audit {
    /** Hears how a run goes. Calls may come from any thread. */
    public interface Listener {
        Listener NONE = new Listener() {};

        /** A graph's inputs are read and checked, and so many of its trials are yet to be run into this folder. */
        default void started(Job job, int missing, Path folder) {}

        /** A further share of one trial is done. */
        default void advanced(double share) {}

        default void trialStored() {}

        default void finished(Job job) {}

        /** The trials are done, and a {@link Chooser} starts. */
        default void choosing(Job job) {}
    }

    /** Ends the audit of one graph by choosing among its victims. */
    public interface Chooser {
        /** Throws an {@link InputException} if it could not do so in this folder, before any work is done. */
        void check(Job job, Path folder);

        /** Sees each victim's model in a trial that runs in this process. Calls may come from any thread. */
        default void trained(int trial, Victim victim, Model model) {}

        /** Returns its choice, and may write files of its own. */
        Recommendation choose(Job job, Path folder);
    }

    private final Supplier<List<Job>> loader;
    private @Nullable Path folder;
    private @Nullable String master;
    private Optional<Reproduction> reproduction = Optional.empty();
    private Optional<Chooser> chooser = Optional.empty();
    private Gate gate = Gate.NONE;
    private Listener listener = Listener.NONE;
    private boolean savesGraphs;
    private boolean replaces;

    private Audit(Supplier<List<Job>> loader) {
        this.loader = loader;
    }

    /** An audit of each graph of the study. Nothing is read until {@link #run}. */
    public static Audit of(StudySpec study) {
        InputException.require(!study.graphs().isEmpty(), "the study names no graph; add 'graph:' to it, or give one");
        return new Audit(() -> study.graphs().stream().map(Job::of).toList());
    }

    /** An audit of jobs that are already loaded. The run closes them. */
    public static Audit of(List<Job> jobs) {
        return new Audit(() -> jobs);
    }

    /** A paper's study, whose page sets it beside the published figures. */
    public static Audit of(Reproduction reproduction) {
        Audit audit = of(reproduction.jobs());
        audit.reproduction = Optional.of(reproduction);
        return audit;
    }

    /** With null, the folder is one under {@code gnaw-results} that is named after the study. */
    public Audit into(@Nullable Path output) {
        folder = output;
        return this;
    }

    /** Runs the trials on Apache Spark, unless the master is null. */
    public Audit onSpark(@Nullable String sparkMaster) {
        master = sparkMaster;
        return this;
    }

    public Audit choosingBy(Chooser other) {
        chooser = Optional.of(other);
        return this;
    }

    public Audit gatedBy(Gate limits) {
        gate = limits;
        return this;
    }

    public Audit reportingTo(Listener other) {
        listener = other;
        return this;
    }

    /** Whether to keep each attacked graph, and its edits as CSV. */
    public Audit savingGraphs(boolean saves) {
        savesGraphs = saves;
        return this;
    }

    /** Whether to start afresh, replacing the results that the folder holds. */
    public Audit replacing(boolean force) {
        replaces = force;
        return this;
    }

    /**
     * Runs the trials that the folder lacks, and writes the tables, {@code summary.json} and the page.
     *
     * @return the findings, with the gate's result; a failed gate is no exception
     * @throws InputException for bad input, before any work wherever that can be known
     */
    public Summary run() {
        List<Job> jobs = loader.get();
        Optional<String> paper = reproduction.map(each -> each.study().name());
        try (ResultStore store = open(jobs, paper)) {
            runMissing(store, jobs);
            Summary findings = Summary.of(store.records());
            Summary summary = findings.withGate(gate.judge(findings)).withRecommendation(chooser.map(each -> {
                listener.choosing(jobs.get(0));
                return each.choose(jobs.get(0), store.folder());
            }));
            store.finish(summary);
            SummaryFile.of(summary).write(store.folder());
            reproduction.ifPresentOrElse(
                    each -> ReproductionPage.of(each.study(), each.unavailable(), summary)
                            .write(store.folder()),
                    () -> {
                        Report.writePage(summary, store.folder());
                        NodeTable.write(summary, store.folder());
                    });
            return summary;
        } finally {
            jobs.forEach(Job::close);
        }
    }

    private ResultStore open(List<Job> jobs, Optional<String> paper) {
        jobs.forEach(job -> gate.check(job.design(), !job.study().replays().isEmpty()));
        if (master == null) {
            jobs.forEach(job -> MemoryPlan.of(job.study(), job.data()).check());
        } else {
            InputException.require(
                    jobs.stream().noneMatch(Job::isServed),
                    "a live model cannot be sent to Spark's executors; leave out --spark");
            ClusterBackend.installed().check(master, jobs);
        }
        Path output = folder != null
                ? folder
                : ResultStore.defaultFolder(paper.orElse(jobs.get(0).data().name()), jobs);
        chooser.ifPresent(each -> each.check(jobs.get(0), output));
        return new ResultStore(output, jobs, paper, replaces);
    }

    private void runMissing(ResultStore store, List<Job> jobs) {
        try (TrialRunner runner =
                master == null ? TrialRunner.LOCAL : ClusterBackend.installed().runner(master)) {
            for (Job job : jobs) {
                List<Integer> missing = store.missing(job, savesGraphs);
                listener.started(job, missing.size(), store.folder());
                try {
                    runner.run(job, missing, observer(store, job), result -> {
                        store.save(job, result);
                        listener.trialStored();
                    });
                } finally {
                    listener.finished(job);
                }
            }
        }
    }

    private Observer observer(ResultStore store, Job job) {
        return new Observer() {
            @Override
            public void trained(int trial, Victim victim, Model model) {
                chooser.ifPresent(each -> each.trained(trial, victim, model));
            }

            @Override
            public void attacked(int trial, Attacked attacked) {
                if (savesGraphs) {
                    store.saveGraph(job, trial, attacked);
                }
                if (job.isServed()) {
                    KeptEdits.save(job, store.folder(), trial, attacked);
                }
            }

            @Override
            public void advanced(double share) {
                listener.advanced(share);
            }
        };
    }

    /**
     * Shows a stored study again: writes its page and {@code summary.json}. It needs no inputs, and runs nothing.
     *
     * @throws InputException if the folder holds no finished study
     */
    public static Summary report(Path folder) {
        StoredResults stored = StoredResults.read(folder);
        Summary summary = stored.summary();
        SummaryFile.of(summary).write(folder);
        stored.paper()
                .ifPresentOrElse(
                        name -> ReproductionPage.of(PaperStudy.named(name), List.of(), summary)
                                .write(folder),
                        () -> Report.writePage(summary, folder));
        return summary;
    }
}

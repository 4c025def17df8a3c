package dev.gnaw.cli;

import dev.gnaw.audit.Attacked;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.MemoryPlan;
import dev.gnaw.audit.Observer;
import dev.gnaw.cli.report.Report;
import dev.gnaw.io.study.Cluster;
import dev.gnaw.io.study.Job;
import dev.gnaw.io.study.Outcome;
import dev.gnaw.io.study.ResultStore;
import dev.gnaw.io.study.TrialRunner;
import dev.gnaw.model.Prediction;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Runs a study into its output folder. Its options are shared by the commands that do so. */
final class StudyRun {
    @CommandLine.Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The output folder. Default: one under gnaw-results that is named after the study.")
    private @Nullable Path out;

    @CommandLine.Option(names = "--save-graphs", description = "Keep each attacked graph, and its edits as CSV.")
    private boolean saveGraphs;

    @CommandLine.Option(
            names = "--force",
            description = "Start afresh, replacing the results that the folder holds. Other files are kept.")
    private boolean force;

    @CommandLine.Option(
            names = "--spark",
            paramLabel = "MASTER",
            defaultValue = "${sys:spark.master}",
            description = "Run the trials on Apache Spark, such as local[4] or spark://host:7077. Under spark-submit, "
                    + "the default is its master.")
    private @Nullable String master;

    ResultStore open(String name, List<Job> jobs) {
        if (master == null) {
            jobs.forEach(job -> MemoryPlan.of(job.study(), job.data()).check());
        } else {
            Cluster.installed().check(master, jobs);
        }
        return new ResultStore(out == null ? ResultStore.defaultFolder(name, jobs) : out, jobs, force);
    }

    /** Says what was read, runs the trials that the store lacks, and writes the tables. */
    @SuppressWarnings("try")
    List<Outcome> complete(ResultStore store, List<Job> jobs, Terminal terminal) {
        jobs.forEach(job -> Overview.print(terminal, job));
        try (TrialRunner runner =
                master == null ? TrialRunner.LOCAL : Cluster.installed().runner(master)) {
            for (Job job : jobs) {
                List<Integer> missing = store.missing(job, saveGraphs);
                try (Progress progress = new Progress(terminal, job, missing.size());
                        Interruption unused = new Interruption(() -> progress.stop(howToResume(store)))) {
                    runner.run(job, missing, observer(store, job, progress), result -> {
                        store.save(job, result);
                        progress.trialFinished();
                    });
                }
            }
        }
        return store.finish();
    }

    private String howToResume(ResultStore store) {
        return "The same command" + (force ? " without --force" : "") + " resumes from " + store.folder() + ".";
    }

    static void pointTo(Path folder, Terminal terminal) {
        terminal.print("The results are in %s", folder);
        terminal.print("The report is %s", folder.resolve(Report.PAGE));
    }

    private Observer observer(ResultStore store, Job job, Progress progress) {
        return new Observer() {
            @Override
            public void attacked(int trial, Attacked attacked) {
                if (saveGraphs) {
                    store.saveGraph(job, trial, attacked);
                }
            }

            @Override
            public void evaluated(int trial, Condition condition, Prediction prediction) {
                progress.conditionMeasured();
            }
        };
    }
}

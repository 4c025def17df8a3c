package dev.gnaw.cli;

import dev.gnaw.study.Audit;
import dev.gnaw.study.summary.Summary;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The options of the commands that run a study into an output folder. */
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

    /** What a run found, and where it is kept. */
    record Done(Summary summary, Path folder) {}

    Optional<Path> out() {
        return Optional.ofNullable(out);
    }

    Done run(Audit audit, Terminal terminal) {
        Progress progress = new Progress(terminal, force);
        return new Done(run(audit, progress), progress.folder());
    }

    /** A host shows the progress in its own way. */
    Done runFor(Host host, Audit audit) {
        return new Done(run(audit, host), host.folder());
    }

    private Summary run(Audit audit, Audit.Listener listener) {
        return audit.into(out)
                .savingGraphs(saveGraphs)
                .replacing(force)
                .onSpark(master)
                .reportingTo(listener)
                .run();
    }
}

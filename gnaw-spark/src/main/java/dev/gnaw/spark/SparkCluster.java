package dev.gnaw.spark;

import dev.gnaw.InputException;
import dev.gnaw.study.run.ClusterBackend;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.run.TrialRunner;
import java.util.List;
import java.util.regex.Pattern;

/** What {@code --spark} finds. */
public final class SparkCluster implements ClusterBackend {
    /** Spark's own test mode, local-cluster, is left out: it opens web pages to the network whatever it is told. */
    private static final Pattern MASTER =
            Pattern.compile("local(\\[(\\*|[1-9]\\d*)(, *\\d+)?])?|spark://[^/]+:\\d+|yarn|k8s://.+");

    @Override
    public void check(String master, List<Job> jobs) {
        InputException.require(
                MASTER.matcher(master).matches(),
                "'%s' is not a Spark master; give one such as local[4], spark://host:7077, yarn or k8s://URL",
                master);
        InputException.require(
                jobs.stream()
                        .flatMap(job -> job.inputs().models().stream())
                        .allMatch(own -> own.victim().transparent()),
                "a model that runs in a process of its own, as with --model-command, cannot be sent to Spark's executors;"
                        + " give the weights with --model, or run without --spark");
    }

    @Override
    public TrialRunner runner(String master) {
        return new SparkRunner(master);
    }
}

package dev.gnaw.study.run;

import dev.gnaw.InputException;
import java.util.List;
import java.util.ServiceLoader;

/** Runs trials on other machines. The module gnaw-spark provides it, and is looked up so that nothing depends on it. */
public interface ClusterBackend {
    static ClusterBackend installed() {
        return ServiceLoader.load(ClusterBackend.class)
                .findFirst()
                .orElseThrow(
                        () -> new InputException("--spark needs the Spark module, which this Gnaw lacks; use ./gnaw"
                                + " in a checkout, or spark-submit, as docs/spark.md shows"));
    }

    /** Refuses, without starting anything, a master that cannot be used and a job that cannot be sent to it. */
    void check(String master, List<Job> jobs);

    /** Connects when there is first a trial to run, and disconnects when it is closed. */
    TrialRunner runner(String master);
}

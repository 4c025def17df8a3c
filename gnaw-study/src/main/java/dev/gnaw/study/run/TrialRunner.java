package dev.gnaw.study.run;

import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.trial.MemoryPlan;
import dev.gnaw.audit.trial.Observer;
import dev.gnaw.audit.trial.Trial;
import dev.gnaw.math.Parallel;
import java.util.List;
import java.util.function.Consumer;

/** Where trials run. Since a trial is a pure function of its job and its index, every runner gives the same results. */
@FunctionalInterface
public interface TrialRunner extends AutoCloseable {
    /** Side by side, on the job's threads in this process. */
    TrialRunner LOCAL = (job, trials, observer, finished) -> Parallel.withThreads(
            job.threads(),
            () -> Parallel.map(
                    trials.size(), MemoryPlan.of(job.study(), job.data()).trialsAtOnce(), at -> {
                        finished.accept(Trial.run(job.study(), job.data(), trials.get(at), observer));
                        return at;
                    }));

    /** Runs these trials, and hands over each result as soon as it is ready, from any thread and in any order. */
    void run(Job job, List<Integer> trials, Observer observer, Consumer<TrialResult> finished);

    @Override
    default void close() {}
}

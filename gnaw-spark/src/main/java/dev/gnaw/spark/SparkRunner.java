package dev.gnaw.spark;

import dev.gnaw.InputException;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.trial.Observer;
import dev.gnaw.spark.Assignment.Answer;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.run.TrialRunner;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/** One task for each trial. A trial is a pure function, so Spark may repeat those of a lost executor anywhere. */
final class SparkRunner implements TrialRunner {
    private final String master;
    private @Nullable JavaSparkContext spark;

    private record Task(Broadcast<Parcel<Assignment>> assignment)
            implements Function1<Iterator<Integer>, Parcel<Answer>>, Serializable {
        @Override
        public Parcel<Answer> apply(Iterator<Integer> trial) {
            return new Parcel<>(assignment
                    .value()
                    .content()
                    .run(trial.next(), TaskContext.get().cpus()));
        }
    }

    SparkRunner(String master) {
        this.master = master;
    }

    @Override
    public void run(Job job, List<Integer> trials, Observer observer, Consumer<TrialResult> finished) {
        if (trials.isEmpty()) {
            return;
        }
        if (spark == null) {
            spark = Driver.start(master);
        }
        Assignment assignment = new Assignment(job.study(), job.data());
        try {
            Broadcast<Parcel<Assignment>> broadcast = spark.broadcast(new Parcel<>(assignment));
            // Unlike collect, this hands over each task's result as it arrives.
            spark.sc()
                    .runJob(
                            spark.parallelize(trials, trials.size()).rdd(),
                            new Task(broadcast),
                            (Object partition, Parcel<Answer> answer) -> {
                                assignment.retell(answer.content(), observer);
                                finished.accept(answer.content().result());
                                return BoxedUnit.UNIT;
                            },
                            ClassTag.apply(Parcel.class));
            broadcast.destroy();
        } catch (Exception e) {
            throw explained(e);
        }
    }

    /** Spark wraps what a trial threw. A failure with no cause is the cluster's own. */
    private RuntimeException explained(Exception thrown) {
        if (thrown.getCause() instanceof InputException refusal) {
            return refusal;
        }
        boolean stopped = spark != null && spark.sc().isStopped();
        if (stopped || (thrown instanceof SparkException && thrown.getCause() == null)) {
            return new InputException(
                    "Spark gave up, and the same command resumes from the stored trials: " + Driver.firstLine(thrown),
                    thrown);
        }
        return new IllegalStateException("a trial failed on Spark", thrown);
    }

    @Override
    public void close() {
        if (spark != null) {
            spark.close();
        }
    }
}

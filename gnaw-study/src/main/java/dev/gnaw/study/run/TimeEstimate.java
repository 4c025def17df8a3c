package dev.gnaw.study.run;

import dev.gnaw.attack.Access;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Graph;
import dev.gnaw.model.Gcn;
import java.time.Duration;

/** A rough guess at how long a job takes, made before it starts. It is good for telling minutes from hours. */
public final class TimeEstimate {
    /** For each unit of {@link Graph#passCost} on one core: a GCN's training, or an attack of a usual budget. */
    private static final double SECONDS_FOR_EACH_UNIT = 5e-7;

    /** At this share of the work, the time so far says as much as the first guess. */
    private static final double TELLING = 0.2;

    private TimeEstimate() {}

    /** Returns the time left, by the first guess at the start and more and more by the pace since. */
    public static Duration left(Duration expected, Duration elapsed, double share) {
        double whole = (TELLING * expected.toSeconds() + elapsed.toSeconds()) / (TELLING + share);
        return Duration.ofSeconds(1 + (long) (whole * (1 - share)));
    }

    /** Returns the time for so many of the job's trials. */
    public static Duration of(Job job, int trials) {
        Study study = job.study();
        Graph graph = job.data().graph();
        double steps = 0;
        for (Victim victim : study.victims()) {
            // What a model keeps in memory is mostly what it computes, so it stands for the cost of a pass too.
            double weight = (double) victim.trainer().bytesNeeded(graph)
                    / Gcn.defaults().bytesNeeded(graph);
            steps += weight;
            for (Plan plan : study.plans()) {
                steps += plan.budgets().size()
                        * (plan.attack().relativeCost(graph) * (plan.attack().access() == Access.VICTIM ? weight : 1)
                                + (study.stagesOf(victim, plan.stages()).contains(Stage.POISONING) ? weight : 0))
                        * (victim.ignoresEdges() ? 0 : 1);
            }
        }
        return Duration.ofSeconds((long) (SECONDS_FOR_EACH_UNIT * graph.passCost() * steps * trials / job.threads()));
    }
}

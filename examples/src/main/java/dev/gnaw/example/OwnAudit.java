package dev.gnaw.example;

import dev.gnaw.attack.global.Dice;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Training;
import java.util.List;

/** Sets our attack and our model beside two of Gnaw's, on the graph that the argument names or else on the demo. */
public final class OwnAudit {
    private static final int TRIALS = 3;
    private static final long SEED = 0;

    private OwnAudit() {}

    static Results of(Dataset data) {
        List<Victim> victims = List.of(
                Victim.trained("gcn", Gcn.defaults()),
                Victim.trained("self-and-neighbours", new SelfAndNeighbours(Training.defaults())));
        List<Plan> plans = List.of(Plan.of("dice", Dice.defaults()), Plan.of("link-the-lonely", new LinkTheLonely()));
        return new Results(Study.of(victims, plans, TRIALS, SEED).run(data));
    }

    public static void main(String[] arguments) {
        Results results =
                of(GraphSource.of(arguments.length > 0 ? arguments[0] : "demo").load());
        for (Condition condition : results.conditions()) {
            System.out.printf(
                    "%-20s %-16s %-10s %s%n",
                    condition.victim(),
                    condition.attack(),
                    condition.stage().label(),
                    results.estimate(condition, Metric.ACCURACY).times(100).format(1));
        }
    }
}

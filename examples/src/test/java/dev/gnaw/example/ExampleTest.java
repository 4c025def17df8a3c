package dev.gnaw.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.injection.Lpgia;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Stage;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.io.graph.Datasets;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.model.Gcn;
import dev.gnaw.model.Model;
import org.junit.jupiter.api.Test;

class ExampleTest {
    @Test
    void ourModelLearnsAndOurAttackHarms() {
        Results results = OwnAudit.of(GraphSource.of("demo").load());

        assertThat(results.estimate(Condition.clean("self-and-neighbours"), Metric.ACCURACY)
                        .mean())
                .isGreaterThan(0.6);
        assertThat(results.drop(new Condition("gcn", "link-the-lonely", "5%", Stage.EVASION))
                        .mean())
                .isPositive();
    }

    /** The lines of docs/library.md, on the demo so that nothing is downloaded. */
    @Test
    void theManualsFiveLinesWork() {
        long seed = 0;

        Graph graph = Datasets.load("demo");
        Split split = Split.stratified(graph, 0.1, 0.1, seed);
        Model victim = Gcn.defaults().train(graph, split, seed);
        Perturbation edits = Lpgia.defaults().run(Knowledge.of(graph, split), Budget.percent(5), seed);
        double accuracy = victim.predict(edits.applyTo(graph)).accuracy(split.test());

        assertThat(accuracy).isLessThan(victim.predict(graph).accuracy(split.test()));
    }
}

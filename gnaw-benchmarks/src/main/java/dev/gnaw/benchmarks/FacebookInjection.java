package dev.gnaw.benchmarks;

import dev.gnaw.attack.Budget;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.io.graph.GraphSource;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Greedy injection on the Facebook pages graph with 5% fakes, without training the surrogates. */
@Warmup(iterations = 0)
@Measurement(iterations = 2)
@SuppressWarnings("NullAway.Init")
public class FacebookInjection extends Timed {
    private Supplier<Perturbation> run;

    @Setup
    public void train() {
        Graph graph = GraphSource.of(Workloads.shared("samples/facebook").toString())
                .load()
                .graph();
        run = Workloads.attack("greedy-injection", graph, Budget.percent(5));
    }

    @Benchmark
    public Perturbation inject() {
        return run.get();
    }
}

package dev.gnaw.benchmarks;

import dev.gnaw.attack.Budget;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.io.graph.Datasets;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** PRBCD on 5% of Cora's edges, against a trained GCN. */
@Warmup(iterations = 3)
@Measurement(iterations = 5)
@SuppressWarnings("NullAway.Init")
public class CoraPrbcd extends Timed {
    private Supplier<Perturbation> run;

    @Setup
    public void train() {
        run = Workloads.attack("prbcd", Datasets.load("cora"), Budget.percent(5));
    }

    @Benchmark
    public Perturbation flip() {
        return run.get();
    }
}

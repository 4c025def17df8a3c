package dev.gnaw.benchmarks;

import dev.gnaw.attack.Budget;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.io.graph.Datasets;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Each injection attack on Cora with 5% fakes, without training the surrogates. */
@Warmup(iterations = 2)
@Measurement(iterations = 3)
@SuppressWarnings("NullAway.Init")
public class CoraInjection extends Timed {
    @Param({"lpgia", "greedy-injection", "afgsm", "cluster", "gani", "gnia"})
    String attack;

    private Supplier<Perturbation> run;

    @Setup
    public void train() {
        run = Workloads.attack(attack, Datasets.load("cora"), Budget.percent(5));
    }

    @Benchmark
    public Perturbation inject() {
        return run.get();
    }
}

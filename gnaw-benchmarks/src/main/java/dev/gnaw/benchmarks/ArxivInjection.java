package dev.gnaw.benchmarks;

import dev.gnaw.attack.Budget;
import dev.gnaw.graph.Perturbation;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Injection of 0.5% fakes at multiples of ogbn-arxiv's shape, in a heap of 11 GB, without training the surrogates.
 */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx11g")
@SuppressWarnings("NullAway.Init")
public class ArxivInjection extends Timed {
    @Param({"1", "10"})
    double scale;

    @Param({"lpgia", "greedy-injection"})
    String attack;

    private Supplier<Perturbation> run;

    @Setup
    public void train() {
        run = Workloads.attack(attack, Workloads.arxivShape(scale), Budget.percent(0.5));
    }

    @Benchmark
    public Perturbation inject() {
        return run.get();
    }
}

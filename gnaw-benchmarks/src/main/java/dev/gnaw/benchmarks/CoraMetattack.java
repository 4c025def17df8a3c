package dev.gnaw.benchmarks;

import dev.gnaw.attack.Budget;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.io.graph.Datasets;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Seconds a flip for Metattack on Cora, in a heap of 256 MB. */
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@Fork(value = 1, jvmArgsAppend = "-Xmx256m")
@SuppressWarnings("NullAway.Init")
public class CoraMetattack extends Timed {
    private static final int FLIPS = 10;

    private Supplier<Perturbation> run;

    @Setup
    public void train() {
        run = Workloads.attack("metattack", Datasets.load("cora"), Budget.count(FLIPS));
    }

    @Benchmark
    @OperationsPerInvocation(FLIPS)
    public Perturbation flip() {
        return run.get();
    }
}

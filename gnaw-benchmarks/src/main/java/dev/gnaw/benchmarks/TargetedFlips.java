package dev.gnaw.benchmarks;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.io.graph.Datasets;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Model;
import dev.gnaw.model.Victims;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Milliseconds a flip, set-up included, for five targets against a trained GCN: on Polblogs, and on synthetic graphs of
 * so many nodes with five times as many edges.
 */
@Warmup(iterations = 1, time = 3)
@Measurement(iterations = 3, time = 1)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class TargetedFlips extends Timed {
    /** About a fifth of five Polblogs nodes' degrees. */
    private static final int FLIPS = 25;

    @Param({"polblogs", "10000", "100000", "1000000"})
    String graph;

    @Param({"pfga", "pnettack"})
    String attack;

    private Knowledge knowledge;
    private Attack flips;

    @Setup
    public void train() {
        Graph loaded = graph.equals("polblogs") ? Datasets.load(graph) : Workloads.social(Integer.parseInt(graph));
        Split split = Workloads.split(loaded);
        Model victim = Victims.CATALOGUE.parse("gcn:epochs=50").train(loaded, split, SEED);
        int[] targets = Arrays.stream(Selection.shuffled(split.test(), Seeds.random(SEED, "targets")))
                .filter(victim.predict(loaded)::isCorrect)
                .limit(5)
                .toArray();
        knowledge = Knowledge.of(loaded, split).holding(victim).targeting(targets);
        flips = Attacks.CATALOGUE.parse(attack);
    }

    @Benchmark
    @OperationsPerInvocation(FLIPS)
    public Perturbation flip() {
        Perturbation edits = flips.run(knowledge, Budget.count(FLIPS), SEED);
        if (edits.flips().size() != FLIPS) {
            throw new IllegalStateException("only " + edits.flips().size() + " flips were made");
        }
        return edits;
    }
}

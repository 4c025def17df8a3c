package dev.gnaw.benchmarks;

import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.io.graph.Datasets;
import dev.gnaw.model.Victims;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** The worst case's flips on 5% of the edges: of Cora, and of synthetic graphs with so many nodes. */
@Warmup(iterations = 1)
@Measurement(iterations = 2)
@SuppressWarnings("NullAway.Init")
public class GreedyFlipsTime extends Timed {
    @Param({"cora", "20000", "200000"})
    String graph;

    @Param({"gcn", "gat", "sage", "appnp"})
    String victim;

    private Knowledge knowledge;

    @Setup
    public void train() {
        Graph loaded = graph.equals("cora") ? Datasets.load(graph) : Workloads.social(Integer.parseInt(graph));
        Split split = Workloads.split(loaded);
        knowledge = Knowledge.of(loaded, split)
                .revealing(loaded.labels())
                .holding(Victims.CATALOGUE.parse(victim).train(loaded, split, SEED));
    }

    @Benchmark
    public Perturbation flip() {
        return Attacks.CATALOGUE.parse("greedy-flips:labels=true").run(knowledge, Budget.percent(5), SEED);
    }
}

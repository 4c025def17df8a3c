package dev.gnaw.benchmarks;

import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.model.Model;
import dev.gnaw.model.Trainer;
import dev.gnaw.model.Victims;
import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** 200 epochs on Cora, each with a validation pass, on the split that the PyTorch Geometric baseline uses. */
@Warmup(iterations = 25) // Until the heap has stopped growing.
@Measurement(iterations = 10)
@SuppressWarnings("NullAway.Init")
public class CoraTraining extends Timed {
    @Param({"gcn", "gat"})
    String victim;

    private GraphFile cora;
    private Trainer trainer;

    @Setup
    public void load() {
        cora = GraphFile.read(Workloads.shared("reference/cora_graph.npz"));
        trainer = Victims.CATALOGUE.parse(victim + ":epochs=200:patience=200");
    }

    @Benchmark
    public Model train() {
        return trainer.train(cora.graph(), Objects.requireNonNull(cora.split()), SEED);
    }
}

package dev.gnaw.benchmarks;

import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.model.Model;
import dev.gnaw.model.Victims;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Seconds an epoch, with validation, for the default GCN and one with three layers of 256, at ogbn-arxiv's shape, in a heap of 2.5 GB. */
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@Fork(value = 1, jvmArgsAppend = "-Xmx2500m")
@SuppressWarnings("NullAway.Init")
public class ArxivTraining extends Timed {
    private static final int EPOCHS = 5;
    private static final int DEFAULT_EPOCHS = 100;

    private Graph graph;
    private Split split;

    /** Writes the graph and its split to the given file, for the PyTorch baseline. */
    public static void main(String[] arguments) {
        Graph graph = Workloads.arxivShape(1);
        new GraphFile(graph, Workloads.split(graph)).write(Path.of(arguments[0]));
    }

    @Setup
    public void generate() {
        graph = Workloads.arxivShape(1);
        split = Workloads.split(graph);
    }

    @Benchmark
    @OperationsPerInvocation(DEFAULT_EPOCHS)
    public Model trainDefault() {
        return Victims.CATALOGUE
                .parse("gcn:epochs=" + DEFAULT_EPOCHS + ":patience=" + DEFAULT_EPOCHS)
                .train(graph, split, SEED);
    }

    @Benchmark
    @OperationsPerInvocation(EPOCHS)
    public Model train() {
        return Victims.CATALOGUE
                .parse("gcn:layers=3:hidden=256:epochs=" + EPOCHS)
                .train(graph, split, SEED);
    }
}

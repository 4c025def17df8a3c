package dev.gnaw.benchmarks;

import dev.gnaw.graph.Dataset;
import dev.gnaw.io.graph.GraphSource;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Reading ten million edges among a million nodes from CSV, in a heap of 800 MB. The first run is cold. */
@Warmup(iterations = 0)
@Measurement(iterations = 3)
@Fork(value = 1, jvmArgsAppend = "-Xmx800m")
@SuppressWarnings("NullAway.Init")
public class CsvLoading extends Timed {
    private static final int NODES = 1_000_000;
    private static final int EDGES = 10_000_000;

    /** What comes before a node's number in its id. */
    @Param({"", "user-"})
    String prefix;

    private Path file;

    @Setup
    public void write() throws IOException {
        file = Files.createTempFile("edges", ".csv");
        SplittableRandom random = new SplittableRandom(SEED);
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("source,target\n");
            for (int edge = 0; edge < EDGES; edge++) {
                out.write(prefix + random.nextInt(NODES) + "," + prefix + random.nextInt(NODES) + "\n");
            }
        }
    }

    @TearDown
    public void delete() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public Dataset load() {
        return GraphSource.of(file.toString()).load();
    }
}

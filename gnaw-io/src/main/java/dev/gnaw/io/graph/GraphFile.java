package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Limits;
import dev.gnaw.io.graph.format.NumpyGraph;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.io.numpy.NpzWriter;
import dev.gnaw.io.numpy.SparseArrays;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A graph, attacked or not, as an npz in DeepRobust's layout with nothing pickled. A few more arrays, whose names start
 * with {@code gnaw_}, bring back exactly the graph that was written.
 *
 * @param targets the nodes that a targeted attack aimed at, or none
 */
public record GraphFile(Graph graph, @Nullable Split split, int[] targets) {
    public GraphFile(Graph graph, @Nullable Split split) {
        this(graph, split, new int[0]);
    }

    /**
     * Returns the graph in an npz, with its fakes, its first split and its targets. Features stay as they are.
     *
     * @throws InputException if the file is damaged, or a later release wrote it
     */
    public static GraphFile read(Path file) {
        Dataset read = DatasetBuilder.build(GraphSource.of(file.toString()).withRawFeatures());
        Npz npz = Npz.read(file);
        long fakes =
                npz.find("gnaw_injected").map(count -> (long) count.scalar()).orElse(0L);
        return new GraphFile(
                FileException.naming(npz.name(), () -> withFakes(read.graph(), fakes)),
                read.splits().stream().findFirst().orElse(null),
                npz.find("idx_target").map(NpyArray::ints).orElse(new int[0]));
    }

    /** The same graph, which knows that its last nodes are fakes. */
    private static Graph withFakes(Graph whole, long fakes) {
        int originals = whole.nodeCount() - Limits.check(fakes, whole.nodeCount(), "fakes");
        return fakes == 0
                ? whole
                : whole.induced(Selection.range(originals))
                        .extended(
                                whole.adjacency(),
                                IntStream.range(originals, whole.nodeCount())
                                        .mapToObj(whole.features()::row)
                                        .toList());
    }

    /** Writes the file whole or not at all. */
    public void write(Path file) {
        AtomicFile.write(file, this::writeTo);
    }

    public void writeTo(OutputStream out) throws IOException {
        NpzWriter npz = new NpzWriter();
        SparseArrays.put(npz, "adj_", graph.adjacency().entries(), entry -> 1);
        if (graph.hasFeatures()) {
            SparseArrays.put(npz, "attr_", graph.features());
        }
        npz.put("labels", Npy.of(graph.labels()));
        if (split != null) {
            npz.put("idx_train", Npy.of(split.train()))
                    .put("idx_val", Npy.of(split.validation()))
                    .put("idx_test", Npy.of(split.test()));
        }
        if (targets.length > 0) {
            npz.put("idx_target", Npy.of(targets));
        }
        int[] bounds = graph.categories().stream()
                .flatMapToInt(category -> IntStream.of(category.from(), category.to()))
                .toArray();
        npz.put("gnaw_version", Npy.scalar(NumpyGraph.VERSION))
                .put("gnaw_classes", Npy.scalar(graph.classCount()))
                .put("gnaw_injected", Npy.scalar(graph.injectedCount()))
                .put("gnaw_dense", Npy.scalar(graph.features() instanceof DenseMatrix ? 1 : 0))
                .put("gnaw_one_hot", Npy.longs(i -> bounds[i], bounds.length / 2, 2))
                .writeTo(out);
    }
}

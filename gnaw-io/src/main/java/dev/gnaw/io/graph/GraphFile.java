package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Limits;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.io.numpy.NpzWriter;
import dev.gnaw.io.numpy.SparseArrays;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A graph, attacked or not, as an npz in DeepRobust's layout with nothing pickled. A few more arrays, whose names start
 * with {@code gnaw_}, bring back exactly the graph that was written.
 *
 * @param targets the nodes that a targeted attack aimed at, or none
 */
public record GraphFile(Graph graph, @Nullable Split split, int[] targets) {
    static final int VERSION = 1;

    public GraphFile(Graph graph, @Nullable Split split) {
        this(graph, split, new int[0]);
    }

    public static GraphFile read(Path file) {
        Npz npz = Npz.read(file);
        return FileException.naming(npz.name(), () -> {
            checkVersion(npz);
            Split split = npz.has("idx_train")
                    ? new Split(
                            npz.get("idx_train").ints(),
                            npz.get("idx_val").ints(),
                            npz.get("idx_test").ints())
                    : null;
            return new GraphFile(
                    graph(npz),
                    split,
                    npz.find("idx_target").map(NpyArray::ints).orElse(new int[0]));
        });
    }

    static void checkVersion(Npz npz) {
        InputException.require(
                number(npz, "gnaw_version", VERSION) <= VERSION,
                "a later release of Gnaw wrote this file; please upgrade");
    }

    private static Graph graph(Npz npz) {
        SparseArrays matrix = new SparseArrays(npz, "adj_");
        InputException.require(matrix.rows() == matrix.columns(), "the adjacency matrix is not square");
        IntArrayList sources = new IntArrayList();
        IntArrayList ends = new IntArrayList();
        matrix.forEach((u, v, weight) -> {
            sources.add(u);
            ends.add(v);
        });
        Graph whole = Graph.of(Adjacency.of(matrix.rows(), sources.elements(), ends.elements(), sources.size()));
        if (SparseArrays.isIn(npz, "attr_")) {
            Matrix features = features(npz, "attr_");
            whole = whole.withFeatures(features, categories(npz, features.columns()));
        }
        int[] labels = npz.get("labels").ints();
        whole = whole.withLabels(
                labels, number(npz, "gnaw_classes", Arrays.stream(labels).max().orElse(-1) + 1));
        int fakes = Limits.check(number(npz, "gnaw_injected", 0), whole.nodeCount(), "fakes");
        int originals = whole.nodeCount() - fakes;
        return fakes == 0
                ? whole
                : whole.induced(Selection.range(originals))
                        .extended(
                                whole.adjacency(),
                                IntStream.range(originals, whole.nodeCount())
                                        .mapToObj(whole.features()::row)
                                        .toList());
    }

    /** Dense if it was written from a dense matrix or, in other people's files, if most of it is filled. */
    static Matrix features(Npz npz, String prefix) {
        SparseArrays arrays = new SparseArrays(npz, prefix);
        Limits.check(arrays.columns(), Limits.FEATURES, "features");
        boolean filled = 2L * arrays.storedCount() > (long) arrays.rows() * arrays.columns();
        return arrays.toMatrix(number(npz, "gnaw_dense", filled ? 1 : 0) == 1);
    }

    static List<Graph.OneHot> categories(Npz npz, int columns) {
        int[] bounds = npz.find("gnaw_one_hot").map(NpyArray::ints).orElse(new int[0]);
        InputException.require(
                IntStream.range(0, bounds.length)
                        .allMatch(i -> bounds[i] >= (i == 0 ? 0 : bounds[i - 1]) && bounds[i] <= columns),
                "gnaw_one_hot does not match the features");
        return IntStream.range(0, bounds.length / 2)
                .mapToObj(i -> new Graph.OneHot(bounds[2 * i], bounds[2 * i + 1]))
                .toList();
    }

    private static int number(Npz npz, String name, int otherwise) {
        return npz.find(name).map(array -> (int) array.scalar()).orElse(otherwise);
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
        npz.put("gnaw_version", Npy.scalar(VERSION))
                .put("gnaw_classes", Npy.scalar(graph.classCount()))
                .put("gnaw_injected", Npy.scalar(graph.injectedCount()))
                .put("gnaw_dense", Npy.scalar(graph.features() instanceof DenseMatrix ? 1 : 0))
                .put("gnaw_one_hot", Npy.longs(i -> bounds[i], bounds.length / 2, 2))
                .writeTo(out);
    }
}

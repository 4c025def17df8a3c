package dev.gnaw.io.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Exponentials;
import dev.gnaw.model.Model;
import java.nio.file.Path;

/** Small files that PyTorch wrote, with the logits that PyTorch Geometric gives for them: see generate.py. */
final class Fixtures {
    static final Dataset DATASET =
            Dataset.of("small", GraphFile.read(path("graph.npz")).graph());
    static final Graph GRAPH = DATASET.graph();

    private Fixtures() {}

    static Path path(String name) {
        return Path.of("src/test/resources/models", name);
    }

    static ModelSource source(String name) {
        return ModelSource.of(path(name));
    }

    static DenseMatrix logits(String name) {
        return Npz.read(path("graph.npz")).get(name).matrix();
    }

    static Path saved(DenseMatrix logits, Path folder) {
        Path file = folder.resolve("logits.npy");
        Npy.of(logits).write(file);
        return file;
    }

    static DenseMatrix softmax(DenseMatrix logits) {
        return DenseMatrix.tabulate(
                logits.rows(), logits.columns(), (i, j) -> Exponentials.softmax(logits.values(i))[j]);
    }

    static void assertLogits(Model model, Graph graph, DenseMatrix expected) {
        assertThat(model.predict(graph).logits().toArray()).containsExactly(expected.toArray(), within(1e-4f));
    }
}

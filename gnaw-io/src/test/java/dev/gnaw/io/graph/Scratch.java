package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.AtomicFile;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.io.TempDir;

/** A folder of small files for each test. */
abstract class Scratch {
    @TempDir
    Path folder;

    Path file(String name, String text) {
        Path file = folder.resolve(name);
        AtomicFile.write(file, text);
        return file;
    }

    GraphSource source(String name, String text) {
        return GraphSource.of(file(name, text).toString());
    }

    /** One of the made-up files among the test resources. */
    static Path resource(String name) {
        return Path.of("src/test/resources/graphs", name);
    }

    static GraphSource saved(String name) {
        return GraphSource.of(resource(name).toString());
    }

    /** The nodes, edges, features and classes. */
    static String counts(Dataset dataset) {
        Graph graph = dataset.graph();
        return graph.nodeCount() + " " + graph.edgeCount() + " " + graph.featureCount() + " " + graph.classCount();
    }

    /** Such as "a-b b-c", under the user's ids. */
    static String edges(Dataset dataset) {
        List<String> ids = dataset.nodeIds();
        return IntStream.range(0, ids.size())
                .boxed()
                .flatMap(u -> Arrays.stream(dataset.graph().adjacency().neighbours(u))
                        .filter(v -> u < v)
                        .mapToObj(v -> ids.get(u) + "-" + ids.get(v)))
                .collect(Collectors.joining(" "));
    }

    static byte[] bytes(GraphFile file) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Uncheck.accept(file::writeTo, out);
        return out.toByteArray();
    }

    static float[] features(Dataset dataset) {
        return dataset.graph().features().toDense().toArray();
    }

    static void assertRefused(GraphSource source, String... causes) {
        assertThatThrownBy(source::load).isInstanceOf(InputException.class).hasMessageContainingAll(causes);
    }
}

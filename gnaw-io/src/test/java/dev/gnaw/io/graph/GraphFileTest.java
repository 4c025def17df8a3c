package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.Shared;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphFileTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAttackedGraphComesBackAsItWasWritten(boolean dense, @TempDir Path folder) {
        Graph generated = new SocialGraph(60, 150, 21, 3, dense).generate(1);
        Graph clean = generated.withFeatures(generated.features(), List.of(new Graph.OneHot(2, 5)));
        Graph attacked = new Perturbation(List.of(new Fake(clean.features().row(3), 1, 7)), List.of(new Flip(0, 9)))
                .applyTo(clean);
        GraphFile written = new GraphFile(attacked, Split.stratified(clean, 0.2, 0.2, 1), new int[] {9, 4});
        Path file = folder.resolve("attacked.npz");
        written.write(file);

        assertThat(file).hasBinaryContent(Scratch.bytes(written));
        GraphFile read = GraphFile.read(file);
        assertThat(read.graph()).isEqualTo(attacked);
        assertThat(read.split()).isEqualTo(written.split());
        assertThat(read.targets()).containsExactly(9, 4);
    }

    @Test
    void aBareGraphComesBackBare(@TempDir Path folder) {
        Graph bare = Graph.of(Adjacency.of(4, new int[][] {{0, 1}, {1, 2}}));
        Path file = folder.resolve("bare.npz");
        new GraphFile(bare, null).write(file);
        GraphFile read = GraphFile.read(file);
        assertThat(read.graph()).isEqualTo(bare);
        assertThat(read.split()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cora", "citeseer", "cora_ml", "polblogs"})
    void namedDataSetsHaveTheirPublishedCounts(String name, @TempDir Path cache) {
        Shared.path("datasets/" + name + ".npz");
        NamedDataset published = Datasets.published().stream()
                .filter(d -> d.name().equals(name))
                .findFirst()
                .orElseThrow();
        Graph graph = Datasets.load(published, new DatasetStore(Shared.path("datasets"), cache))
                .graph();
        assertThat(published.hasCountsOf(graph)).isTrue();
    }
}

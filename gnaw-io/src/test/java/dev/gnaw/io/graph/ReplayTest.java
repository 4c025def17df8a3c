package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.io.numpy.NpzWriter;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseVector;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplayTest extends Scratch {
    private static final Perturbation EDITS = new Perturbation(
            List.of(new Fake(SparseVector.of(new float[] {0, -2.5f}), 0, 2)), List.of(new Flip(0, 1), new Flip(0, 3)));

    private final Dataset clean = new Dataset(
            "clean",
            Graph.of(Adjacency.of(4, new int[][] {{0, 1}, {1, 2}, {2, 3}}))
                    .withFeatures(DenseMatrix.tabulate(4, 2, (i, j) -> i + j + 1))
                    .withLabels(new int[] {0, 1, -1, 1}, 2),
            List.of("=1+1", "-7", "c, d", "fake-1"),
            List.of("x", "y"),
            List.of(),
            List.of());

    @Test
    void editsAreWrittenUnderTheUsersIdsAndCanBeReplayed() {
        Path file = folder.resolve("edits.csv");
        EditsFile.write(file, clean, EDITS);
        assertThat(file).hasContent("""
                edit,source,target,features
                add_node,new-fake-1,,1:-2.5
                add_edge,new-fake-1,'=1+1,
                add_edge,new-fake-1,"c, d",
                remove_edge,'=1+1,-7,
                add_edge,'=1+1,fake-1,
                """);
        assertThat(Replay.read(clean, file)).isEqualTo(EDITS.applyTo(clean.graph()));
    }

    @Test
    void ourOwnFilesAreReplayedExactly() {
        Path file = folder.resolve("attacked.npz");
        Graph attacked = EDITS.applyTo(clean.graph());
        new GraphFile(attacked, null).write(file);
        assertThat(Replay.read(clean, file)).isEqualTo(attacked);

        new GraphFile(attacked.withFeatures(DenseMatrix.tabulate(5, 2, (i, j) -> 0.5)), null).write(file);
        assertThatThrownBy(() -> Replay.read(clean, file)).hasMessageContaining("rescaled");
        new GraphFile(attacked.withLabels(new int[] {1, 1, -1, 0, -1}, 2), null).write(file);
        assertThatThrownBy(() -> Replay.read(clean, file)).hasMessageContaining("labels differ");
    }

    @Test
    void featuresInTheUsersUnitsAreStandardisedLikeTheCleanOnes() {
        Path file = folder.resolve("g.npz");
        NpzWriter arrays = new NpzWriter().put("edge_index", Npy.longs(at -> new int[] {0, 1, 2, 1, 2, 3}[at], 2, 3));
        arrays.put("x", Npy.floats(at -> at < 2 ? 100 : 300, 4, 1)).write(file);
        Dataset scaled = GraphSource.of(file.toString()).load();
        arrays.put("x", Npy.floats(at -> at == 0 ? 0 : at == 1 ? 100 : 300, 4, 1))
                .write(file);
        assertThat(Replay.read(scaled, file).features().toDense().toArray()).containsExactly(-2, -1, 1, 1);
    }

    @Test
    void anEdgeTableGoesByIds() {
        assertThat(Replay.read(clean, file("e.csv", "from,to\nfake-1,\"c, d\"\n-7,\"c, d\"")))
                .isEqualTo(Perturbation.ofFlips(List.of(new Flip(0, 1))).applyTo(clean.graph()));
        assertThatThrownBy(() -> Replay.read(clean, file("e.csv", "from,to\nz,-7\n-7,\"c, d\"\nfake-1,\"c, d\"")))
                .hasMessageContainingAll("'z'", "no features");
    }
}

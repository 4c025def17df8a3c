package dev.gnaw.io.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Network;
import dev.gnaw.model.Victims;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordedSplitTest {
    private static final Dataset MAY = nodes("a b c d e f");

    /** It leaves f out. */
    private static final Split SPLIT = new Split(new int[] {0, 1}, new int[] {2}, new int[] {3, 4});

    @TempDir
    Path folder;

    /** An id that ends in a question mark has no label. */
    private static Dataset nodes(String names, Split... splits) {
        List<String> ids = List.of(names.split(" "));
        int[] labels = ids.stream()
                .mapToInt(id -> id.endsWith("?") ? Graph.UNLABELLED : 0)
                .toArray();
        Graph graph = Graph.of(Adjacency.of(ids.size(), new int[][] {{0, 1}}))
                .withFeatures(new DenseMatrix(ids.size(), 1))
                .withLabels(labels, 2);
        return new Dataset(
                "nodes",
                graph,
                ids.stream().map(id -> id.replace("?", "")).toList(),
                Dataset.numbers(2),
                List.of(splits),
                List.of());
    }

    private Optional<Split> splitOn(Dataset later, Dataset training, Split split) {
        Network network = Victims.CATALOGUE.parse("sgc:epochs=1").train(training.graph(), split, 0);
        Path file = folder.resolve("model.safetensors");
        ModelFile.of(network, training, split).write(file);
        return ModelSource.of(file).load(later).split();
    }

    @Test
    void theSameNodesGetTheSameRolesInAnyOrder() {
        assertThat(splitOn(MAY, MAY, SPLIT)).hasValue(SPLIT);
        assertThat(splitOn(nodes("f e d c b a"), MAY, SPLIT))
                .hasValue(new Split(new int[] {4, 5}, new int[] {3}, new int[] {1, 2}));
        Split whole = new Split(new int[] {5}, new int[0], new int[] {0, 1, 2, 3, 4});
        assertThat(splitOn(MAY, MAY, whole)).hasValue(whole);
    }

    @Test
    void onAnotherGraphEveryOtherLabelledNodeIsTested() {
        assertThat(splitOn(nodes("g b c a? f d h?"), MAY, SPLIT))
                .hasValue(new Split(new int[] {1}, new int[] {2}, new int[] {0, 4, 5}));
    }

    @Test
    void thereIsNoneWhereTheTrainingNodesCannotBeFound() {
        assertThat(splitOn(nodes("u v w"), MAY, SPLIT)).isEmpty();
        assertThat(splitOn(nodes("0 1 2 3 4 5", SPLIT), nodes("5 4 3 2 1 0"), SPLIT))
                .isEmpty();
    }

    @Test
    void aFileWithNoRecordHasNone() {
        Path file = folder.resolve("model.safetensors");
        ModelFile.of(Victims.CATALOGUE.parse("sgc:epochs=1").train(MAY.graph(), SPLIT, 0), MAY)
                .write(file);
        assertThat(ModelSource.of(file).load(MAY).split()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20, 60})
    void aDamagedRecordIsRefused(int at) {
        StringBuilder text = new StringBuilder(RecordedSplit.of(MAY, SPLIT).encode());
        text.setCharAt(at, text.charAt(at) == 'A' ? 'B' : 'A');
        assertThatThrownBy(() -> RecordedSplit.decode(text.toString()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("damaged");
    }
}

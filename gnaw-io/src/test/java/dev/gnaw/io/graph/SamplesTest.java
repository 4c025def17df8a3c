package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.Shared;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real files, with counts that were taken without Gnaw. */
class SamplesTest extends Scratch {
    private static GraphSource sample(String name) {
        return GraphSource.of(Shared.path("samples/" + name).toString());
    }

    @ParameterizedTest
    @CsvSource({
        "facebook, 22470 170823 4714 4",
        "twitch-triplets, 7126 35324 3170 2",
        "gephi-books, 105 441 0 3",
        "snap-email, 1005 16064 0 42",
        "ca-GrQc.txt, 5242 14484 0 0",
        "linqs-cora, 2708 5278 1433 7",
        "polblogs.mtx, 1490 16715 0 0",
        "polblogs.gml, 1490 16715 0 2",
        "coauthor-cs.zip, 18333 81894 6805 15",
        "tolokers.npz, 11758 519000 10 2",
        "fraud/Amazon.mat, 10224 175608 25 2",
        "payments, 6000 20843 5 2",
        "neo4j-cora, 2708 5278 1433 7",
        "brain, 5000 878207 128 10",
        "ogb-layout, 327 5818 128 9",
        "attacked/cora_meta_adj_0.05.npz, 2485 5322 0 0"
    })
    void loadsWithNoOptions(String name, String expected) {
        assertThat(counts(sample(name).load())).isEqualTo(expected);
    }

    @Test
    void twitchNeedsItsClassNamedButNotItsIds() {
        GraphSource source =
                sample("twitch-ptbr/PTBR_edges.csv").withNodes(Shared.path("samples/twitch-ptbr/PTBR_target.csv"));
        assertThatThrownBy(source::load).hasMessageContainingAll("'mature'", "'partner'", "--label-column");

        Dataset withLists = source.withLabelColumn("mature")
                .withFeatures(Shared.path("samples/twitch-ptbr/PTBR.json"))
                .load();
        assertThat(counts(withLists)).isEqualTo("1912 31299 3169 2");
        assertThat(withLists.classNames().get(withLists.graph().label(1570))).isEqualTo("True");

        // The first row is node 1706: 1943 days, 929459 views, and a partner.
        Graph raw = source.withLabelColumn("mature").withRawFeatures().load().graph();
        assertThat(raw.features().row(1706).toArray(raw.featureCount())).containsExactly(1943, 929459, 1);
    }

    @Test
    void linqsCoraLoadsByPositions() {
        Dataset cora = sample("linqs-cora/cora.cites")
                .withNodes(Shared.path("samples/linqs-cora/cora.content.gz"))
                .withIdColumn("1")
                .withLabelColumn("last")
                .withLargestComponent()
                .load();
        assertThat(counts(cora)).isEqualTo("2485 5069 1433 7");
        assertThat(cora.classNames().get(cora.graph().label(cora.nodeIds().indexOf("31336"))))
                .isEqualTo("Neural_Networks");
    }

    @Test
    void airRoutesHasAttributesAndNoClass() {
        Dataset routes =
                sample("air-routes-small-latest.graphml").withIdColumn("code").load();
        assertThat(counts(routes)).matches("47 695 [1-9]\\d* 0");
        assertThat(routes.nodeIds().get(1)).isEqualTo("ATL");
    }

    @Test
    void storedSplitsComeAlong() {
        assertThat(sample("tolokers.npz").load().splits()).hasSize(10).doesNotHaveDuplicates();
        assertThat(sample("ogb-layout").load().splits().get(0).train()).startsWith(0, 5, 6, 8, 10);
    }

    @Test
    void aPickledGraphIsRefusedWithAWayOut() {
        assertThatThrownBy(sample("pickled-amazon-photo.npz")::load).hasMessageContainingAll("pickled", "numpy.savez");
    }

    @Test
    void publishedAttacksLineUpWithCoraAndTheirSplit(@TempDir Path cache) {
        Path splitFile = Shared.path("samples/attacked/cora_prognn_splits.json");
        Dataset cora = GraphSource.replaceSplits(
                Datasets.load(Datasets.published().get(0), new DatasetStore(Shared.path("datasets"), cache)),
                splitFile,
                StandardCharsets.UTF_8);
        assertThat(cora.splits().get(0)).hasToString("247 training, 249 validation and 1988 test nodes");
        assertThat(GraphSource.of(Shared.path("datasets/cora.npz").toString())
                        .withLargestComponent()
                        .withSplit(splitFile)
                        .load()
                        .splits())
                .isEqualTo(cora.splits());

        Graph attacked = Replay.read(cora, Shared.path("samples/attacked/cora_meta_adj_0.25.npz"));
        assertThat(attacked.edgeCount()).isEqualTo(6246);
        assertThat(attacked.withAdjacency(cora.graph().adjacency())).isEqualTo(cora.graph());
        assertThatThrownBy(() -> Replay.read(cora, Shared.path("datasets/cora.npz")))
                .hasMessageContaining("another order");
    }
}

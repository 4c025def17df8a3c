package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.graph.Dataset;
import dev.gnaw.io.graph.feature.ListMeaning;
import dev.gnaw.io.graph.join.RowOrder;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseVector;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small made-up files as pandas, NumPy, SciPy, NetworkX and Neo4j save them, with what those libraries read back. */
class SavedFilesTest extends Scratch {
    @ParameterizedTest
    @CsvSource({
        "ids-like-comments, slashes.csv, , , 12 16 0 0",
        "ids-like-comments, hashes.csv, , , 12 16 0 0",
        "edge-columns, calls.csv, , , 12 16 0 0",
        "edge-columns, payments.csv, , , 12 16 0 0",
        "label-unknown, edges.csv, nodes.csv, , 12 16 3 2",
        "neo4j-import, bought.csv, , , 7 8 0 0",
        "neo4j-import, knows.csv, people.csv, , 12 16 1 2",
        "gml, nan.gml, , , 12 16 1 2",
        "gml, named-entities.gml, , labels.csv, 12 16 1 2",
        "gml, hex-entities.gml, , labels.csv, 12 16 1 2",
        "labels-blank-lines, short-edges.csv, , labels.txt, 12 12 0 2",
        "labels-blank-lines, edges.csv, , labels.txt, 12 16 0 2",
        "labels-blank-lines, ogb, , , 12 16 3 2",
        "ogb-first-row, ogb, , , 12 16 4 2",
        "header-newline, edges.csv, nodes.csv, , 12 16 3 2",
        "header-newline, weighted-edges.csv, , , 12 16 0 0",
        "dense-mtx, general.mtx, , , 12 16 0 0",
        "dense-mtx, symmetric.mtx, , , 12 16 0 0",
        "dense-mtx, edges.csv, features.mtx, , 12 16 3 0",
        "npz-variants, y-column-gap.npz, , , 12 16 3 4",
        "npz-variants, y-flat-gap.npz, , , 12 16 3 4",
        "npz-variants, datetime.npz, , , 12 16 3 2",
        "parquet, snappy/edges.parquet, snappy/nodes.parquet, , 12 16 3 2",
        "parquet, zstd, , , 12 16 4 2",
        "parquet, edges.pq, , , 12 16 0 0",
        "parquet, edges.parquet.gzip, , , 12 16 0 0",
        "mat, network.mat, , , 12 16 3 2",
        "mat, homo.mat, , , 12 16 3 2",
        "tgz, graph.tgz, , , 12 16 3 2",
        "tgz, graph.tar.gz, , , 12 16 3 2",
        "zero-weight-edges, edges.csv, , , 12 11 0 0"
    })
    void loadsWithTheRightCounts(String set, String graph, String nodes, String labels, String expected) {
        GraphSource source = saved(set + "/" + graph)
                .withNodes(nodes == null ? null : resource(set + "/" + nodes))
                .withLabels(labels == null ? null : resource(set + "/" + labels));
        assertThat(counts(source.load())).isEqualTo(expected);
    }

    @Test
    void blankLinesAreUnlabelledNodes() {
        assertThat(saved("labels-blank-lines/short-edges.csv")
                        .withLabels(resource("labels-blank-lines/labels.txt"))
                        .load()
                        .graph()
                        .labels())
                .containsExactly(0, 0, -1, 0, -1, 0, 1, 1, 1, 1, 1, 1);
        assertThat(saved("labels-blank-lines/ogb").load().graph().labels()).startsWith(-1, 0);
    }

    @Test
    void theHeadersThatPandasNumbersAreNoNode() {
        GraphSource labelled =
                saved("pandas-header-shift/edges.csv").withLabels(resource("pandas-header-shift/labels.csv"));
        assertRefused(labelled, "labels.csv, line 1", "header");
        Dataset read = labelled.withFeatures(resource("pandas-header-shift/features.csv"))
                .load();
        assertThat(read.graph().nodeCount()).isEqualTo(90);
        assertThat(read.graph().labels()).startsWith(2, 1, 1);
        assertThat(features(read)).startsWith(-0.21974596f, 1.0206145f);
    }

    @Test
    void anArrayBesideAShuffledTableNeedsItsOrderNamed() {
        GraphSource source = saved("array-order-ignores-table/edges.csv")
                .withNodes(resource("array-order-ignores-table/users.csv"))
                .withFeatures(resource("array-order-ignores-table/x.npy"));
        assertRefused(source, "x.npy", "users.csv", "--row-order");
        SparseVector first = NpyArray.read(resource("array-order-ignores-table/x.npy"))
                .matrix()
                .row(0);
        assertThat(source.withRowOrder(RowOrder.TABLE).load().graph().features().row(25))
                .isEqualTo(first);
        assertThat(source.withRowOrder(RowOrder.IDS).load().graph().features().row(0))
                .isEqualTo(first);
    }

    @Test
    void wholeNumbersInJsonListsOfOneLengthNeedTheirMeaningNamed() {
        GraphSource source =
                saved("json-integer-vectors/edges.csv").withFeatures(resource("json-integer-vectors/features.json"));
        assertRefused(source, "features.json", "--lists");
        assertThat(features(
                        source.withLists(ListMeaning.VECTORS).withRawFeatures().load()))
                .startsWith(43, 1954, 1, 32);
        assertThat(source.withLists(ListMeaning.POSITIONS).load().graph().featureCount())
                .isEqualTo(1966);
    }

    @Test
    void theUnlabelledValuesAreNamedAndCanBeChosen() {
        GraphSource signs = saved("class-minus-one/edges.csv").withNodes(resource("class-minus-one/users.csv"));
        assertThat(signs.load().notes())
                .anyMatch(note -> note.contains("'-1' (24 nodes)") && note.contains("--unlabelled"));
        assertThat(signs.withUnlabelled(List.of()).load().classNames()).containsExactly("-1", "0", "1");
        GraphSource words = saved("label-unknown/edges.csv").withNodes(resource("label-unknown/nodes.csv"));
        assertThat(words.load().notes()).anyMatch(note -> note.contains("'unknown' (4 nodes)"));
        assertThat(words.withUnlabelled(List.of("2")).load().classNames()).containsExactly("1", "unknown");
    }

    @Test
    void twoIdSpacesAreKeptApartOnlyWhenTheUserSaysSo() {
        GraphSource source = saved("two-id-spaces/logins.csv").withNodes(resource("two-id-spaces/users.csv"));
        assertRefused(source, "--bipartite", "--edge-columns");
        assertThat(counts(source.withEdgeColumns("user_id", "device_id").load()))
                .isEqualTo("200 393 2 2");
        Dataset read = source.withBipartite().load();
        assertThat(counts(read)).isEqualTo("260 395 2 2");
        assertThat(read.kinds().names()).containsExactly("user", "device");
        assertThat(read.nodeIds().subList(199, 201)).containsExactly("199", "device:0");
        assertThat(read.kinds().of(199) + " " + read.kinds().of(200)).isEqualTo("0 1");
        assertThat(Checksum.of(source.withBipartite().withEdgeColumns("2", "1").load()))
                .isEqualTo(Checksum.of(read));
        assertThat(Replay.read(read, resource("two-id-spaces/logins.csv"))).isEqualTo(read.graph());
    }

    @Test
    void aNeo4jNodeFileDescribesTheEndOfItsIdSpace() {
        Dataset read = saved("neo4j-import/bought.csv")
                .withNodes(resource("neo4j-import/shops.csv"))
                .load();
        assertThat(read.nodeIds()).containsExactly("1", "2", "3", "User:1", "User:2", "User:3", "User:4");
        assertRefused(saved("neo4j-import/bought.csv").withNodes(file("n.csv", "id:ID(Town),a\n1,2\n2,3")), "id space");
    }

    @Test
    void textInAnotherEncodingNeedsItNamed() {
        assertRefused(saved("windows-1252/edges.csv"), "--encoding");
        assertThat(saved("windows-1252/edges.csv")
                        .withCharset(Charset.forName("windows-1252"))
                        .load()
                        .nodeIds())
                .contains("Zoé", "Œuvre");
        assertRefused(saved("gml/latin1.gml"), "--encoding");
        assertThat(counts(saved("gml/latin1.gml")
                        .withCharset(StandardCharsets.ISO_8859_1)
                        .load()))
                .isEqualTo("12 16 1 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"user.csv", "twice.csv"})
    void repeatedRowsOfASplitAreMerged(String name) {
        assertThat(saved("split-repeats/edges.csv")
                        .withNodes(resource("split-repeats/nodes.csv"))
                        .withSplit(resource("split-repeats/" + name))
                        .load()
                        .splits()
                        .get(0))
                .hasToString("4 training, 2 validation and 6 test nodes");
    }

    @Test
    void whatCannotBeReadIsRefusedByItsCause() {
        assertRefused(saved("npz-variants/bsr.npz"), "BSR", ".tocsr()");
        assertRefused(saved("npz-variants/dia.npz"), "DIA", ".tocsr()");
        assertRefused(saved("gml/inf.gml"), "INF", "infinity", "GML");
        GraphSource cut = saved("truncated-vectors/edges.csv").withNodes(resource("truncated-vectors/nodes.csv"));
        assertRefused(cut, "cut short");
        assertRefused(cut.withFeatureColumns("embedding"), "cut short");
    }

    @Test
    void notesNameWhatWasNotReadAndWhatGivesTheClassAway() {
        assertThat(saved("npz-variants/datetime.npz").load().notes())
                .anyMatch(note -> note.startsWith("Did not read 'joined'"))
                .noneMatch(note -> note.contains("pickled"));
        assertThat(saved("feature-leaks-label/edges.csv")
                        .withNodes(resource("feature-leaks-label/nodes.csv"))
                        .load()
                        .notes())
                .filteredOn(note -> note.contains("gives away"))
                .singleElement()
                .asString()
                .contains("The feature 'upvote_share' alone", "all 300", "--feature-columns");
    }

    @Test
    void theIdentityMatrixIsNoFeatures() {
        Dataset read = saved("identity-features/graph.npz").load();
        assertThat(read.graph().hasFeatures()).isFalse();
        assertThat(read.notes()).anyMatch(note -> note.contains("identity matrix"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "snappy", "gzip", "zstd", "lz4", "spark"})
    void parquetGivesWhatItsCsvWould(String name) {
        GraphSource edges = source("e.csv", "from,to\n0,1\n1,2\n2,12345678");
        Dataset read = edges.withNodes(resource("typed/" + name + ".parquet")).load();
        assertThat(read.graph().labels()).containsExactly(0, 1, -1, 0);
        assertThat(features(read)).containsExactly(1.5f, 1, 0.5f, 1.5f, 1.5f, 0, 0, 0, 2.25f, 1, 0, 0, -3, 0, 2, 1e-7f);
        assertThat(read.notes()).anyMatch(note -> note.contains("nested 'address'"));
        assertRefused(edges.withNodes(resource("typed/brotli.parquet")), "BROTLI");
    }

    @Test
    void matlabMayHoldDenseMatricesAndOneHotLabels() {
        Dataset read = saved("typed/dense.mat").load();
        assertThat(edges(read)).isEqualTo("0-1 1-2");
        assertThat(features(read)).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(read.graph().labels()).containsExactly(1, 0, 1);
        assertThat(read.notes()).anyMatch(note -> note.startsWith("Did not read 'about'"));
    }

    @Test
    void flipsAreReplayedAsEditsAndNeverAsAWholeGraph() {
        Dataset clean = saved("replay-flips/graph.npz").withRawFeatures().load();
        assertThat(Replay.read(clean, resource("replay-flips/edits-three-columns.csv"))
                        .edgeCount())
                .isEqualTo(124);
        for (String name : List.of("flips.csv", "many-flips.csv")) {
            assertThatThrownBy(() -> Replay.read(clean, resource("replay-flips/" + name)))
                    .hasMessageContaining("edit,source,target");
        }
    }

    @ParameterizedTest
    @CsvSource({"ten-nodes.npz, 10", "all-nodes.npz, 60"})
    void changedFeaturesAreReplayed(String name, int changed) {
        Dataset clean =
                saved("replay-features-only/graph.npz").withRawFeatures().load();
        Matrix attacked =
                Replay.read(clean, resource("replay-features-only/" + name)).features();
        assertThat(IntStream.range(0, 60)
                        .filter(node -> !attacked.row(node)
                                .equals(clean.graph().features().row(node))))
                .hasSize(changed);
    }
}

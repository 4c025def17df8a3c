package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Feature;
import dev.gnaw.io.graph.join.RowOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where files can be read in two ways, the other files settle it, or the message names the way out. */
class AmbiguityTest extends Scratch {
    private GraphSource table(String lines) {
        return source("e.csv", lines.replace('/', '\n'));
    }

    private GraphSource path() {
        return table("source,target/0,1/1,2/2,3");
    }

    private Path rows(String name, String lines) {
        return file(name, lines.replace('/', '\n'));
    }

    private static String lines(String header, int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "employee,manager,from,to/a,b,2020-01-01,2021-01-01/b,c,2020-02-01,2021-03-01|a-b b-c",
                "employee,manager,from,to/a,b,1.2.2020,3.4.2021/b,c,5.6.2020,7.8.2021|a-b b-c",
                "from,to,currency,channel/a,b,EUR,web/b,c,USD,app|a-b b-c",
                "Source,Target,Start,End/a,b,1,2/b,c,3,4|a-b b-c",
                "0,1/a,b/b,c|a-b b-c",
                "0,1,2/5,6,0.5/6,7,1.0|5-6 6-7",
                "source,target,Weight/a,b,1/b,c,2/a,c,0.0|a-b b-c",
                "source,target,amount/a,b,0/b,c,2|a-b b-c",
                "a b {'weight': 2}/b c {}/a c {'kind': 'x', 'weight': 0}|a-b b-c",
                "source,target/a,b/# a remark, of sorts/%c,b|a-b b-%c"
            })
    void findsTheEdges(String lines, String expected) {
        assertThat(edges(table(lines).load())).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user,device,start,end/a,x,10,15/b,y,20,25",
                "payer,payee,from,to/a,b,EUR,USD/b,c,USD,EUR",
                "a,b,from,to/p,q,EUR,USD/q,r,USD,EUR/r,s,EUR,USD",
                "from,to,source/a,b,web/b,c,app",
                "0,7,8/1,8,9/2,9,7/3,7,6",
                "1 2 1/2 3 0/3 4 1"
            })
    void twoReadingsOfAnEdgeTableNeedTheEndsNamed(String lines) {
        assertRefused(table(lines), "e.csv", "--edge-columns");
        assertThat(table(lines).withEdgeColumns("1", "2").load().graph().edgeCount())
                .isGreaterThan(1);
    }

    @Test
    void optionsForEdgeTablesAreChecked() {
        assertRefused(path().withEdgeColumns("source", "traget"), "'traget'", "'target'");
        assertRefused(path().withEdgeColumns("source", "1"), "twice");
        assertRefused(saved("mat/homo.mat").withBipartite(), "table of edges");
    }

    @Test
    void anOrdinaryFollowerListHasOneSetOfIds() {
        Dataset read = table("follower,followee/9,0/8,0/1,0/0,1")
                .withNodes(file("n.csv", lines("id,a", 10, node -> node + ",0.5")))
                .load();
        assertThat(read.kinds().count()).isOne();
        assertThat(read.graph().nodeCount()).isEqualTo(10);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0/1/1/0|0 1 1 0",
                "0/1/1/0///|0 1 1 0",
                "0//1//1//0/|0 1 1 0",
                "label//1/1/0|-1 1 1 0",
                "\"\"/1/1/0|-1 1 1 0",
                "unknown/1/unknown/0|-1 1 -1 0",
                "0/1.0/0.0/1.0/\"\"|1 0 1 -1",
                "0/b/a/a/b|1 0 0 1",
                "Export/Monday//label/b/a/a/b|1 0 0 1",
                ",0/0,1/1,0/2,0/3,1|1 0 0 1",
                "0,1/0,0/1,1/2,1/3,0|0 1 1 0",
                "0,1/1,0/2,0/3,1|1 0 0 1"
            })
    void eachLabelStaysWithItsNode(String lines, String expected) {
        int[] labels = path().withLabels(rows("y.csv", lines)).load().graph().labels();
        assertThat(Arrays.stream(labels).mapToObj(Integer::toString).collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void aRowTooManyIsNotTakenForANode() {
        assertRefused(path().withLabels(rows("y.csv", "0/1/0/1/0")), "line 1", "header");
        assertRefused(path().withLabels(rows("y.csv", "/1/0/1/0")), "line 1", "blank row");
        assertRefused(path().withLabels(rows("y.csv", "1/0//1/0")), "line 3", "blank row");
        assertRefused(path().withLabels(rows("y.csv", "label/a//b//b/a/a")), "line 3", "blank row");
        assertRefused(path().withFeatures(rows("x.csv", "0,1/7,7/8,8/9,9/7,9")), "line 1", "header");
        assertThat(features(path().withFeatures(rows("x.csv", "0,1/7,7/8,8/9,9/7,9"))
                        .withLabels(rows("y.csv", "1/0/1/0"))
                        .load()))
                .containsExactly(7, 7, 8, 8, 9, 9, 7, 9);
    }

    @Test
    void rowsForNodesThatNoEdgeHasNeedConfirming() {
        GraphSource fromOne = table("source,target/1,2/2,3").withLabels(rows("y.csv", "1/0/1/0"));
        assertRefused(fromOne, "from 1 to 3", "--row-order ids");
        assertThat(fromOne.withRowOrder(RowOrder.IDS).load().nodeIds()).containsExactly("0", "1", "2", "3");
        assertRefused(
                path().withLabels(file("y.csv", lines("label", 40, node -> "" + node % 2))),
                "40 rows",
                "--row-order ids");
    }

    @Test
    void aTableThatLacksMostNodesNeedsItsFeaturesNamed() {
        Path nodes = rows("n.csv", "id,a/0,0.5/1,1.5");
        GraphSource source = table("source,target/0,1/1,2/2,3/3,4").withNodes(nodes);
        assertRefused(source, "3 of the 5 nodes", "--feature-columns");
        assertThat(features(source.withFeatureColumns("a").load())).containsExactly(0.5f, 1.5f, 0.5f, 0.5f, 0.5f);
        assertThat(counts(table("source,target/0,7/1,8/1,9").withNodes(nodes).load()))
                .isEqualTo("5 3 1 0");
    }

    @Test
    void masksAndRowNumbersBesideAShuffledTableNeedTheirOrderNamed() {
        GraphSource shuffled = path().withNodes(rows("n.csv", "id,label/2,a/0,b/3,a/1,b"));
        GraphSource masked = shuffled.withSplit(rows("s.csv", "split/train/train/test/test"));
        assertRefused(masked, "s.csv", "--row-order");
        assertThat(masked.withRowOrder(RowOrder.TABLE).load().splits().get(0).train())
                .containsExactly(0, 2);
        GraphSource indexed = shuffled.withFeatures(rows("x.csv", ",0/0,0.5/1,1.5/2,2.5/3,3.5"));
        assertRefused(indexed, "x.csv", "--row-order");
        assertThat(features(indexed.withRowOrder(RowOrder.TABLE).load())).containsExactly(1.5f, 3.5f, 0.5f, 2.5f);
    }

    @Test
    void aClassThatIsRestatedAcrossColumnsIsNoFeature() {
        GraphSource source = path().withNodes(file(
                "n.csv",
                lines(
                        "id,score,label,is_a,is_b,is_c",
                        30,
                        node -> node + ",0." + node % 7 + "," + "abc".charAt(node % 3)
                                + List.of(",1,0,0", ",0,1,0", ",0,0,1").get(node % 3))));
        assertThat(source.load().features()).extracting(Feature::name).containsExactly("score");
        assertThat(source.withLabelColumn("is_a").load().features())
                .extracting(Feature::name)
                .containsExactly("score");
        assertThat(source.withLabelColumn("is_a")
                        .withFeatureColumns("label")
                        .load()
                        .notes())
                .anyMatch(note -> note.contains("'label' alone gives away"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[0.5 2.]",
                "tensor([0.5000, 2.0000], grad_fn=<AddBackward0>)",
                "array([0.5, 2. ], dtype=float32)",
                "[np.float32(0.5), np.float32(2.0)]"
            })
    void vectorsMayBeAsPythonPrintsThem(String vector) {
        Path nodes = file("n.csv", lines("id,v", 4, node -> node + ",\"" + vector + "\""));
        assertThat(features(path().withNodes(nodes).load())).hasSize(8).startsWith(0.5f, 2);
        Path cut = file("n.csv", lines("id,v", 4, node -> node + ",\"" + vector.replaceFirst(" ", " ..., ") + "\""));
        assertRefused(path().withNodes(cut), "line 2", "cut short");
    }
}

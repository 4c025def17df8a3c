package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.numpy.Npy;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class NodeFilesTest extends Scratch {
    private static final String NODES =
            "id,score,team,class\nc,0.5,red,x\na,1.5,blue,y\nb,,red,x\nd,2.5,,\ne,4,blue,y\n";

    private GraphSource letters() {
        return source("letters.csv", "source,target\na,b\nb,c\nc,d\n");
    }

    private GraphSource numbers() {
        return source("numbers.csv", "2,1\n1,0\n");
    }

    @Test
    void encodesATableAsADataScientistWould() {
        Dataset read = letters().withNodes(file("n.csv", NODES)).load();
        assertThat(read.nodeIds()).containsExactly("c", "a", "b", "d", "e");
        assertThat(edges(read)).isEqualTo("c-b c-d a-b");
        assertThat(read.classNames()).containsExactly("x", "y");
        assertThat(read.graph().labels()).containsExactly(0, 1, 0, -1, 1);
        assertThat(features(read)).containsExactly(0.5f, 0, 1, 1.5f, 1, 0, 1.5f, 0, 1, 2.5f, 0, 0, 4, 1, 0);
        assertThat(read.graph().categories()).containsExactly(new Graph.OneHot(1, 3));
    }

    @Test
    void aSingleColumnKeepsTheSpacesInItsCells() {
        file("split/train.txt", "Ann Lee\nBob Ray\n");
        Dataset read = source("e.csv", "from,to\nAnn Lee,Bob Ray\nCy Fox,Di Fox\n")
                .withNodes(file("n.txt", "Di Fox\nCy Fox\nBob Ray\nAnn Lee\n"))
                .withLabels(file("l.txt", "high risk\nlow risk\nhigh risk\nlow risk\n"))
                .withSplit(folder.resolve("split"))
                .load();
        assertThat(read.nodeIds()).containsExactly("Di Fox", "Cy Fox", "Bob Ray", "Ann Lee");
        assertThat(read.classNames()).containsExactly("high risk", "low risk");
        assertThat(read.splits().get(0).train()).containsExactlyInAnyOrder(2, 3);
    }

    @Test
    void namesTheWordsThatWereTakenForNoClass() {
        assertThat(letters()
                        .withLabels(file("l.csv", "id,label\na,Card\nb,None\nc,Wire\nd,None"))
                        .load()
                        .notes())
                .contains("Took 'None' (2 nodes) to mean unlabelled; --unlabelled chooses the values that do.");
    }

    static Stream<String> resavings() {
        return Stream.of(
                NODES.replace(',', ';').replace('.', ','),
                NODES.replace("\n", "\r\n\r\n"),
                NODES.replace(",", " , "),
                NODES.replace(',', '\t'),
                NODES.replace("class\n", "class\n,(points),,\n"),
                NODES.replace("4,blue,y", "$4,blue,\uff59"),
                "Our users,,,\n,,,\n" + NODES + ",,,\nTotal,8.5,,\n",
                NODES.replace("id,score,team,class", "ID,SCORE,TEAM,CLASS"),
                NODES.replace("id,score,team,class", "userId:ID(User),score:float,team,:LABEL"),
                NODES.replace("b,,red,x", "b,NA,Red,X") + "c,0.5,red,x\n");
    }

    @ParameterizedTest
    @MethodSource("resavings")
    void everySavingGivesTheSameDataSet(String text) {
        assertThat(Checksum.of(letters().withNodes(file("other.csv", text)).load()))
                .isEqualTo(Checksum.of(letters().withNodes(file("n.csv", NODES)).load()))
                .isNotEqualTo(Checksum.of(letters()
                        .withNodes(file("n.csv", NODES.replace("0.5", "0.6")))
                        .load()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "f.csv|id,a,b,c/2,0,0,1/0,1,0,1/1,0,1,0",
                "f.csv|id,0,1,2/2,0,0,1/0,1,0,1/1,0,1,0",
                "f.csv|,0,1,2/0,1,0,1/1,0,1,0/2,0,0,1",
                "f.csv|node,features/2,\"[0, 0, 1]\"/0,\"[1, 0, 1]\"/1,\"[0, 1, 0]\"",
                "f.csv|node,words/2,2/0,0;2/1,1",
                "f.csv|2,0.0;0.0;1.0/0,1.0;0.0;1.0/1,0.0;1.0;0.0",
                "f.csv|feature,node,value/0,0,1/2,0,1/1,1,1/2,2,1/2,2,1",
                "f.json|{\"2\": [2], \"0\": [0, 2, 2], \"1\": [1]}",
                "f.json|[[1, 0, 1], [0, 1, 0], [0, 0, 1]]",
                "f.json|[{\"id\": 2, \"a\": false, \"b\": 0, \"c\": 1}, {\"id\": 0, \"a\": true, \"b\": 0, \"c\": 1}, {\"id\": 1, \"a\": false, \"b\": 1, \"c\": 0}]",
                "f.mtx|%%MatrixMarket matrix coordinate pattern general/3 3 4/1 1/1 3/2 2/3 3"
            })
    void featuresComeInManyShapes(String name, String lines) {
        assertThat(features(numbers()
                        .withFeatures(file(name, lines.replace('/', '\n')))
                        .load()))
                .containsExactly(1, 0, 1, 0, 1, 0, 0, 0, 1);
    }

    @Test
    void rowsWithoutIdsFollowTheNumbersOrTheNodeTable() {
        Path array = folder.resolve("x.npy");
        Npy.floats(row -> row + 0.5, 5).write(array);
        Dataset fromOne = source("e.csv", "5,1\n1,2")
                .withFeatures(array)
                .withLabels(file("y.txt", "1\n0\n0\n-1\n1\n"))
                .load();
        assertThat(edges(fromOne)).isEqualTo("1-2 1-5");
        assertThat(fromOne.graph().labels()).containsExactly(1, 0, 0, -1, 1);
        assertThat(letters()
                        .withNodes(file("n.csv", NODES))
                        .withFeatures(array)
                        .load()
                        .nodeIds())
                .startsWith("c", "a");
        assertRefused(letters().withFeatures(array), "x.npy", "not row numbers");
        assertRefused(source("e.csv", "0,9").withFeatures(array), "go up to 9");
    }

    @Test
    void rescalesOnlyForOurOwnModels() {
        GraphSource source = numbers()
                .withNodes(file("n.csv", "id,income,flag\n0,\"10,000.5\",1\n1,\"20,000.5\",0\n2,\"30,000.5\",1"));
        assertThat(features(source.withRawFeatures().load())).containsExactly(10000.5f, 1, 20000.5f, 0, 30000.5f, 1);
        assertThat(features(source.load())).containsExactly(new float[] {-1.2247f, 1, 0, 0, 1.2247f, 1}, within(1e-4f));
        assertRefused(letters().withNodes(file("n.csv", NODES)).withRawFeatures(), "line 4", "your own model");
    }

    @Test
    void readsNegativesAsAccountantsWriteThem() {
        assertThat(features(numbers()
                        .withNodes(file("n.csv", "id;a\n0;(1,5)\n1;2,5-\n2;\u22123"))
                        .load()))
                .containsExactly(-1.5f, -2.5f, -3);
    }

    @Test
    void noIdOrRestatedClassBecomesAFeature() {
        String rows = IntStream.range(0, 40)
                .mapToObj(i -> String.join(
                        ",",
                        "" + i,
                        "u" + i,
                        "" + (9000 + 7 * i),
                        "Name " + i,
                        "" + i % 2,
                        i % 2 == 0 ? "no" : "yes",
                        "0." + i))
                .collect(Collectors.joining("\n", ",user,accountId,name,label,fraud,score\n", ""));
        GraphSource source = source("e.csv", "from,to\nu1,u2\nu2,u3").withNodes(file("n.csv", rows));
        assertThat(source.load().graph().featureCount()).isOne();
        assertRefused(source.withFeatureColumns("score", "label"), "holds the class");
        assertRefused(source.withFeatureColumns("user"), "names the ids");
        assertRefused(source.withLabelColumn("lable"), "'lable'", "'label'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "id,new_id,a/0,1,5/1,2,6/2,0,7|--id-column",
                "id,a/10,5/11,6/12,7|--id-column",
                "id,a/1,5/2,6/3,7|count from 1",
                "id,a/0,5/1,6/2,7/1,8|already has a row",
                "id,a/0,5/1,about 6/2,7|line 3: 'about 6'",
                "id,a/0,5/1,inf/2,7|finite",
                "id;a/0;1.234/1;6/2;7|thousands",
                "id,label,class/0,a,x/1,b,x/2,a,y|--label-column",
                "id,f/0,0.5 1/1,1 2 3/2,1 2|has 3 numbers"
            })
    void refusesWhatItCouldMisread(String lines, String cause) {
        assertRefused(numbers().withNodes(file("n.csv", lines.replace('/', '\n'))), "n.csv", cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "s.csv|id,split/a,train/b,val/c,test/d,test/e,TRAIN",
                "s.csv|id,train_mask,val_mask,test_mask/a,1,0,0/b,0,1,0/c,0,0,1/e,1,0,0",
                "s.json|{\"train\": [\"a\", \"e\"], \"valid\": [\"b\"], \"test\": [\"c\"], \"seed\": 1}",
                "s.json|{\"idx_train\": [1, 4], \"idx_val\": [2], \"idx_test\": [0]}",
                "s.json|{\"a\": \"train\", \"b\": \"validation\", \"c\": \"test\", \"e\": \"train\"}"
            })
    void splitsComeInManyShapes(String name, String lines) {
        GraphSource source = letters().withNodes(file("n.csv", NODES)).withSplit(file(name, lines.replace('/', '\n')));
        assertThat(source.load().splits()).containsExactly(new Split(new int[] {1, 4}, new int[] {2}, new int[] {0}));
        assertThat(source.withLargestComponent().load().splits())
                .containsExactly(new Split(new int[] {1}, new int[] {2}, new int[] {0}));
    }

    @Test
    void aSplitInTheNodeTableIsNoFeature() {
        Dataset read = numbers()
                .withNodes(file("n.csv", "id,a,y,split\n0,1,1,train\n1,2,-1,test\n2,3,1,train"))
                .load();
        assertThat(read.classNames()).containsExactly("-1", "1");
        assertThat(read.graph().featureCount()).isOne();
        assertThat(read.splits().get(0).test()).containsExactly(1);
    }

    @Test
    void aFaultySplitIsToldInTheUsersIds() {
        GraphSource source = letters().withNodes(file("n.csv", NODES));
        assertRefused(
                source.withSplit(file("s.json", "{\"train\": [\"a\"], \"test\": [\"a\"]}")), "'a' is in two parts");
        assertRefused(source.withSplit(file("s.json", "{\"train\": [\"z\"]}")), "s.json", "'z'");
    }
}

package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.EdgeCleanup;
import dev.gnaw.graph.Feature;
import dev.gnaw.graph.NodeKinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a data set says about the files that it came from. */
class DatasetValuesTest extends Scratch {
    private GraphSource shop() {
        return source("e.csv", "source,target\na,b\nb,c\nc,d\nd,z")
                .withNodes(file("n.csv", """
                id,type,spend,land,vector,label
                a,user,100,DE,[0.5 1],x
                b,shop,300,FR,[1.5 1],y
                c,user,100,DE,[0.5 2],y
                d,shop,300,FR,[1.5 2],x
                """))
                .withKindColumn("type");
    }

    @Test
    void featuresHaveTheUsersNamesAndUnits() {
        Dataset read = shop().load();
        assertThat(read.features())
                .extracting(Feature::name)
                .containsExactly("spend", "land=DE", "land=FR", "vector[0]", "vector[1]");
        assertThat(read.features()
                        .get(0)
                        .inUserUnits(read.graph().features().row(1).value(0)))
                .isCloseTo(300, within(1e-3));
        assertThat(read.featuresOf("LAND")).containsExactly(1, 2);
        assertThat(read.featuresOf("3")).containsExactly(0);
        assertThat(read.featuresOf("last")).containsExactly(3, 4);
        assertThatThrownBy(() -> read.featuresOf("spent")).hasMessageContaining("'spend'");
        assertThat(saved("npz-variants/datetime.npz").load().featuresOf("2")).containsExactly(1);
    }

    @Test
    void nodesWithoutARowAreAKindOfTheirOwn() {
        NodeKinds kinds = shop().load().kinds();
        assertThat(kinds).isEqualTo(new NodeKinds(List.of("shop", "user", "(no type)"), new int[] {1, 0, 1, 0, 2}));
        assertThat(shop().withFeatureColumns("type").load().features())
                .extracting(Feature::name)
                .containsExactly("type=shop", "type=user");
    }

    @Test
    void countsWhatItTookToSimplifyTheEdges() {
        assertThat(source("e.csv", "source,target,weight\n1,2,1\n2,1,1\n2,3,5\n2,3,1\n3,3,1")
                        .load()
                        .edgeCleanup())
                .isEqualTo(new EdgeCleanup(1, 1, 1, true));
        assertThat(source("e.csv", "source,target\n1,2\n2,1").load().edgeCleanup())
                .isEqualTo(EdgeCleanup.NONE);
        assertThat(saved("gml/nan.gml").load().edgeCleanup()).isEqualTo(EdgeCleanup.NONE);
    }

    @Test
    void aFoldersFilesAreInputsAndItsResultsAreNot() {
        Path edges = file("edges.csv", "source,target\n0,1\n1,2");
        Path labels = file("labels.csv", "id,label\n0,a\n1,b\n2,a");
        file("results/study.yaml", "format: 1");
        file("results/nodes.csv", "node,margin\n0,0.5");
        file("results/trials/0.json", "{}");
        GraphSource source = GraphSource.of(folder.toString());
        assertThat(source.inputs()).containsExactly(edges, labels);
        assertThat(counts(source.load())).isEqualTo("3 2 0 2");
    }

    @Test
    void aFileWithADataSetsNameIsNotPassedOver() throws IOException {
        // Names are looked for in the working folder, and are the same in any letter case.
        Path local = Files.createFile(Path.of("dEmO"));
        try {
            assertRefused(GraphSource.of("dEmO"), "./dEmO");
        } finally {
            Files.delete(local);
        }
    }
}

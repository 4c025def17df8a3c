package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.numpy.Npy;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Other files, read with the encoding of the ones that a model was trained on. */
class EncodingTest extends Scratch {
    /** The amounts have the mean 200, the deviation 100 and the lower median 100. */
    private static final String TRAINING = "id,amount,land,label\n0,100,DE,x\n1,100,FR,y\n2,300,DE,x\n3,300,FR,y";

    private GraphSource graph() {
        return source("edges.csv", "0,1\n1,2\n2,3");
    }

    private GraphSource nodes(String table) {
        return graph().withNodes(file("nodes.csv", table.replace('/', '\n')));
    }

    private GraphSource asTrained(String training, String table) {
        String encoding = nodes(training).load().encoding();
        return nodes(table).withEncoding(encoding);
    }

    @Test
    void theSameTableGivesTheSameDataSet() {
        Dataset again = asTrained(TRAINING, TRAINING).load();
        assertThat(again.graph()).isEqualTo(nodes(TRAINING).load().graph());
        assertThat(again.encoding())
                .isNotEmpty()
                .isEqualTo(nodes(TRAINING).load().encoding());
    }

    @Test
    void anotherTableGetsTheSameColumnsCategoriesMediansAndScales() {
        Dataset read = asTrained(TRAINING, "id,LAND,extra,amount/0,fr,0.5,500/1,fr,0.6,/2,US,0.7,200/3,US,0.8,0")
                .load();
        assertThat(features(read)).containsExactly(3, 0, 1, -1, 0, 1, 0, 0, 0, -2, 0, 0);
        assertThat(read.graph().categories()).containsExactly(new Graph.OneHot(1, 3));
        assertThat(read.classNames())
                .as("a feature is not guessed to be the class")
                .isEmpty();
        assertThat(read.notes()).contains("Left out 'US' in 'land', which the model did not see in training.");
    }

    @Test
    void whatWasNotRescaledIsNotRescaledNow() {
        assertThat(features(asTrained("id,v/0,0.5/1,1.5/2,2.5/3,3.5", "id,v/0,500/1,1.5/2,2.5/3,3.5")
                        .load()))
                .containsExactly(500, 1.5f, 2.5f, 3.5f);
    }

    @Test
    void listsOfPositionsKeepTheirMeaningAndWidth() {
        Dataset read = asTrained("id,tags/0,[0 2]/1,[1]/2,[0]/3,[2]", "id,tags/0,[1]/1,[7]/2,[2]/3,[0]")
                .load();
        assertThat(features(read)).containsExactly(0, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0);
        assertThat(read.notes()).anyMatch(note -> note.contains("positions from 3 up"));
    }

    @Test
    void namedFeaturesKeepTheirPlaces() {
        String encoding = graph().withFeatures(file("f.csv", "node,word\n0,ant\n0,bee\n1,ant\n2,bee\n3,ant"))
                .load()
                .encoding();
        GraphSource later = graph().withFeatures(file("g.csv", "node,word\n0,bee\n0,cat\n1,bee\n2,cat\n3,bee"));
        assertThat(features(later.withEncoding(encoding).load())).containsExactly(0, 1, 0, 1, 0, 0, 0, 1);
    }

    @Test
    void aMatrixGetsTheSameScales() {
        Path file = folder.resolve("x.npy");
        AtomicFile.write(file, Npy.ints(at -> at < 2 ? 100 : 300, 4, 1)::writeTo);
        String encoding = graph().withFeatures(file).load().encoding();
        AtomicFile.write(file, Npy.ints(at -> 100 * at, 4, 1)::writeTo);
        assertThat(features(graph().withFeatures(file).withEncoding(encoding).load()))
                .containsExactly(-2, -1, 0, 1);
        assertRefused(nodes(TRAINING).withEncoding(encoding), "as a matrix");
    }

    @Test
    void aGraphThatGnawWroteIsNotEncodedTwice() {
        Dataset trained = nodes(TRAINING).load();
        Path file = folder.resolve("attacked.npz");
        new GraphFile(trained.graph(), null).write(file);
        assertThat(GraphSource.of(file.toString())
                        .withEncoding(trained.encoding())
                        .load()
                        .graph())
                .isEqualTo(trained.graph());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "id,sum,land/0,1.5,DE/1,2.5,DE/2,3.5,FR/3,4.5,FR|a column 'amount', which is not among 'sum', 'land'",
                "id,amount,land/0,low,DE/1,high,DE/2,low,FR/3,high,FR|line 2: 'low' in 'amount'"
            })
    void aTableThatCannotGiveTheFeaturesIsRefused(String table, String cause) {
        assertRefused(asTrained(TRAINING, table), cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"null", "{}", "{\"parts\":[null],\"scales\":[]}", "{\"parts\":[{\"kind\":\"WORD\"}]}", "[1"})
    void aDamagedRecordIsRefused(String text) {
        assertThatThrownBy(() -> graph().withEncoding(text)).hasMessageContaining("damaged");
    }
}

package dev.gnaw.io.served;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.FeatureChange;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseVector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueryTest {
    private static final int NODES = 100;
    private static final Graph PATH = Graph.of(Adjacency.of(
                    NODES,
                    IntStream.range(1, NODES)
                            .mapToObj(node -> new int[] {node - 1, node})
                            .toArray(int[][]::new)))
            .withFeatures(DenseMatrix.tabulate(NODES, 2, (node, column) -> node + column))
            .withLabels(IntStream.range(0, NODES).map(node -> node % 2).toArray(), 2);
    private static final Perturbation EDITS = new Perturbation(
            List.of(new Fake(SparseVector.of(new float[] {0, 3}), 7)),
            List.of(new Flip(2, 3), new Flip(9, 5)),
            List.of(FeatureChange.of(5, 1, 0)));

    @Test
    void anAttackedGraphGivesBackItsEditsWithTheirDirections() {
        Query query = Query.of(PATH, EDITS.applyTo(PATH));
        assertThat(query.edits()).isEqualTo(EDITS);
        assertThat(query.edits().flips()).extracting(Flip::source).containsExactly(2, 9);
        assertThat(query.nodes()).isEmpty();
    }

    @Test
    void aPartOfItIsDescribedInTheHostsNumbers() {
        int[] kept = {2, 5, 7, 9, NODES};
        Query query = Query.of(PATH, EDITS.applyTo(PATH).induced(kept));
        assertThat(query.nodes().orElseThrow()).containsExactly(kept);
        assertThat(query.edits()).isEqualTo(new Perturbation(EDITS.fakes(), List.of(new Flip(9, 5)), EDITS.changes()));
        assertThat(query.edits().flips().get(0).source()).isEqualTo(9);
    }

    @Test
    void aRequestNamesNoHiddenLabelAndSurvivesThePipe() throws IOException {
        Split split = new Split(new int[] {0}, new int[] {1, 2}, new int[] {3});
        ByteArrayOutputStream pipe = new ByteArrayOutputStream();
        Query.of(PATH, new EditedGraph(PATH.withLabelsOf(new int[] {0, 1}), EDITS))
                .toMessage("forward", split)
                .write(pipe);
        Message read = Message.read(new ByteArrayInputStream(pipe.toByteArray()));
        assertThat(read.array("roles").bytes()).startsWith(1, 2, 0, 3, 0);
        assertThat(read.array("removed").intRow(0)).containsExactly(2, 3);
        assertThat(read.array("added").intRow(0)).containsExactly(9, 5);
        assertThat(read.array("added").intRow(1)).containsExactly(NODES, 7);
        assertThat(read.array("cells").intRow(0)).containsExactly(5, 1);
    }

    @Test
    void aNeighbourhoodHoldsWhatIsReadForTheNodesThatCanMove() {
        Query query = Query.of(PATH, new EditedGraph(PATH, Perturbation.ofFlips(List.of(new Flip(10, 50)))));
        Neighbourhood part = Neighbourhood.of(query, new int[] {11, 80}, 1).orElseThrow();
        assertThat(part.moved().stream()).containsExactly(10, 11, 50);
        assertThat(part.read()).containsExactly(9, 10, 11, 12, 49, 50, 51);
        assertThat(Neighbourhood.of(query, new int[0], 20)).isEmpty();
    }
}

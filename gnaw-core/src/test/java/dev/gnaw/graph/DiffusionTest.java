package dev.gnaw.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Literal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffusionTest {
    private static final double ALPHA = 0.15;

    /** The inverse as its series, whose remainder is under 1e-7. */
    private static double[][] exact(Adjacency edges) {
        int nodes = edges.nodeCount();
        double[][] step = Literal.normalised(Literal.withLoops(Literal.of(edges)));
        double[][] teleport = Literal.tabulate(nodes, nodes, (u, v) -> u == v ? ALPHA : 0);
        double[][] sum = teleport;
        for (int power = 0; power < 100; power++) {
            sum = Literal.plus(teleport, 1 - ALPHA, Literal.times(step, sum));
        }
        return sum;
    }

    @Test
    void singleRowsFollowTheEdits() {
        Adjacency edges = Terrain.BINARY.generate(1).adjacency();
        int nodes = edges.nodeCount();
        EditableAdjacency edited = new EditableAdjacency(edges, nodes + 1);
        Diffusion diffusion = Diffusion.over(edited, ALPHA, 8);
        List<Flip> flips = List.of(new Flip(0, edited.addNode()), new Flip(3, 40));
        flips.forEach(flip -> edited.flip(flip.u(), flip.v()));
        SparseMatrix whole = Diffusion.of(edges.flip(nodes + 1, flips), ALPHA, 8);
        for (int node = 0; node <= nodes; node++) {
            assertThat(diffusion.row(node)).isEqualTo(whole.row(node));
            assertThat(diffusion.reached())
                    .doesNotHaveDuplicates()
                    .contains(whole.row(node).indices());
        }
    }

    /** A push stops at a residual in proportion to the degree, so a dense graph is further off. */
    @ParameterizedTest
    @CsvSource({"BINARY, 80, 0.01", "BINARY, 8, 0.01", "ISOLATED_NODES, 8, 0.01", "DENSE, 64, 0.04"})
    void keepsTheLargestEntriesOfTheInverse(Terrain terrain, int kept, double tolerance) {
        Adjacency edges = terrain.generate(1).adjacency();
        double[][] exact = exact(edges);
        SparseMatrix found = Diffusion.of(edges, ALPHA, kept);
        double worst = 0;
        for (int node = 0; node < exact.length; node++) {
            double[] row = exact[node];
            SparseVector chosen = found.row(node);
            double mass =
                    Arrays.stream(chosen.indices()).mapToDouble(v -> row[v]).sum();
            double best = Arrays.stream(Selection.top(row, kept))
                    .mapToDouble(v -> row[v])
                    .sum();
            assertThat(chosen.size()).isLessThanOrEqualTo(kept);
            assertThat(chosen.sum()).isCloseTo(1, within(1e-5));
            assertThat(mass).isGreaterThan(0.98 * best);
            for (int at = 0; at < chosen.size(); at++) {
                worst = Math.max(worst, Math.abs(chosen.value(at) - row[chosen.index(at)] / mass));
            }
        }
        assertThat(worst).isLessThan(tolerance);
    }
}

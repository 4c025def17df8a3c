package dev.gnaw.attack.threat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.RandomMatrices;
import dev.gnaw.math.SparseVector;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FeatureDomainTest {
    private static FeatureDomain domain(DenseMatrix features, Graph.OneHot... categories) {
        return FeatureDomain.of(
                Graph.of(Adjacency.of(features.rows(), new int[0][])).withFeatures(features, List.of(categories)));
    }

    private static SparseVector vector(float... values) {
        return SparseVector.of(values);
    }

    @Test
    void binaryFeaturesAllowTheMeanNumberOfOnesRoundedDown() {
        FeatureDomain domain = domain(DenseMatrix.of(3, 4, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1, 0, 0));
        assertThat(domain.isBinary()).isTrue();
        assertThat(domain.nonZeroLimit()).isEqualTo(2);
        assertThat(domain.furthest(new double[] {3, -9, 1, 2})).isEqualTo(vector(1, 0, 0, 1));
    }

    @Test
    void valuesStopAtThe99thPercentile() {
        FeatureDomain domain = domain(DenseMatrix.tabulate(101, 1, (i, f) -> i == 100 ? 1000 : i + 0.5));
        assertThat(domain.least(0)).isEqualTo(0.5f);
        assertThat(domain.most(0)).isEqualTo(99.5f);
    }

    @Test
    void countsStayWhole() {
        FeatureDomain domain = domain(DenseMatrix.of(3, 1, 0, 2, 5));
        assertThat(domain.nearest(0, 2.7f)).isEqualTo(3);
        assertThat(domain.violation(vector(2.5f))).isPresent();
        assertThat(domain.violation(vector(6))).isPresent();
    }

    @Test
    void aCategoryThatEveryNodeHasTakesExactlyOneValue() {
        FeatureDomain domain = domain(DenseMatrix.of(2, 3, 1, 0, 0.5f, 0, 1, 1.5f), new Graph.OneHot(0, 2));
        assertThat(domain.violation(vector(0, 0, 1))).get().asString().startsWith("0 values of the category");
        assertThat(domain.violation(vector(1, 0, 0))).get().asString().contains("feature 2");
        assertThat(domain.furthest(new double[] {-2, -1, -1})).isEqualTo(vector(0, 1, 0.5f));
    }

    @Test
    void aCategoryNeverTakesTwoValues() {
        FeatureDomain domain = domain(DenseMatrix.of(3, 4, 1, 0, 1, 1, 0, 1, 1, 0, 0, 0, 0, 1), new Graph.OneHot(0, 2));
        assertThat(domain.violation(vector(1, 1, 0, 0))).get().asString().startsWith("2 values of the category");
        assertThat(domain.furthest(new double[] {5, 6, 1, 2})).isEqualTo(vector(0, 1, 0, 1));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NO_FEATURES")
    void whatItMakesIsAllowedAndNothingGoesFurther(Terrain terrain) {
        Graph graph = terrain.generate(1);
        FeatureDomain domain = FeatureDomain.of(graph);
        SplittableRandom random = new SplittableRandom(2);
        for (int node = 0; node < graph.nodeCount(); node++) {
            DenseMatrix direction = RandomMatrices.dense(1, domain.size(), random);
            SparseVector furthest = domain.furthest(direction.values(0));
            SparseVector copy = domain.imitate(graph.features().row(node), random);
            assertThat(domain.violation(furthest)).isEmpty();
            assertThat(domain.violation(copy)).isEmpty();
            assertThat(furthest.dot(direction, 0)).isGreaterThanOrEqualTo(copy.dot(direction, 0));
        }
    }
}

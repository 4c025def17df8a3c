package dev.gnaw.attack.injection.gani;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import dev.gnaw.attack.injection.lpgia.Cluster;
import dev.gnaw.attack.injection.lpgia.Clustering;
import dev.gnaw.attack.injection.lpgia.FakeFeatures;
import dev.gnaw.attack.injection.lpgia.NodeScore;
import dev.gnaw.attack.injection.lpgia.VictimGroups;
import dev.gnaw.attack.threat.FeatureDomain;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Network;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneticSearchTest {
    @Test
    void theGeneticSearchFindsAPlantedSet() {
        Set<Integer> planted = Set.of(7, 19, 33);
        int[] found = new GeneticSearch(40, 100, new SplittableRandom(1))
                .best(
                        Selection.range(50),
                        3,
                        members ->
                                Arrays.stream(members).filter(planted::contains).count());
        assertThat(found).containsExactlyInAnyOrder(7, 19, 33);
    }
}

package dev.gnaw.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.incremental.IncrementalLogits;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class LongRowsTest {
    private final Graph real = Terrain.CONTINUOUS.generate(1);

    /** Returns how many nodes a flip is seen to reach, beside an unlinked fake whose features all have this value. */
    private int reached(float value) {
        float[] features = new float[real.featureCount()];
        Arrays.fill(features, value);
        Graph graph = Perturbation.ofFakes(List.of(new Fake(SparseVector.of(features))))
                .applyTo(real);
        IncrementalLogits rows =
                Literal.randomNetwork("gcn", real, 2).incremental(graph).orElseThrow();
        rows.flip(0, 1);
        return rows.update(0.01f).size();
    }

    @Test
    void oneHugeFakeDoesNotMakeEveryRealChangeLookNegligible() {
        assertThat(reached(1e6f)).isEqualTo(reached(10)).isGreaterThan(2);
    }
}

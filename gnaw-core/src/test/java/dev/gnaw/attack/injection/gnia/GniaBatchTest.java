package dev.gnaw.attack.injection.gnia;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.attack.injection.Assignment;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Literal;
import dev.gnaw.model.Network;
import dev.gnaw.model.incremental.IncrementalGcn;
import dev.gnaw.model.incremental.TwoLayerGcn;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GniaBatchTest {
    @ParameterizedTest
    @EnumSource(names = {"BINARY", "ISOLATED_NODES", "DENSE"})
    void aGniaBatchGivesTheLogitsOfReallyInjectingEachFake(Terrain terrain) {
        Graph graph = terrain.generate(1);
        Network network = Literal.randomNetwork("gcn", graph, 2);
        TwoLayerGcn gcn = network.twoLayerGcn().orElseThrow();
        int[] targets = Selection.range(20);
        GniaBatch batch = new GniaBatch(
                new IncrementalGcn(gcn, graph, 0),
                Arrays.stream(targets)
                        .mapToObj(t -> new Assignment(t, 1 + t % 8))
                        .toList());
        SplittableRandom random = new SplittableRandom(3);
        DenseMatrix links = DenseMatrix.tabulate(batch.candidates().length, 1, (c, j) -> random.nextInt(2));
        Matrix features =
                graph.features().select(random.ints(20, 0, Terrain.NODES).toArray());
        DenseMatrix found = batch.logits(Tensor.of(features.times(gcn.first())), Tensor.of(links))
                .value();
        for (int t : targets) {
            int[] linked = IntStream.range(batch.offsets()[t], batch.offsets()[t + 1])
                    .filter(c -> links.get(c, 0) == 1)
                    .map(c -> batch.candidates()[c])
                    .toArray();
            Graph attacked = Perturbation.ofFakes(List.of(new Fake(features.row(t), linked)))
                    .applyTo(graph);
            assertThat(found.values(t))
                    .containsExactly(network.predict(attacked).logits().values(t), within(1e-4));
        }
    }
}

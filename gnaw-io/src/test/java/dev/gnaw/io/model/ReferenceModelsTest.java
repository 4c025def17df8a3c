package dev.gnaw.io.model;

import static dev.gnaw.io.model.Fixtures.assertLogits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gnaw.autodiff.Losses;
import dev.gnaw.autodiff.Tape;
import dev.gnaw.autodiff.Tensor;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.Shared;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.numpy.Npz;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.GraphView;
import dev.gnaw.model.Network;
import dev.gnaw.model.Pass;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that PyTorch Geometric and DeepRobust trained on Cora, against the numbers that those libraries give. */
@ParameterizedClass
@CsvSource({
    "gcn, gcn:activation=relu",
    "gcn_basicgnn, gcn:activation=relu",
    "gcn_deeprobust, gcn:activation=relu",
    "sgc, sgc:hops=2",
    "gat, gat:activation=relu",
    "sage, sage:activation=relu",
    "appnp, appnp:activation=relu:hops=10:alpha=0.1"
})
class ReferenceModelsTest {
    private final String name;
    private final String spec;
    private final GraphFile cora = GraphFile.read(Shared.path("reference/cora_graph.npz"));
    private final Dataset dataset = Dataset.of("cora", cora.graph());
    private final Npz reference;

    ReferenceModelsTest(String name, String spec) {
        this.name = name;
        this.spec = spec;
        this.reference = Npz.read(Shared.path("reference/cora_" + name + ".npz"));
    }

    private ModelSource source(String extension) {
        return ModelSource.of(Shared.path("reference/models/cora_" + name + "." + extension));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pt", "safetensors"})
    void givesTheLogits(String extension) {
        Network network = source(extension).withSpec(spec).load(dataset).network();
        assertLogits(network, cora.graph(), reference.get("logits").matrix());
        int[] test = cora.split().test();
        assertThat(network.predict(cora.graph()).accuracy(test))
                .isEqualTo(reference.get("test_correct").scalar() / test.length);
    }

    @Test
    void theLogitsGiveAwayTheSettings(@TempDir Path folder) {
        Path logits = Fixtures.saved(reference.get("logits").matrix(), folder);
        assertThat(source("pt").withLogits(logits).load(dataset).network())
                .isEqualTo(source("pt").withSpec(spec).load(dataset).network());
    }

    @Test
    void givesTheLossAndItsGradients() {
        Network network = source("pt").withSpec(spec).load(dataset).network();
        int[] train = cora.split().train();
        Tape tape = new Tape();
        Map<String, Tensor> weights = new HashMap<>();
        network.weights().forEach((key, value) -> weights.put(key, tape.variable(value)));
        Tensor logits =
                network.architecture().logits(Pass.evaluating(GraphView.around(cora.graph(), train), weights::get));
        Tensor loss = Losses.crossEntropy(logits, cora.graph().labelsOf(train));
        tape.backward(loss);

        assertThat((double) loss.value().get(0, 0))
                .isCloseTo(reference.get("train_loss").scalar(), within(1e-6));
        List<String> gradients = reference.names().stream()
                .filter(key -> key.startsWith("grad/"))
                .toList();
        assertThat(gradients).hasSameSizeAs(weights.keySet());
        for (String theirs : gradients) {
            String ours = theirs.substring("grad/".length())
                    .replace("convs.0", "conv1")
                    .replace("convs.1", "conv2")
                    .replaceAll("gc(\\d).weight", "conv$1.lin.weight")
                    .replace("gc", "conv");
            DenseMatrix found = weights.get(ours).gradient();
            boolean outByIn = ours.endsWith("weight") && !name.endsWith("deeprobust");
            assertThat((outByIn ? found.transpose() : found).toArray())
                    .as(theirs)
                    .containsExactly(reference.get(theirs).floats(), within(1e-7f));
        }
    }
}

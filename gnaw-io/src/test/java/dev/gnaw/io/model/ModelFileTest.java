package dev.gnaw.io.model;

import static dev.gnaw.io.model.Fixtures.DATASET;
import static dev.gnaw.io.model.Fixtures.GRAPH;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.Input;
import dev.gnaw.io.numpy.NpyArray;
import dev.gnaw.io.torch.StateDict;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Network;
import dev.gnaw.model.Victims;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ModelFileTest {
    private static final Dataset NAMED = named("ash", "=elm", "\"yew\", old");

    @TempDir
    Path folder;

    static List<String> victims() {
        return Victims.CATALOGUE.names();
    }

    private static Dataset named(String... classes) {
        return new Dataset("trees", GRAPH, DATASET.nodeIds(), List.of(classes), List.of(), List.of());
    }

    private static Network trained(String victim) {
        return Victims.CATALOGUE.parse(victim + ":epochs=2").train(GRAPH, Split.stratified(GRAPH, 0.4, 0.2, 1), 1);
    }

    private ModelSource written(Network network) {
        Path file = folder.resolve("model.safetensors");
        ModelFile.of(network, NAMED).write(file);
        return ModelSource.of(file);
    }

    @ParameterizedTest
    @MethodSource("victims")
    void everyVictimComesBackWithNoSpec(String victim) {
        Network network = trained(victim);
        ModelSource source = written(network);
        assertThat(source.load(NAMED).network()).isEqualTo(network);
        assertThat(source.load(DATASET).classNames()).isEqualTo(NAMED.classNames());
    }

    @ParameterizedTest
    @CsvSource({"gcn:hidden=5, double.pt", "appnp:hidden=6, appnp.pt", "sage:hidden=5:layers=3, sage.pt", "sgc, sgc.pt"
    })
    void namesAndShapesAreThoseOfPyTorchGeometric(String victim, String theirs) {
        assertThat(shapes(written(trained(victim)).file()))
                .containsExactlyInAnyOrderElementsOf(shapes(Fixtures.path(theirs)));
    }

    /** Each tensor's name within its layer, and its shape. */
    private static List<String> shapes(Path file) {
        return StateDict.read(Input.of(file)).tensors().entrySet().stream()
                .map(tensor -> tensor.getKey().replaceFirst("^[a-z]+\\.?\\d*\\.", "")
                        + Arrays.toString(tensor.getValue().shape()))
                .toList();
    }

    @Test
    void contradictionsAreRefused() {
        Network network = trained("gcn");
        ModelSource source = written(network);
        Path own = Fixtures.saved(network.predict(GRAPH).logits(), folder);
        assertThat(source.withSpec("gcn:activation=relu")
                        .withLogits(own)
                        .load(NAMED)
                        .network())
                .isEqualTo(network);
        assertThatThrownBy(() -> source.withSpec("gcn:activation=elu").load(NAMED))
                .hasMessageContaining("the file has activation=relu");
        assertThatThrownBy(() -> source.withSpec("sgc").load(NAMED)).hasMessageContaining("this is a gcn");
        assertThatThrownBy(() -> source.withLogits(Fixtures.saved(Fixtures.logits("mlp.pt"), folder))
                        .load(NAMED))
                .hasMessageContaining("does not reproduce");
        assertThatThrownBy(() -> source.load(named("a", "b", "c"))).hasMessageContaining("the graph's are a, b, c");
        assertThatThrownBy(() -> source.load(Dataset.of("other", GRAPH.withFeatures(new DenseMatrix(30, 2)))))
                .hasMessageContaining("reads 9 features");
    }

    @Test
    void featuresThatWereMadeAnotherWayAreRefused() {
        Dataset rescaled =
                new Dataset("trees", GRAPH, NAMED.nodeIds(), NAMED.classNames(), List.of(), List.of(), "other");
        assertThatThrownBy(() -> written(trained("gcn")).load(rescaled))
                .hasMessageContaining("not encoded and scaled as");
    }

    @Test
    void withoutFeaturesAModelFitsOnlyItsOwnNodes() {
        Graph bare = Graph.of(GRAPH.adjacency()).withLabels(GRAPH.labels(), GRAPH.classCount());
        Function<String, Dataset> called = prefix -> new Dataset(
                "bare",
                bare,
                NAMED.nodeIds().stream().map(prefix::concat).toList(),
                NAMED.classNames(),
                List.of(),
                List.of());
        Network network = Victims.CATALOGUE.parse("gcn:epochs=2").train(bare, Split.stratified(bare, 0.4, 0.2, 1), 1);
        Path file = folder.resolve("bare.safetensors");
        ModelFile.of(network, called.apply("a")).write(file);
        assertThat(ModelSource.of(file).load(called.apply("a")).network()).isEqualTo(network);
        assertThatThrownBy(() -> ModelSource.of(file).load(called.apply("b"))).hasMessageContaining("the same nodes");
    }

    @Test
    void aLaterFormatIsRefused() throws IOException {
        ModelSource source = written(trained("gcn"));
        String text = Files.readString(source.file(), ISO_8859_1);
        Files.writeString(source.file(), text.replace("version\":\"2", "version\":\"3"), ISO_8859_1);
        assertThatThrownBy(() -> source.load(NAMED)).hasMessageContaining("please upgrade");
    }

    @Test
    void logitsAreWrittenUnderTheUsersNames() throws IOException {
        DenseMatrix logits = DenseMatrix.of(2, 2, -1.5f, 2, 0.1f, -3e-9f);
        List<String> ids = List.of("a,b", "=1+1");
        List<String> classes = List.of("@ash", "elm");
        Logits.write(folder.resolve("out.CSV"), logits, ids, classes);
        Logits.write(folder.resolve("out.npy"), logits, ids, classes);
        assertThat(Files.readAllLines(folder.resolve("out.CSV")))
                .containsExactly("node,'@ash,elm", "\"a,b\",-1.5,2.0", "'=1+1,0.1,-3.0E-9");
        assertThat(NpyArray.read(folder.resolve("out.npy")).matrix()).isEqualTo(logits);
        assertThatThrownBy(() -> Logits.checkName(Path.of("out.txt"))).hasMessageContaining(".npy or .csv");
    }
}

package dev.gnaw.io.model;

import static dev.gnaw.io.model.Fixtures.DATASET;
import static dev.gnaw.io.model.Fixtures.GRAPH;
import static dev.gnaw.io.model.Fixtures.assertLogits;
import static dev.gnaw.io.model.Fixtures.logits;
import static dev.gnaw.io.model.Fixtures.saved;
import static dev.gnaw.io.model.Fixtures.softmax;
import static dev.gnaw.io.model.Fixtures.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.autodiff.Activation;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.EdgeCleanup;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Network;
import dev.gnaw.model.Normalisation;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelSourceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "checkpoint.pt, gcn:activation=relu",
        "protocol4.pt, gcn:activation=relu",
        "extras.pt, gcn:activation=relu",
        "extras-protocol4.pt, gcn:activation=relu",
        "in-namespace.pt, gcn:activation=relu",
        "views.pt, gcn:activation=relu",
        "double.pt, GCN:act=ReLU:num_layers=2:hidden_channels=5",
        "half.pt, gcn:activation=relu",
        "bfloat.safetensors, gcn:activation=relu",
        "no-bias.pt, gcn:activation=relu",
        "normalised.pt, gcn:activation=relu:normalize=pyg",
        "one-layer.pt, gcn",
        "deep.safetensors, gcn:activation=tanh",
        "uneven.safetensors, gcn:activation=gelu",
        "gat.safetensors, gat:activation=elu",
        "gat-no-bias.pt, gat:activation=elu:negative_slope=0.1",
        "gat-src-dst.pt, gat:activation=elu",
        "gat-l-r.pt, gat:activation=elu",
        "sage.pt, GraphSAGE:activation=leaky_relu",
        "sage-no-root.pt, sage:activation=relu",
        "sgc.pt, sgc:K=3:normalize=l2",
        "appnp.pt, appnp:k=5:alpha=0.2:activation=silu",
        "mlp.pt, mlp:activation=sigmoid"
    })
    void aSpecOrAnyFormOfTheOutputGivesTheModel(String name, String spec) {
        DenseMatrix logits = logits(name);
        Network stated = source(name).withSpec(spec).load(DATASET).network();
        assertLogits(stated, GRAPH, logits);
        for (DenseMatrix output :
                List.of(logits, softmax(logits), softmax(logits).map(Math::log))) {
            ModelSource checked = source(name).withLogits(saved(output, folder));
            assertThat(checked.load(DATASET).network()).isEqualTo(stated);
            assertThat(checked.withSpec(spec).load(DATASET).network()).isEqualTo(stated);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "views.pt | | --model-spec gcn:activation=relu (",
                "sgc.pt | | --model-spec sgc:hops=2 ",
                "appnp.pt | | --model-spec appnp:activation=relu:hops=10:alpha=0.1 or --model-spec mlp:activation=relu",
                "one-layer.pt | | --model-spec gcn (",
                "views.pt | gcn | --model-spec gcn:activation=relu",
                "appnp.pt | appnp:K=5:activation=elu | settings alpha, and",
                "views.pt | gat:activation=elu | can only be read as gcn",
                "views.pt | gcn:activation=relu:hidden=16 | says hidden=16, but the file has hidden=5",
                "views.pt | gcn:activaton=relu | did you mean",
                "unordered.safetensors | gcn:activation=relu | keeps no order",
                "batch-norm.pt | gcn:activation=relu | would use (norms.0.module.weight",
                "head.pt | gcn:activation=relu | would use (lin.weight)",
                "gat-v2.pt | gat:activation=relu | --model-command",
                "gat-bipartite.pt | gat | different matrices for sources and targets",
                "two-models.pt | gcn:activation=relu | several sets of weights (under model, ema)",
                "whole.pt | mlp | torch.save(model.state_dict(), path)",
                "whole-and-state.pt | gcn:activation=relu | it holds a whole model",
                "idle-loss.pt | gcn:activation=relu | (loss.weight); if the model's output does not depend on them",
                "views.pt | gcn:activation=relu:bias=false | says bias=false, but the file has bias=true",
                "binary-gcn.pt | gcn:activation=relu | the model has 2 classes, but the graph has 3",
                "legacy.pt | gcn:activation=relu | before 1.6",
                "generate.py | gcn | neither a PyTorch nor a safetensors file",
                "graph.npz | gcn | not a PyTorch file",
                "absent.pt | gcn | no such file"
            })
    void whatIsUnknownOrUnusableIsRefused(String name, String spec, String message) {
        assertRefused(source(name).withSpec(spec), DATASET, message);
    }

    @ParameterizedTest
    @CsvSource({
        "binary-gcn.pt, gcn:activation=relu",
        "binary-gat.pt, gat:activation=elu",
        "binary-sage.safetensors, sage:activation=relu",
        "binary-sgc.pt, sgc:hops=2",
        "binary-appnp.pt, appnp:activation=relu:hops=10:alpha=0.1"
    })
    void oneOutputIsTheLogitOfTheSecondClass(String name, String spec) {
        Dataset binary = Dataset.of("binary", GRAPH.withLabels(new int[GRAPH.nodeCount()], 2));
        DenseMatrix z = logits(name);
        Network stated = source(name).withSpec(spec).load(binary).network();
        assertLogits(stated, GRAPH, DenseMatrix.tabulate(z.rows(), 2, (node, c) -> c * z.get(node, 0)));

        DenseMatrix probabilities = z.map(value -> 1 / (1 + Math.exp(-value)));
        Path file = folder.resolve("scores.npy");
        for (DenseMatrix scores : List.of(z, probabilities, probabilities.map(Math::log))) {
            for (Npy array : List.of(Npy.of(scores), Npy.floats(node -> scores.get(node, 0), z.rows()))) {
                array.write(file);
                assertThat(source(name).withLogits(file).load(binary).network()).isEqualTo(stated);
            }
        }
        Npy.of(new int[z.rows()]).write(file);
        assertRefused(source(name).withLogits(file), binary, "one column of floating-point scores");
    }

    @Test
    void probabilitiesThatRoundToOneStillConfirmAModel() {
        Graph loud = GRAPH.withFeatures(GRAPH.features().toDense().map(value -> 200 * value - 30))
                .withLabels(new int[GRAPH.nodeCount()], 2);
        Dataset dataset = Dataset.of("loud", loud);
        ModelSource source = source("binary-sgc.pt");
        Network stated = source.withSpec("sgc:hops=2").load(dataset).network();
        DenseMatrix both = softmax(stated.predict(loud).logits());
        DenseMatrix second = DenseMatrix.tabulate(both.rows(), 1, (node, c) -> both.get(node, 1));
        assertThat(second.toArray()).contains(1f);
        assertThat(source.withLogits(saved(second, folder)).load(dataset).network())
                .isEqualTo(stated);
    }

    @ParameterizedTest
    @CsvSource({
        "idle-loss.pt, loss.weight",
        "idle-buffers.pt, 'steps, scale, adj'",
        "idle-norm.safetensors, norm.bias",
        "idle-layer.pt, conv3.bias",
        "idle-head.pt, head.weight"
    })
    void tensorsThatTheLogitsProveIdleAreLeftOutAndNamed(String name, String idle) {
        LoadedModel model = withOwnLogits(name).load(DATASET);
        assertLogits(model.network(), GRAPH, logits(name));
        assertThat(model.notes()).anyMatch(note -> note.startsWith("Left out " + idle));
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch-norm.pt", "head.pt", "gat-v2.pt"})
    void tensorsThatShapeTheLogitsAreNotLeftOut(String name) {
        assertRefused(withOwnLogits(name), DATASET, "does not reproduce --model-logits without them");
    }

    @ParameterizedTest
    @CsvSource({
        "3, 0, 0, false, 3 one-way edges",
        "0, 1, 0, false, 1 repeated edge",
        "0, 0, 30, false, 30 self-loops",
        "0, 0, 0, true, edge weights"
    })
    void whereTheFileHasOtherEdgesOnlyLogitsWillDo(
            int oneWay, int repeated, int loops, boolean weighted, String found) {
        Dataset cleaned = new Dataset(
                "cleaned",
                GRAPH,
                DATASET.nodeIds(),
                DATASET.classNames(),
                List.of(),
                List.of(),
                "",
                DATASET.kinds(),
                DATASET.features(),
                new EdgeCleanup(oneWay, repeated, loops, weighted));
        assertRefused(source("views.pt").withSpec("gcn:activation=relu"), cleaned, found);
        assertRefused(withOwnLogits("sage-max.pt"), cleaned, found);
        assertLogits(withOwnLogits("views.pt").load(cleaned).network(), GRAPH, logits("views.pt"));
        assertLogits(
                source("mlp.pt")
                        .withSpec("mlp:activation=sigmoid")
                        .load(cleaned)
                        .network(),
                GRAPH,
                logits("mlp.pt"));
    }

    @Test
    void theIdentityTellsApartTheModelsThatOneFileCanBe() {
        ModelSource source = source("views.pt");
        LoadedModel tanh = source.withSpec("gcn:activation=tanh").load(DATASET);
        Path itsLogits = saved(tanh.network().predict(GRAPH).logits(), folder);
        assertThat(source.withLogits(itsLogits).load(DATASET).identity())
                .isEqualTo(tanh.identity())
                .contains("gcn:", "activation=tanh")
                .isNotEqualTo(withOwnLogits("views.pt").load(DATASET).identity());
    }

    @Test
    void aSpecMaySayThatThereAreNoBiases() {
        LoadedModel model =
                source("no-bias.pt").withSpec("gcn:activation=relu:bias=false").load(DATASET);
        assertLogits(model.network(), GRAPH, logits("no-bias.pt"));
        assertThat(model.network().weights()).hasSize(2);
    }

    @Test
    void logitsCompleteAndConfirmASpec() {
        assertLogits(
                withOwnLogits("appnp.pt").withSpec("appnp:K=5").load(DATASET).network(), GRAPH, logits("appnp.pt"));
        assertThat(withOwnLogits("unordered.safetensors").load(DATASET).notes())
                .anyMatch(note -> note.contains("start (9 to 4), one (4 to 4), two (4 to 4), end (4 to 3)"));
    }

    @ParameterizedTest
    @EnumSource
    void theSearchIsNotMisledByUnusualPropagation(Activation activation) {
        ModelSource source = source("appnp.pt");
        Network stated = source.withSpec("appnp:hops=20:alpha=0.05:activation=" + activation)
                .load(DATASET)
                .network();
        assertThat(source.withLogits(saved(stated.predict(GRAPH).logits(), folder))
                        .load(DATASET)
                        .network())
                .isEqualTo(stated);
    }

    @Test
    void logitsExposeAWrongSpecAndNameTheRightOne() {
        assertRefused(
                withOwnLogits("normalised.pt").withSpec("gcn:activation=relu"),
                DATASET,
                "--model-spec gcn:activation=relu:normalize=pyg does");
        assertRefused(withOwnLogits("sage.pt").withSpec("sage:activation=relu"), DATASET, "activation=leaky-relu");
    }

    @Test
    void logitsOfAnotherModelOrGraphAreRefused() {
        assertRefused(withOwnLogits("sage-max.pt"), DATASET, "no common settings reproduce");
        assertRefused(
                source("views.pt").withLogits(saved(logits("views.pt").resized(31), folder)),
                DATASET,
                "the shape is (31, 3), but it must be (30, 3)");
    }

    @Test
    void settingsThatTheLogitsCannotTellApartAreNamed() {
        Graph scaled = GRAPH.withFeatures(Normalisation.L2.apply(GRAPH.features()));
        assertThat(withOwnLogits("sgc.pt").load(Dataset.of("scaled", scaled)).notes())
                .anyMatch(note -> note.startsWith("The settings are sgc:hops=3:normalize=none"))
                .anyMatch(note -> note.startsWith("sgc:hops=3:normalize=l2 gives the same logits"));
    }

    @Test
    void aModelMustFitTheGraph() {
        ModelSource model = source("views.pt").withSpec("gcn:activation=relu");
        assertRefused(
                model,
                Dataset.of("narrow", GRAPH.withFeatures(new DenseMatrix(30, 5))),
                "the model reads 9 features a node, but the graph has 5");
        assertRefused(
                model,
                Dataset.of("more", GRAPH.withLabels(GRAPH.labels(), 4)),
                "the model has 3 classes, but the graph has 4");
        Graph unlabelled = Graph.of(GRAPH.adjacency()).withFeatures(GRAPH.features());
        assertThat(model.load(Dataset.of("unlabelled", unlabelled)).classNames())
                .containsExactly("0", "1", "2");
    }

    @Test
    void saysWhatWasReadAndWhatWasNotChecked() {
        ModelSource source = source("gat.safetensors").withSpec("gat:activation=elu");
        LoadedModel model = source.load(DATASET);
        assertThat(String.join(" ", model.notes()))
                .contains("conv1 (9 to 8), conv2 (8 to 3)", "not checked", "features as they are", "Training it again");
        assertThat(model.checksum())
                .matches("[0-9a-f]{64}")
                .isNotEqualTo(withOwnLogits("views.pt").load(DATASET).checksum());
    }

    @Test
    void aModelFromElsewhereReadsTheFeaturesAsTheyAre() {
        Path edges = folder.resolve("edges.csv");
        Path nodes = folder.resolve("nodes.csv");
        AtomicFile.write(edges, "source,target\na,b\n");
        AtomicFile.write(nodes, "id,amount\na,500.5\nb,900.5\n");
        Dataset read = source("gat.safetensors")
                .prepare(GraphSource.of(edges.toString()).withNodes(nodes))
                .load();
        assertThat(read.graph().features().toDense().toArray()).containsExactly(500.5f, 900.5f);
    }

    private ModelSource withOwnLogits(String name) {
        return source(name).withLogits(saved(logits(name), folder));
    }

    private static void assertRefused(ModelSource source, Dataset dataset, String message) {
        assertThatThrownBy(() -> source.load(dataset))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }
}

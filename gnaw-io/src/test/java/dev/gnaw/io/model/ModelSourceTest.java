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
import dev.gnaw.graph.Graph;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.graph.GraphSource;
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

class ModelSourceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "checkpoint.pt, gcn:activation=relu",
        "protocol4.pt, gcn:activation=relu",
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
                "legacy.pt | gcn:activation=relu | before 1.6",
                "generate.py | gcn | neither a PyTorch nor a safetensors file",
                "graph.npz | gcn | not a PyTorch file",
                "absent.pt | gcn | no such file"
            })
    void whatIsUnknownOrUnusableIsRefused(String name, String spec, String message) {
        assertRefused(source(name).withSpec(spec), DATASET, message);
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

package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.torch.StateDict;
import dev.gnaw.model.Network;
import dev.gnaw.model.Victims;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a user can say about their weights. A file that Gnaw did not write needs a spec, logits or both.
 *
 * @param file a PyTorch {@code state_dict}, alone or in a checkpoint, or a safetensors file
 * @param spec the kind of model and the settings that weights do not record, such as {@code gat:activation=elu}
 * @param logits an npy file of the model's output on the clean graph
 */
public record ModelSource(
        Path file, @Nullable String spec, @Nullable Path logits) {
    /** With no options. */
    public static ModelSource of(Path file) {
        return new ModelSource(file, null, null);
    }

    public ModelSource withSpec(String text) {
        return new ModelSource(file, text, logits);
    }

    public ModelSource withLogits(Path output) {
        return new ModelSource(file, spec, output);
    }

    /**
     * The graph's source, set to give the features that this model was trained on: as they are in the files for a model
     * from elsewhere, and encoded and scaled as in its training for one of ours.
     */
    public GraphSource prepare(GraphSource graph) {
        StateDict weights = StateDict.read(Input.of(file));
        return FileException.naming(
                file.toString(),
                () -> ModelFile.isOurs(weights)
                        ? graph.withEncoding(ModelFile.read(weights).encoding())
                        : graph.withRawFeatures());
    }

    /**
     * Returns the model, ready to run on this data set.
     *
     * @throws InputException if the file cannot be read, does not fit the data set, or leaves in doubt which model it is
     */
    public LoadedModel load(Dataset dataset) {
        ModelSpec stated = spec == null ? null : ModelSpec.parse(spec);
        StateDict weights = StateDict.read(Input.of(file));
        return FileException.naming(
                file.toString(),
                () -> ModelFile.isOurs(weights) ? own(weights, stated, dataset) : foreign(weights, stated, dataset));
    }

    private LoadedModel foreign(StateDict weights, @Nullable ModelSpec stated, Dataset dataset) {
        Importer importer = new Importer(weights, dataset, stated);
        Importer.Result result = logits == null ? importer.fromSpec() : importer.fromLogits(Input.of(logits));
        List<String> classNames = dataset.graph().classCount() > 0
                ? dataset.classNames()
                : Dataset.numbers(result.stack().classes());
        List<String> notes = new ArrayList<>(result.notes());
        if (!areNumbers(classNames)) {
            notes.add("Its outputs are taken to be the classes in this order: " + StateDict.list(classNames) + ".");
        }
        String identity = Victims.CATALOGUE.spell(result.network().architecture()) + " from "
                + result.stack().describe();
        return new LoadedModel(result.network(), classNames, notes, checksum(), identity, Optional.empty());
    }

    private LoadedModel own(StateDict weights, @Nullable ModelSpec stated, Dataset dataset) {
        Graph graph = dataset.graph();
        ModelFile model = ModelFile.read(weights);
        Network network = model.network();
        if (!model.size().fits(graph)) {
            throw model.size().misfit(graph);
        }
        model.requireFeaturesOf(dataset);
        boolean named = !areNumbers(dataset.classNames());
        InputException.require(
                !named || areNumbers(model.classNames()) || model.classNames().equals(dataset.classNames()),
                "the model's classes are %s, but the graph's are %s",
                StateDict.list(model.classNames()),
                StateDict.list(dataset.classNames()));
        if (stated != null) {
            stated.requireAgreement(network.architecture());
        }
        if (logits != null) {
            Logits wanted = Logits.read(
                    Input.of(logits), graph.nodeCount(), model.size().classes());
            InputException.require(
                    wanted.gapTo(network.predict(graph).logits()).largest()
                            <= weights.tolerance(network.weights().keySet()),
                    "with the settings that it records, it does not reproduce --model-logits on this graph");
        }
        List<String> notes = new ArrayList<>();
        String settings = Victims.CATALOGUE.spell(network.architecture());
        notes.add("The file records its settings: " + settings + ".");
        if (graph.classCount() > 0 && !model.classNames().equals(dataset.classNames())) {
            notes.add("Its classes " + StateDict.list(model.classNames()) + " are taken to be the graph's "
                    + StateDict.list(dataset.classNames()) + ", in this order.");
        }
        return new LoadedModel(
                network,
                named ? dataset.classNames() : model.classNames(),
                notes,
                checksum(),
                settings,
                model.splitOn(dataset));
    }

    /** Classes that go by their numbers, as in an attacked graph, could be any. */
    private static boolean areNumbers(List<String> classNames) {
        return classNames.equals(Dataset.numbers(classNames.size()));
    }

    private String checksum() {
        return Input.of(file).read(DigestUtils::sha256Hex);
    }
}

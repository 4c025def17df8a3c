package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Split;
import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.torch.Safetensors;
import dev.gnaw.io.torch.Safetensors.Floats;
import dev.gnaw.io.torch.StateDict;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Network;
import dev.gnaw.model.Parameter;
import dev.gnaw.model.Victims;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * A network of ours as a safetensors file. Its names and shapes are those of the matching PyTorch Geometric model, and
 * its metadata holds all the settings, so that it needs no spec.
 *
 * @param encoding the {@link Dataset#encoding} that it was trained on
 * @param nodes a checksum of the nodes' ids where, for lack of features, it has weights for each node; otherwise empty
 * @param split the ids of the nodes that it was trained, validated and tested on, packed; empty if they are not known
 */
public record ModelFile(
        Network network, int features, List<String> classNames, String encoding, String nodes, String split) {
    private static final JsonMapper JSON = JsonMapper.shared();
    /** Version 2 has settings in {@link #VICTIM_KEY} that a reader of version 1 does not know. */
    private static final int VERSION = 2;

    private static final String VERSION_KEY = "gnaw_version";
    private static final String VICTIM_KEY = "gnaw_victim";
    private static final String FEATURES_KEY = "gnaw_features";
    private static final String CLASSES_KEY = "gnaw_classes";
    private static final String ENCODING_KEY = "gnaw_encoding";
    private static final String NODES_KEY = "gnaw_nodes";
    private static final String SPLIT_KEY = "gnaw_split";

    public ModelFile {
        classNames = List.copyOf(classNames);
        if (!hasOwnShapes(network, new ModelSize(features, classNames.size()))) {
            throw new IllegalArgumentException("the weights are not those that the settings describe");
        }
    }

    /** Returns the file of a network that was trained on this split, so that an audit can keep to its test nodes. */
    public static ModelFile of(Network network, Dataset dataset, Split split) {
        return of(network, dataset, RecordedSplit.of(dataset, split).encode());
    }

    /** Returns the file of a network that was trained on this data set, with no record of the split. */
    public static ModelFile of(Network network, Dataset dataset) {
        return of(network, dataset, "");
    }

    private static ModelFile of(Network network, Dataset dataset, String split) {
        return new ModelFile(
                network,
                dataset.graph().features().columns(),
                dataset.classNames(),
                dataset.encoding(),
                nodesOf(dataset),
                split);
    }

    Optional<Split> splitOn(Dataset dataset) {
        return split.isEmpty() ? Optional.empty() : RecordedSplit.decode(split).on(dataset);
    }

    /** Nodes that go by their numbers, as in an attacked graph, could be any. */
    private static String nodesOf(Dataset dataset) {
        List<String> ids = dataset.nodeIds();
        return dataset.graph().hasFeatures() || ids.equals(Dataset.numbers(ids.size()))
                ? ""
                : DigestUtils.sha256Hex(String.join("\n", ids));
    }

    /** Refuses features that are as many as those of its training, but mean something else. */
    void requireFeaturesOf(Dataset dataset) {
        InputException.require(
                encoding.equals(dataset.encoding()),
                "the graph's features are not encoded and scaled as in the model's training; give the kind of files"
                        + " that it was trained on, and in Java load them through ModelSource.prepare");
        String theirs = nodesOf(dataset);
        InputException.require(
                nodes.isEmpty() || theirs.isEmpty() || nodes.equals(theirs),
                "the model was trained without features, so it fits only the same nodes in the same order");
    }

    /** Writes the file whole or not at all. The same network gives the same bytes. */
    public void write(Path file) {
        Map<String, Floats> tensors = new LinkedHashMap<>();
        for (Parameter parameter : parameters(network.architecture(), size())) {
            DenseMatrix weight = network.weight(parameter.name());
            tensors.put(
                    parameter.name(),
                    new Floats(storedShape(parameter), (isOutByIn(parameter) ? weight.transpose() : weight).toArray()));
        }
        Map<String, String> metadata = new HashMap<>();
        metadata.put("format", "pt");
        metadata.put(VERSION_KEY, Integer.toString(VERSION));
        metadata.put(VICTIM_KEY, Victims.CATALOGUE.spell(network.architecture()));
        metadata.put(FEATURES_KEY, Integer.toString(features));
        metadata.put(CLASSES_KEY, JSON.writeValueAsString(classNames));
        metadata.put(ENCODING_KEY, encoding);
        metadata.put(NODES_KEY, nodes);
        metadata.put(SPLIT_KEY, split);
        AtomicFile.write(file, out -> Safetensors.write(out, tensors, metadata));
    }

    static boolean isOurs(StateDict file) {
        return file.metadata().containsKey(VERSION_KEY);
    }

    static ModelFile read(StateDict file) {
        try {
            InputException.require(
                    Integer.parseInt(metadata(file, VERSION_KEY)) <= VERSION,
                    "a later release of Gnaw wrote this file; please upgrade");
            Architecture architecture = Victims.CATALOGUE.parse(metadata(file, VICTIM_KEY));
            List<String> classNames = JSON.readTree(metadata(file, CLASSES_KEY))
                    .valueStream()
                    .map(name -> name.asString())
                    .toList();
            ModelSize size = new ModelSize(Integer.parseInt(metadata(file, FEATURES_KEY)), classNames.size());
            return new ModelFile(
                    new Network(architecture, weights(file, parameters(architecture, size))),
                    size.features(),
                    classNames,
                    metadata(file, ENCODING_KEY),
                    metadata(file, NODES_KEY),
                    file.metadata().getOrDefault(SPLIT_KEY, ""));
        } catch (NumberFormatException | JacksonException e) {
            throw new InputException("its metadata is damaged", e);
        }
    }

    private static String metadata(StateDict file, String key) {
        String value = file.metadata().get(key);
        if (value == null) {
            throw new InputException("its metadata lacks " + key);
        }
        return value;
    }

    private static Map<String, DenseMatrix> weights(StateDict file, List<Parameter> parameters) {
        Map<String, DenseMatrix> weights = new LinkedHashMap<>();
        for (Parameter parameter : parameters) {
            String name = parameter.name();
            InputException.require(
                    file.has(name) && file.get(name).hasShape(storedShape(parameter)),
                    "its settings call for a tensor %s of shape %s, which it lacks",
                    name,
                    Arrays.toString(storedShape(parameter)));
            weights.put(name, file.matrix(name, isOutByIn(parameter)));
        }
        List<String> unused = file.tensors().keySet().stream()
                .filter(name -> !weights.containsKey(name))
                .toList();
        InputException.require(
                unused.isEmpty(), "it has parameters that its settings do not use: %s", StateDict.list(unused));
        return weights;
    }

    ModelSize size() {
        return new ModelSize(features, classNames.size());
    }

    /** Whether the weights are shaped as the architecture would make them. */
    static boolean hasOwnShapes(Network network, ModelSize size) {
        List<Parameter> parameters = parameters(network.architecture(), size);
        return parameters.size() == network.weights().size()
                && parameters.stream().allMatch(parameter -> {
                    DenseMatrix weight = network.weights().get(parameter.name());
                    return weight != null
                            && weight.rows() == parameter.rows()
                            && weight.columns() == parameter.columns();
                });
    }

    private static List<Parameter> parameters(Architecture architecture, ModelSize size) {
        return architecture.parameters(size.features(), size.classes());
    }

    private static boolean isOutByIn(Parameter parameter) {
        return parameter.name().endsWith(".weight");
    }

    private static int[] storedShape(Parameter parameter) {
        if (isOutByIn(parameter)) {
            return new int[] {parameter.columns(), parameter.rows()};
        } else if (parameter.name().contains(".att_")) {
            return new int[] {1, parameter.rows(), parameter.columns()};
        } else if (parameter.name().endsWith(".bias") && parameter.rows() == 1) {
            return new int[] {parameter.columns()};
        }
        return new int[] {parameter.rows(), parameter.columns()};
    }
}

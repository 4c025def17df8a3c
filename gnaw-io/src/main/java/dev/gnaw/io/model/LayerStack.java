package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.Limits;
import dev.gnaw.io.torch.StateDict;
import dev.gnaw.math.DenseMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One way to read a file's tensors as a stack of layers, each feeding the next.
 *
 * @param outputs of the last layer. A single one is the logit of the second of two classes
 */
record LayerStack(StateDict file, ParameterNames names, List<StoredLayer> layers, int outputs) {
    static final String OTHER_MODELS = "audit such a model through --model-command";

    private static final int MOST_LAYERS = 64;

    /**
     * The stacks of the wanted kinds that use every tensor and fit the graph, the likeliest first.
     *
     * @throws InputException if there is none
     */
    static List<LayerStack> whole(StateDict file, Graph graph, Predicate<String> wanted) {
        List<LayerStack> possible = ParameterNames.KNOWN.stream()
                .filter(names -> names.unused(file, names.prefixes(file)).isEmpty())
                .flatMap(names -> of(file, names, names.prefixes(file), graph).stream())
                .toList();
        InputException.require(
                !possible.isEmpty(),
                "its shapes are not those of layers that each feed the next (%s); %s",
                StateDict.list(file.tensors().keySet().stream()
                        .map(name -> name + " " + Arrays.toString(file.get(name).shape()))
                        .toList()),
                OTHER_MODELS);
        List<LayerStack> named =
                possible.stream().filter(stack -> wanted.test(stack.kind())).toList();
        InputException.require(
                !named.isEmpty(),
                "--model-spec names another kind of model: these weights can only be read as %s",
                possible.stream().map(LayerStack::kind).distinct().collect(Collectors.joining(" or ")));
        List<LayerStack> fitting =
                named.stream().filter(stack -> stack.size().fits(graph)).toList();
        if (fitting.isEmpty()) {
            throw named.get(0).size().misfit(graph);
        }
        return fitting;
    }

    /**
     * Every stack that fits the graph, even if it leaves out stray tensors or a layer that was declared and never called.
     * Those that leave out the least come first. Only logits can tell whether one is the model.
     */
    static List<LayerStack> wholeOrPartial(StateDict file, Graph graph) {
        return ParameterNames.KNOWN.stream()
                .flatMap(names -> allOrAllButOne(names.prefixes(file))
                        .flatMap(prefixes -> of(file, names, prefixes, graph).stream()))
                .filter(stack -> stack.size().fits(graph))
                .sorted(Comparator.comparingInt(stack -> stack.unused().size()))
                .toList();
    }

    private static Stream<List<String>> allOrAllButOne(List<String> prefixes) {
        Limits.check(prefixes.size(), MOST_LAYERS, "layers");
        return Stream.concat(
                Stream.of(prefixes),
                prefixes.stream()
                        .map(idle -> prefixes.stream()
                                .filter(other -> !other.equals(idle))
                                .toList()));
    }

    private static Optional<LayerStack> of(StateDict file, ParameterNames names, List<String> prefixes, Graph graph) {
        Limits.check(prefixes.size(), MOST_LAYERS, "layers");
        List<StoredLayer> layers = prefixes.stream()
                .map(prefix -> new StoredLayer(file, names, prefix))
                .toList();
        if (layers.isEmpty()
                || (names.isSingleLayer() && layers.size() > 1)
                || !layers.stream().allMatch(StoredLayer::isConsistent)) {
            return Optional.empty();
        }
        List<String> families = layers.stream().map(StoredLayer::family).toList();
        List<StoredLayer> byName = layers.stream()
                .sorted(Comparator.<StoredLayer>comparingInt(layer -> families.indexOf(layer.family()))
                        .thenComparing(StoredLayer.BY_NUMBER))
                .toList();
        return Stream.concat(Stream.of(byName), byName.stream().map(first -> byWidth(first, byName)))
                .filter(LayerStack::feedEachOther)
                .map(order -> new LayerStack(
                        file, names, order, order.get(order.size() - 1).outputs(graph.classCount())))
                .min(Comparator.comparing(stack -> !stack.size().fits(graph)));
    }

    /** Follows the widths from the first layer. A layer that keeps the width has to come before one that leaves it. */
    private static List<StoredLayer> byWidth(StoredLayer first, List<StoredLayer> layers) {
        List<StoredLayer> order = new ArrayList<>();
        List<StoredLayer> left = new ArrayList<>(layers);
        for (StoredLayer next = first; next != null; ) {
            StoredLayer last = next;
            order.add(last);
            left.removeIf(layer -> layer.prefix().equals(last.prefix()));
            next = left.stream()
                    .min(Comparator.comparing((StoredLayer layer) -> !last.canGive(layer.inputs()))
                            .thenComparing(layer -> !layer.canGive(layer.inputs())))
                    .orElse(null);
        }
        return order;
    }

    private static boolean feedEachOther(List<StoredLayer> order) {
        return IntStream.range(1, order.size())
                .allMatch(i -> order.get(i - 1).canGive(order.get(i).inputs()));
    }

    String kind() {
        return names.kind();
    }

    boolean hasOneOutput() {
        return outputs == 1;
    }

    int classes() {
        return hasOneOutput() ? 2 : outputs;
    }

    ModelSize size() {
        return new ModelSize(layers.get(0).inputs(), classes());
    }

    /** The file's tensors that it does not read. */
    List<String> unused() {
        return names.unused(file, layers.stream().map(StoredLayer::prefix).toList());
    }

    /** How far rounding may move its logits. */
    double tolerance() {
        List<String> used = new ArrayList<>(file.tensors().keySet());
        used.removeAll(unused());
        return file.tolerance(used);
    }

    /** Whether two layers could change places, with no number in their names to say which is first. */
    boolean hasInterchangeableLayers() {
        return layers.stream()
                .anyMatch(one -> layers.stream()
                        .anyMatch(other -> one.inputs() == other.inputs()
                                && one.width() == other.width()
                                && !one.family().equals(other.family())));
    }

    /** The settings that the shapes give away. The hidden layers are described by the first. */
    Map<String, Object> settings() {
        Map<String, Object> settings = new HashMap<>(Map.of("layers", layers.size()));
        if (layers.size() > 1) {
            StoredLayer first = layers.get(0);
            settings.put("hidden", first.width() / first.heads());
            settings.put("heads", first.heads());
        }
        if (layers.stream().anyMatch(StoredLayer::hasBias)) {
            settings.put("bias", true);
        }
        return settings;
    }

    /** The weights under our names, with a column for each class. */
    Map<String, DenseMatrix> weights() {
        Map<String, DenseMatrix> weights = new LinkedHashMap<>();
        for (int i = 0; i < layers.size(); i++) {
            Map<String, DenseMatrix> layer = layers.get(i).weights(i + 1, outputs(i));
            if (hasOneOutput() && i == layers.size() - 1) {
                layer.replaceAll((name, weight) -> afterZeros(weight));
            }
            weights.putAll(layer);
        }
        return weights;
    }

    /** Puts a column of zeros before each head's column: {@code softmax([0, z]) = [1 - sigmoid(z), sigmoid(z)]}. */
    private static DenseMatrix afterZeros(DenseMatrix weight) {
        return DenseMatrix.tabulate(
                weight.rows(), 2 * weight.columns(), (i, j) -> j % 2 == 0 ? 0 : weight.get(i, j / 2));
    }

    /** Such as "conv1 (1433 to 16), conv2 (16 to 7)". */
    String describe() {
        return IntStream.range(0, layers.size())
                .mapToObj(i -> layers.get(i).name() + " (" + layers.get(i).inputs() + " to " + outputs(i) + ")")
                .collect(Collectors.joining(", "));
    }

    private int outputs(int layer) {
        return layer + 1 < layers.size() ? layers.get(layer + 1).inputs() : outputs;
    }
}

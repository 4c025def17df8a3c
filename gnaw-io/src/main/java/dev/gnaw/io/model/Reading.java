package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.Limits;
import dev.gnaw.math.DenseMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One way to read all of a file's tensors as a stack of layers, each feeding the next. */
record Reading(Layout layout, List<StoredLayer> layers, int classes) {
    static final String OTHER_MODELS = "audit such a model through --model-command";

    private static final int MOST_LAYERS = 64;

    /** Every reading of the wanted kinds that fits the graph, the likeliest first. There is at least one. */
    static List<Reading> all(StateDict file, Graph graph, Predicate<String> wanted) {
        List<Reading> possible = possible(file, graph);
        List<Reading> named =
                possible.stream().filter(reading -> wanted.test(reading.kind())).toList();
        InputException.require(
                !named.isEmpty(),
                "--model-spec names another kind of model: these weights can only be read as %s",
                possible.stream().map(Reading::kind).distinct().collect(Collectors.joining(" or ")));
        List<Reading> fitting =
                named.stream().filter(reading -> reading.size().fits(graph)).toList();
        if (fitting.isEmpty()) {
            throw named.get(0).size().misfit(graph);
        }
        return fitting;
    }

    private static List<Reading> possible(StateDict file, Graph graph) {
        List<String> unused = Layout.KNOWN.stream()
                .map(layout -> layout.unused(file))
                .min(Comparator.comparingInt(List::size))
                .orElseThrow();
        InputException.require(
                unused.isEmpty(),
                "it has parameters that no plain GCN, SGC, GAT, GraphSAGE, APPNP or MLP would use (%s); %s",
                StateDict.list(unused),
                OTHER_MODELS);
        List<Reading> readings = Layout.KNOWN.stream()
                .filter(layout -> layout.unused(file).isEmpty())
                .flatMap(layout -> of(file, layout, graph).stream())
                .toList();
        InputException.require(
                !readings.isEmpty(),
                "its shapes are not those of layers that each feed the next (%s); %s",
                StateDict.list(file.tensors().keySet().stream()
                        .map(name -> name + " " + Arrays.toString(file.get(name).shape()))
                        .toList()),
                OTHER_MODELS);
        return readings;
    }

    private static Optional<Reading> of(StateDict file, Layout layout, Graph graph) {
        List<StoredLayer> layers = layout.prefixes(file).stream()
                .map(prefix -> new StoredLayer(file, layout, prefix))
                .toList();
        Limits.check(layers.size(), MOST_LAYERS, "layers");
        if (!layers.stream().allMatch(StoredLayer::isConsistent)) {
            return Optional.empty();
        }
        List<String> families = layers.stream().map(StoredLayer::family).toList();
        List<StoredLayer> byName = layers.stream()
                .sorted(Comparator.<StoredLayer>comparingInt(layer -> families.indexOf(layer.family()))
                        .thenComparing(StoredLayer.BY_NUMBER))
                .toList();
        return Stream.concat(Stream.of(byName), byName.stream().map(first -> byWidth(first, byName)))
                .filter(Reading::feedEachOther)
                .map(order ->
                        new Reading(layout, order, order.get(order.size() - 1).outputs(graph.classCount())))
                .min(Comparator.comparing(reading -> !reading.size().fits(graph)));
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
        return layout.kind();
    }

    ModelSize size() {
        return new ModelSize(layers.get(0).inputs(), classes);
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
    Map<String, Integer> settings() {
        StoredLayer first = layers.get(0);
        return layers.size() == 1
                ? Map.of("layers", 1)
                : Map.of("layers", layers.size(), "hidden", first.width() / first.heads(), "heads", first.heads());
    }

    Map<String, DenseMatrix> weights() {
        Map<String, DenseMatrix> weights = new LinkedHashMap<>();
        for (int i = 0; i < layers.size(); i++) {
            layers.get(i).addTo(weights, i + 1, outputs(i));
        }
        return weights;
    }

    /** Such as "conv1 (1433 to 16), conv2 (16 to 7)". */
    String describe() {
        return IntStream.range(0, layers.size())
                .mapToObj(i -> layers.get(i).name() + " (" + layers.get(i).inputs() + " to " + outputs(i) + ")")
                .collect(Collectors.joining(", "));
    }

    private int outputs(int layer) {
        return layer + 1 < layers.size() ? layers.get(layer + 1).inputs() : classes;
    }
}

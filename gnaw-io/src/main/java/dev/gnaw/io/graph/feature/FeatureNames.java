package dev.gnaw.io.graph.feature;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Feature;
import dev.gnaw.io.graph.feature.FeatureEncoding.Kind;
import dev.gnaw.io.graph.feature.FeatureEncoding.Part;
import dev.gnaw.io.graph.feature.FeatureEncoding.Scale;
import dev.gnaw.io.graph.format.JsonTable;
import dev.gnaw.io.graph.raw.NodeTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Says where each feature came from. There can be millions, so each is made when it is asked for. */
public final class FeatureNames {
    private final Map<String, Integer> positions;

    /** Where each part's features start. */
    private final TreeMap<Integer, Part> starts = new TreeMap<>();

    private final Map<Integer, Scale> scales = new HashMap<>();

    private FeatureNames(FeatureEncoding encoding, Map<String, Integer> positions) {
        this.positions = positions;
        int start = 0;
        for (Part part : encoding.parts()) {
            starts.put(start, part);
            start += part.width();
        }
        encoding.scales().forEach(scale -> scales.put(scale.feature(), scale));
    }

    /** Returns the name and the units of each feature. The tables give the positions of the columns. */
    public static List<Feature> of(EncodedFeatures encoded, List<NodeTable> tables) {
        Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (NodeTable table : tables) {
            for (int at = 0; at < table.columns().size(); at++) {
                positions.putIfAbsent(table.columns().get(at).name(), at + 1);
            }
        }
        // A graph that Gnaw wrote has no table, and its columns are those of the encoding.
        List<Part> parts = encoded.encoding().parts();
        IntStream.range(0, parts.size())
                .forEach(at -> positions.putIfAbsent(parts.get(at).column(), at + 1));
        FeatureNames names = new FeatureNames(encoded.encoding(), positions);
        return Dataset.computed(encoded.features().matrix().columns(), names::get);
    }

    private Feature get(int index) {
        Feature origin = origin(index);
        Scale scale = scales.get(index);
        return scale == null
                ? origin
                : new Feature(origin.column(), origin.position(), origin.part(), scale.mean(), scale.factor());
    }

    private Feature origin(int index) {
        Map.Entry<Integer, Part> entry = starts.floorEntry(index);
        if (entry == null || index - entry.getKey() >= entry.getValue().width()) {
            return Feature.unnamed(index);
        }
        Part part = entry.getValue();
        int place = index - entry.getKey();
        if (part.kind() == Kind.MATRIX || part.column().equals(JsonTable.VALUE)) {
            return part.values().isEmpty()
                    ? Feature.unnamed(place)
                    : new Feature(part.values().get(place), place + 1, "", 0, 1);
        }
        String detail = switch (part.kind()) {
            case NUMBER -> "";
            case CATEGORY -> part.values().get(place);
            default -> "[" + place + "]";
        };
        return new Feature(part.column(), positions.getOrDefault(part.column(), 0), detail, 0, 1);
    }
}

package dev.gnaw.io.study;

import dev.gnaw.InputException;
import dev.gnaw.audit.Named;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.graph.Checksum;
import dev.gnaw.io.graph.GraphSource;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
/**
 * The user's files for one graph of a study, loaded.
 *
 * @param models the user's own models
 * @param checksums for each input, its SHA-256 and its name
 */
public record Inputs(Dataset data, List<Victim> models, List<Named<Graph>> replays, List<String> checksums) {
    /** Reads the graph, and nothing else. */
    public static Dataset graph(Options options) {
        Dataset data = options.read(Option.GRAPH, graph -> source(graph, options).load())
                .orElseThrow(() -> new InputException("no graph is given"));
        String name = options.text(Option.NAME).orElse(data.name());
        return new Dataset(name, data.graph(), data.nodeIds(), data.classNames(), data.splits(), data.notes());
    }

    private static GraphSource source(String graph, Options options) {
        return new GraphSource(
                graph,
                path(options, Option.NODES),
                path(options, Option.FEATURES),
                path(options, Option.LABELS),
                options.text(Option.ID_COLUMN).orElse(null),
                options.text(Option.LABEL_COLUMN).orElse(null),
                options.texts(Option.FEATURE_COLUMNS),
                options.flag(Option.LARGEST_COMPONENT),
                path(options, Option.SPLIT),
                options.has(Option.MODEL) || options.has(Option.MODEL_COMMAND));
    }

    private static @Nullable Path path(Options options, Option option) {
        return options.text(option).filter(option::isPath).map(Path::of).orElse(null);
    }

    static Inputs of(Options options, Dataset data) {
        InputException.require(
                Stream.concat(Option.ofModel().stream(), Stream.of(Option.REPLAY)).noneMatch(options::has),
                "this build reads no models and no attacked graphs");
        return new Inputs(data, List.of(), List.of(), List.of(Checksum.of(data) + " graph"));
    }
}

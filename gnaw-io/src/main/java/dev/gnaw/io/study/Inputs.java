package dev.gnaw.io.study;

import dev.gnaw.InputException;
import dev.gnaw.audit.Named;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.graph.Checksum;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.graph.Replay;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The user's files for one graph of a study, loaded. */
public record Inputs(Dataset data, Optional<UserModel> model, List<Named<Graph>> replays) {
    /** Reads the graph, and nothing else. */
    public static Dataset graph(Options options) {
        GraphSource prepared = UserModel.prepare(source(options), options);
        // Loading inside read() puts a complaint down to the line of the study file that names the graph.
        Dataset data = options.read(Option.GRAPH, graph -> prepared.load()).orElseThrow();
        return options.text(Option.NAME).map(data::withName).orElse(data);
    }

    /** What the options say about the graph. */
    public static GraphSource source(Options options) {
        GraphSource source = options.read(Option.GRAPH, GraphSource::of)
                .orElseThrow(() -> new InputException("no graph is given"))
                .withNodes(options.path(Option.NODES))
                .withFeatures(options.path(Option.FEATURES))
                .withLabels(options.path(Option.LABELS))
                .withSplit(options.path(Option.SPLIT))
                .withIdColumn(options.text(Option.ID_COLUMN).orElse(null))
                .withLabelColumn(options.text(Option.LABEL_COLUMN).orElse(null))
                .withKindColumn(options.text(Option.KIND_COLUMN).orElse(null))
                .withFeatureColumns(options.texts(Option.FEATURE_COLUMNS).toArray(String[]::new))
                .withCharset(options.read(Option.ENCODING, Inputs::charset).orElse(StandardCharsets.UTF_8));
        if (options.has(Option.EDGE_COLUMNS)) {
            List<String> ends = options.texts(Option.EDGE_COLUMNS);
            InputException.require(ends.size() == 2, "--edge-columns takes two columns, such as payer,payee");
            source = source.withEdgeColumns(ends.get(0), ends.get(1));
        }
        if (options.has(Option.UNLABELLED)) {
            source = source.withUnlabelled(options.texts(Option.UNLABELLED));
        }
        if (options.flag(Option.BIPARTITE).orElse(false)) {
            source = source.withBipartite();
        }
        return options.flag(Option.LARGEST_COMPONENT).orElse(false) ? source.withLargestComponent() : source;
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new InputException("unknown encoding '" + name + "'; try windows-1252, ISO-8859-1 or UTF-16", e);
        }
    }

    static Inputs of(Options options, Dataset data) {
        List<Value> files = options.all(Option.REPLAY);
        boolean namesDiffer = files.stream().map(Value::fileName).distinct().count() == files.size();
        List<Named<Graph>> replays = files.stream()
                .map(file -> new Named<>(
                        namesDiffer ? file.fileName() : file.name(),
                        file.read(path -> Replay.read(data, Path.of(path)))))
                .toList();
        return new Inputs(data, UserModel.of(options, data), replays);
    }

    /** For each input, its SHA-256 and its name. */
    List<String> checksums() {
        List<String> checksums = new ArrayList<>(List.of(Checksum.of(data) + " graph"));
        model.ifPresent(own -> checksums.add(own.checksum() + " " + own.name()));
        replays.forEach(replay -> checksums.add(Checksum.of(Dataset.of("", replay.value())) + " " + replay.name()));
        return checksums;
    }
}

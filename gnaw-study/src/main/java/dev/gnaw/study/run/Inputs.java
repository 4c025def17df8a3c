package dev.gnaw.study.run;

import dev.gnaw.InputException;
import dev.gnaw.audit.Attacker;
import dev.gnaw.audit.Named;
import dev.gnaw.audit.Splitting;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.NodeKinds;
import dev.gnaw.graph.Split;
import dev.gnaw.io.graph.Checksum;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.graph.Replay;
import dev.gnaw.io.graph.feature.ListMeaning;
import dev.gnaw.io.graph.join.RowOrder;
import dev.gnaw.math.Seeds;
import dev.gnaw.study.spec.Digests;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import dev.gnaw.study.spec.Value;
import dev.gnaw.study.summary.Doubt;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The user's files for one graph of a study, loaded.
 *
 * @param data with the split that a model of the user's was trained on, where it records one
 * @param unsplit the names of the user's models that may be tested on their own training nodes
 */
public record Inputs(
        Dataset data, Splitting splitting, List<UserModel> models, List<String> unsplit, List<Named<Graph>> replays) {
    /** Reads the graph, and nothing else. */
    public static Dataset graph(Options options) {
        InputException.require(
                !options.texts(Option.GRAPH).contains(Option.SERVED),
                "this study needs the live model and its data, which are not stored; call gnaw.audit again from"
                        + " Python, or see the results with gnaw report");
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
                .withRowOrder(options.word(Option.ROW_ORDER, RowOrder.values()).orElse(null))
                .withLists(options.word(Option.LISTS, ListMeaning.values()).orElse(null))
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

    static Inputs of(ParsedOptions parsed, Dataset read, List<UserModel> given) {
        Options options = parsed.typed();
        Supplier<Graph> blind = () -> read.graph()
                .withLabelsOf(parsed.splitting()
                        .of(read, 0, Seeds.derive(parsed.seed(), 0), parsed.inductive())
                        .known());
        List<UserModel> models = Stream.concat(given.stream(), UserModel.of(options, read, blind).stream())
                .toList();
        Optional<Split> trainedOn =
                models.stream().flatMap(model -> model.split().stream()).findFirst();
        if (trainedOn.isPresent() && options.path(Option.SPLIT) == null) {
            Dataset data = read.withSplits(List.of(trainedOn.get()))
                    .withNote("The split is the one that the model was trained on.");
            return new Inputs(data, Splitting.DEFAULT, models, List.of(), replays(options, data));
        }
        trainedOn.ifPresent(split -> refuseOverlap(split, read));
        return new Inputs(read, parsed.splitting(), models, unsplit(parsed, read, models), replays(options, read));
    }

    private static void refuseOverlap(Split trainedOn, Dataset data) {
        IntSet known = new IntOpenHashSet(trainedOn.known());
        long seen = data.splits().stream()
                .flatMapToInt(split -> Arrays.stream(split.test()))
                .filter(known::contains)
                .distinct()
                .count();
        InputException.require(
                seen == 0,
                "the model was trained or validated on %d of the test nodes of --split; leave that option out, to test"
                        + " it on the nodes that it held out",
                seen);
    }

    /** Weights were surely trained on some split, so that is asked for. A command may be a rule that needs none. */
    private static List<String> unsplit(ParsedOptions parsed, Dataset data, List<UserModel> models) {
        if (parsed.typed().isSet(Option.MODEL_UNSEEN)
                || !(parsed.splitting().on(data, parsed.inductive()) instanceof Splitting.Stratified)) {
            return List.of();
        }
        List<UserModel> fixed =
                models.stream().filter(model -> !model.victim().trainable()).toList();
        fixed.forEach(model -> InputException.require(
                !model.victim().transparent() || parsed.areStored(),
                "a split that is drawn at random would test %s on its own training nodes. %s",
                model.name(),
                Doubt.SPLIT_ADVICE));
        return fixed.stream().map(UserModel::name).toList();
    }

    private static List<Named<Graph>> replays(Options options, Dataset data) {
        List<Value> files = options.all(Option.REPLAY);
        boolean namesDiffer = files.stream().map(Value::fileName).distinct().count() == files.size();
        return files.stream()
                .map(file -> new Named<>(
                        namesDiffer ? file.fileName() : file.name(),
                        file.read(path -> Replay.read(data, Path.of(path)))))
                .toList();
    }

    /** Returns every file that these options have Gnaw read, those inside a folder that is given as the graph too. */
    public static List<Path> files(Options options) {
        Stream<Path> graph = options.has(Option.GRAPH) ? source(options).inputs().stream() : Stream.empty();
        return Stream.concat(graph, options.paths().stream())
                .filter(Files::isRegularFile)
                .toList();
    }

    /** For each input, its SHA-256 and its name. */
    List<String> checksums(Attacker attacker) {
        List<String> checksums = new ArrayList<>(List.of(Checksum.of(data) + " graph"));
        if (data.kinds().count() > 1) {
            checksums.add(checksum(data.kinds()) + " kinds");
        }
        if (attacker.nodes().length > 0 || attacker.mutable().length > 0) {
            checksums.add(Digests.of(Stream.of(attacker.nodes(), attacker.mutable())) + " attacker");
        }
        models.forEach(own -> checksums.addAll(own.checksums()));
        replays.forEach(replay -> checksums.add(Checksum.of(Dataset.of("", replay.value())) + " " + replay.name()));
        return checksums;
    }

    static String checksum(NodeKinds kinds) {
        return Digests.of(
                Stream.of(IntStream.range(0, kinds.nodeCount()).map(kinds::of).toArray()));
    }
}

package dev.gnaw.study.run;

import dev.gnaw.InputException;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.trial.Probes;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.model.CommandModel;
import dev.gnaw.io.model.LoadedModel;
import dev.gnaw.io.model.ModelSource;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Model;
import dev.gnaw.study.spec.Digests;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A model that the user brings: a file, a command, or a live one.
 *
 * @param classNames a name for each column of its logits
 * @param notes what was read or found, a sentence each
 * @param checksums for each thing that decides what it does, a SHA-256 and a name
 * @param split the roles that the nodes had in its training, if it records them
 */
public record UserModel(
        Victim victim,
        Model model,
        List<String> classNames,
        List<String> notes,
        List<String> checksums,
        Optional<Split> split) {
    private static final String COMMAND = "model-command";

    public String name() {
        return victim.name();
    }

    /**
     * Loads the model that the options name, if any.
     *
     * @param blind the graph with the labels that a model may see
     */
    public static Optional<UserModel> of(Options options, Dataset data, Supplier<Graph> blind) {
        checkOptions(options);
        if (options.has(Option.MODEL)) {
            Value file = options.all(Option.MODEL).get(0);
            LoadedModel loaded = file.read(path -> source(path, options).load(data));
            String name = file.fileName();
            return Optional.of(new UserModel(
                    Victim.fixed(name, loaded.network()),
                    loaded.network(),
                    loaded.classNames(),
                    loaded.notes(),
                    List.of(loaded.checksum() + " " + name, Digests.of(loaded.identity()) + " settings of " + name),
                    loaded.split()));
        }
        Duration timeout = options.number(Option.MODEL_TIMEOUT, 1, Integer.MAX_VALUE)
                .map(Duration::ofSeconds)
                .orElse(CommandModel.DEFAULT_TIMEOUT);
        Path folder = Path.of(options.text(Option.MODEL_DIRECTORY).orElse(""));
        boolean ignoresEdges = options.isSet(Option.MODEL_IGNORES_EDGES);
        return options.read(
                Option.MODEL_COMMAND,
                command -> behind(new CommandModel(command, timeout, folder, ignoresEdges), data, blind.get()));
    }

    /** The command is tried before any work. Its answers and its files tell whether it is still the same model. */
    private static UserModel behind(CommandModel command, Dataset data, Graph blind) {
        DenseMatrix logits = command.predict(blind).logits();
        String files = command.files().stream().map(Digests::of).collect(Collectors.joining());
        return new UserModel(
                Victim.fixed(COMMAND, command),
                command,
                data.classNames().isEmpty() ? Dataset.numbers(logits.columns()) : data.classNames(),
                List.of(),
                List.of(Digests.of(Digests.of(logits) + probed(command, blind) + files) + " " + COMMAND),
                Optional.empty());
    }

    /** A script that is mended, as to read the edits that it missed, may still give the same clean logits. */
    private static String probed(CommandModel command, Graph blind) {
        Probes probes = new Probes(blind, Selection.range(blind.nodeCount()), 0);
        Perturbation edits = new Perturbation(
                probes.fakes().fakes(),
                probes.flips().flips(),
                probes.features().changes());
        try {
            return Digests.of(command.predict(edits.applyTo(blind)).logits());
        } catch (InputException refused) {
            // A model for a fixed set of nodes can still be attacked with flips.
            return "takes no fakes";
        }
    }

    /** Sets a graph's source to give the features that the model, if any, was trained on. */
    static GraphSource prepare(GraphSource graph, Options options) {
        checkOptions(options);
        return options.read(Option.MODEL, path -> source(path, options).prepare(graph))
                .orElse(options.has(Option.MODEL_COMMAND) ? graph.withRawFeatures() : graph);
    }

    private static void checkOptions(Options options) {
        InputException.require(
                !options.has(Option.MODEL) || !options.has(Option.MODEL_COMMAND),
                "give --model or --model-command, not both");
        InputException.require(
                options.has(Option.MODEL) || !(options.has(Option.MODEL_SPEC) || options.has(Option.MODEL_LOGITS)),
                "--model-spec and --model-logits describe a --model, and none is given");
        for (Option option : EnumSet.range(Option.MODEL_TIMEOUT, Option.MODEL_IGNORES_EDGES)) {
            InputException.require(
                    options.has(Option.MODEL_COMMAND) || !options.has(option),
                    "--%s describes a --model-command, and none is given",
                    option.key());
        }
    }

    private static ModelSource source(String path, Options options) {
        return new ModelSource(
                Path.of(path), options.text(Option.MODEL_SPEC).orElse(null), options.path(Option.MODEL_LOGITS));
    }
}

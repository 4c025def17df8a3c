package dev.gnaw.io.study;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.model.CommandModel;
import dev.gnaw.io.model.LoadedModel;
import dev.gnaw.io.model.ModelSource;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The model that the user brings, as a file or behind a command.
 *
 * @param classNames a name for each column of its logits
 * @param notes what was read or found, a sentence each
 */
public record UserModel(String name, Model model, List<String> classNames, List<String> notes, String checksum) {
    private static final String COMMAND = "model-command";

    /** Loads the model that the options name, if any. */
    public static Optional<UserModel> of(Options options, Dataset data) {
        checkOptions(options);
        if (options.has(Option.MODEL)) {
            Value file = options.all(Option.MODEL).get(0);
            LoadedModel loaded = file.read(path -> source(path, options).load(data));
            return Optional.of(new UserModel(
                    file.fileName(), loaded.network(), loaded.classNames(), loaded.notes(), loaded.checksum()));
        }
        Duration timeout = options.number(Option.MODEL_TIMEOUT, 1, Integer.MAX_VALUE)
                .map(Duration::ofSeconds)
                .orElse(CommandModel.DEFAULT_TIMEOUT);
        return options.read(Option.MODEL_COMMAND, command -> behind(new CommandModel(command, timeout), data));
    }

    /** The command is tried once, before any work. Its answer and its files tell whether it is still the same model. */
    private static UserModel behind(CommandModel command, Dataset data) {
        DenseMatrix logits = command.predict(data.graph()).logits();
        Stream<String> files = command.words().stream()
                .map(Path::of)
                .filter(Files::isRegularFile)
                .map(Digests::of);
        String checksum = Digests.of(Digests.of(logits) + files.collect(Collectors.joining()));
        List<String> classNames = data.classNames().isEmpty() ? Dataset.numbers(logits.columns()) : data.classNames();
        return new UserModel(COMMAND, command, classNames, List.of(), checksum);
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
    }

    private static ModelSource source(String path, Options options) {
        return new ModelSource(
                Path.of(path), options.text(Option.MODEL_SPEC).orElse(null), options.path(Option.MODEL_LOGITS));
    }
}

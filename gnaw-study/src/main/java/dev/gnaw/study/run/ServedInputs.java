package dev.gnaw.study.run;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Split;
import dev.gnaw.io.graph.GraphSource;
import dev.gnaw.io.model.OutputKind;
import dev.gnaw.io.served.Channel;
import dev.gnaw.io.served.Message;
import dev.gnaw.io.served.ServedGraph;
import dev.gnaw.io.served.ServedModel;
import dev.gnaw.io.served.ServedTrainer;
import dev.gnaw.math.Seeds;
import dev.gnaw.model.decision.Threshold;
import dev.gnaw.study.spec.Digests;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The graph and the models that a host serves, loaded and tried.
 *
 * @param options the user's, with {@link Option#SERVED} as the graph
 */
public record ServedInputs(Options options, Dataset data, List<UserModel> models) {
    /**
     * Reads the host's {@code start} message, and runs each of its models a few times.
     *
     * @throws InputException for bad data, a model that cannot be audited, or an option that describes a file
     */
    public static ServedInputs of(Channel channel, Message start, Options typed) {
        refuseFileOptions(typed);
        Options options = typed.with(Option.GRAPH, Option.SERVED).without(Option.MODEL_IGNORES_EDGES);
        ParsedOptions parsed = ParsedOptions.of(options);
        ServedGraph read = ServedGraph.of(start, typed.texts(Option.UNLABELLED));
        Path splitFile = typed.path(Option.SPLIT);
        Dataset data = splitFile == null
                ? read.data()
                : GraphSource.replaceSplits(read.data(), splitFile, StandardCharsets.UTF_8);
        InputException.require(data.graph().classCount() >= 2, "y needs at least two classes");

        long seed = Seeds.derive(parsed.seed(), 0);
        Split split = parsed.splitting().of(data, 0, seed, parsed.inductive());
        List<UserModel> models = new ArrayList<>();
        for (Message entry : start.parts("models")) {
            ServedModel.Terms terms = new ServedModel.Terms(
                    entry.text("name").orElse("model"),
                    entry.text("output").map(ServedInputs::kind),
                    cutoff(parsed, data),
                    entry.text("refuses_fakes"),
                    typed.isSet(Option.MODEL_IGNORES_EDGES));
            ServedTrainer trainer = new ServedTrainer(
                    channel,
                    new ServedGraph(data, read.directed()),
                    models.size(),
                    entry,
                    terms,
                    split,
                    parsed.inductive(),
                    seed);
            String digests =
                    start.text("digest").orElse("") + entry.text("digest").orElse("");
            models.add(model(terms, trainer, data, digests));
        }
        return new ServedInputs(options, data, models);
    }

    private static void refuseFileOptions(Options typed) {
        Set<Option> refused = EnumSet.range(Option.NODES, Option.LARGEST_COMPONENT);
        refused.remove(Option.UNLABELLED);
        refused.addAll(EnumSet.range(Option.MODEL, Option.MODEL_DIRECTORY));
        refused.forEach(option -> InputException.require(
                !typed.has(option),
                "--%s is for files, and a live model and its data are taken as they are",
                option.key()));
    }

    private static OutputKind kind(String label) {
        List<OutputKind> kinds = List.of(OutputKind.values());
        return kinds.stream()
                .filter(kind -> kind.label().equals(label))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "kind of output",
                        label,
                        kinds.stream().map(OutputKind::label).toList()));
    }

    private static Optional<ServedModel.Cutoff> cutoff(ParsedOptions parsed, Dataset data) {
        Threshold threshold = parsed.threshold().orElse(Threshold.HALF);
        return AttackerOptions.positive(parsed, data)
                .filter(positive -> threshold.kind() == Threshold.Kind.PROBABILITY)
                .map(positive -> new ServedModel.Cutoff(positive.label(), threshold.value()));
    }

    /** The host's digests cover what Gnaw never sees: the weights, and the edges' directions and attributes. */
    private static UserModel model(ServedModel.Terms terms, ServedTrainer trainer, Dataset data, String digests) {
        List<Stage> stages = trainer.trains() ? Stage.ATTACKED : List.of(Stage.EVASION);
        String identity = digests + Digests.of(trainer.signature()) + trainer.trains() + terms.ignoresEdges();
        return new UserModel(
                new Victim(terms.name(), trainer, trainer.trains(), false, stages, Optional.empty()),
                trainer.model(),
                data.classNames(),
                trainer.notes(),
                List.of(Digests.of(identity) + " " + terms.name()),
                Optional.empty());
    }

    public Job job() {
        return Job.of(ParsedOptions.of(options), data, models);
    }
}

package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.model.Logits;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.study.run.Inputs;
import dev.gnaw.study.run.UserModel;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.summary.TextFormat;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(name = "predict", description = "Write a model's logits, one row a node.")
@SuppressWarnings("NullAway.Init")
final class PredictCommand extends Subcommand {
    @CommandLine.Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "The file to write: .npy, or .csv with the node ids.")
    private Path out;

    @Override
    Set<Option> accepted() {
        return graphOptions(EnumSet.range(Option.MODEL, Option.MODEL_DIRECTORY));
    }

    @Override
    public Integer call() {
        Options typed = typed();
        InputException.require(
                typed.has(Option.MODEL) || typed.has(Option.MODEL_COMMAND), "give --model or --model-command");
        OutputFile.check(out, typed, ".npy", ".csv");
        Dataset data = Inputs.graph(typed);
        Graph blind = data.graph()
                .withLabelsOf(
                        data.splits().stream().findFirst().map(Split::known).orElse(new int[0]));
        UserModel model = UserModel.of(typed, data, () -> blind).orElseThrow();
        Terminal terminal = terminal();
        Overview.print(terminal, data);
        model.notes().forEach(note -> terminal.print("  %s: %s", model.name(), note));

        DenseMatrix logits = model.model().predict(blind).logits();
        Logits.write(out, logits, data.nodeIds(), model.classNames());
        terminal.print(
                "Wrote %s: the logits of %s for %s.",
                out, TextFormat.count(logits.rows(), "node"), TextFormat.count(logits.columns(), "class"));
        return Gnaw.DONE;
    }
}

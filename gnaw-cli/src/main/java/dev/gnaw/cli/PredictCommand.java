package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.cli.report.Words;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.model.Logits;
import dev.gnaw.io.study.Inputs;
import dev.gnaw.io.study.Option;
import dev.gnaw.io.study.Options;
import dev.gnaw.io.study.UserModel;
import dev.gnaw.math.DenseMatrix;
import java.nio.file.Path;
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
        return graphOptions(Option.ofModel());
    }

    @Override
    public Integer call() {
        Options typed = typed();
        InputException.require(
                typed.has(Option.MODEL) || typed.has(Option.MODEL_COMMAND), "give --model or --model-command");
        OutputFile.check(out, typed, ".npy", ".csv");
        Dataset data = Inputs.graph(typed);
        UserModel model = UserModel.of(typed, data).orElseThrow();
        Terminal terminal = terminal();
        Overview.print(terminal, data);
        model.notes().forEach(note -> terminal.print("  %s: %s", model.name(), note));

        DenseMatrix logits = model.model().predict(data.graph()).logits();
        Logits.write(out, logits, data.nodeIds(), model.classNames());
        terminal.print(
                "Wrote %s: the logits of %s for %s.",
                out, Words.count(logits.rows(), "node"), Words.count(logits.columns(), "class"));
        return Gnaw.DONE;
    }
}

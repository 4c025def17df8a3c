package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.audit.Attacked;
import dev.gnaw.audit.Observer;
import dev.gnaw.audit.Results;
import dev.gnaw.audit.Stage;
import dev.gnaw.cli.report.Words;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.study.Job;
import dev.gnaw.io.study.Option;
import dev.gnaw.io.study.Options;
import dev.gnaw.io.study.Outcome;
import dev.gnaw.io.study.TrialRunner;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "attack",
        description = {"Write one attacked graph.", "It is the graph of trial 0 in an audit with the same options."})
@SuppressWarnings("NullAway.Init")
final class AttackCommand extends Subcommand {
    @CommandLine.Option(names = "--out", required = true, paramLabel = "FILE.npz", description = "The file to write.")
    private Path out;

    @Override
    Set<Option> accepted() {
        Set<Option> options = graphOptions(EnumSet.range(Option.VICTIM, Option.THREADS));
        options.removeAll(Set.of(Option.REPLAY, Option.SETTING, Option.TRIALS));
        return options;
    }

    @Override
    public Integer call() {
        Options typed = typed();
        InputException.require(typed.all(Option.ATTACK).size() == 1, "give one --attack; gnaw list names them");
        InputException.require(typed.all(Option.BUDGET).size() <= 1, "one attacked graph has one --budget");
        OutputFile.check(out, typed, ".npz");
        Job job = Job.of(typed.with(Option.SETTING, Stage.EVASION.label())
                .with(Option.TRIALS, 1)
                .with(Option.FEWEST_FLIPS, false));
        InputException.require(
                job.study().victims().size() == 1
                        || job.study().plans().get(0).attack().access() == Access.SURROGATE,
                "this attack makes a graph for each victim; give one victim");

        Terminal terminal = terminal();
        Overview.print(terminal, job);
        Observer writer = new Observer() {
            @Override
            public void attacked(int trial, Attacked attacked) {
                write(attacked, job.data(), terminal);
            }
        };
        TrialRunner.LOCAL.run(job, List.of(0), writer, result -> {
            terminal.blank();
            new Summary(terminal, new Outcome(job, new Results(List.of(result)))).print();
        });
        return Gnaw.DONE;
    }

    private void write(Attacked attacked, Dataset data, Terminal terminal) {
        new GraphFile(attacked.graph(), attacked.split(), attacked.targets()).write(out);
        Perturbation edits = attacked.edits().orElseThrow();
        terminal.blank();
        terminal.print(
                "Wrote %s: %s injected and %s changed.",
                out, Words.count(edits.fakes().size(), "node"), Words.count(edits.edgesChanged(), "edge"));
        if (attacked.targets().length > 0) {
            terminal.print(
                    "Targets: %s",
                    Arrays.stream(attacked.targets())
                            .mapToObj(data.nodeIds()::get)
                            .collect(Collectors.joining(", ")));
        }
    }
}

package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.trial.Attacked;
import dev.gnaw.audit.trial.Observer;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.study.report.TerminalReport;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.run.TrialRunner;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.StudyRecord;
import dev.gnaw.study.summary.TextFormat;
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
        Set<Option> options = graphOptions(EnumSet.range(Option.INDUCTIVE, Option.THREADS));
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
        Attack attack = job.study().plans().get(0).attack();
        InputException.require(
                job.study().victims().size() == 1
                        || (attack.access() == Access.SURROGATE && attack.goal() != Aim.TARGETS),
                "this attack makes a graph for each victim; give one victim");

        Terminal terminal = terminal();
        Overview.print(terminal, job.design());
        Observer writer = new Observer() {
            @Override
            public void attacked(int trial, Attacked attacked) {
                write(attacked, job.data(), terminal);
            }
        };
        TrialRunner.LOCAL.run(job, List.of(0), writer, result -> {
            terminal.blank();
            TerminalReport report =
                    new TerminalReport(new Findings(StudyRecord.of(job.design(), List.of(result), job.data())));
            terminal.print(report.figures());
            terminal.print(report.verdict(true));
        });
        return Gnaw.DONE;
    }

    private void write(Attacked attacked, Dataset data, Terminal terminal) {
        new GraphFile(attacked.graph(), attacked.split(), attacked.targets()).write(out);
        Perturbation edits = attacked.edits().orElseThrow();
        terminal.blank();
        terminal.print(
                "Wrote %s: %s injected and %s changed%s.",
                out,
                TextFormat.count(edits.fakes().size(), "node"),
                TextFormat.count(edits.edgesChanged(), "edge"),
                edits.changes().isEmpty()
                        ? ""
                        : ", and " + TextFormat.count(edits.changes().size(), "feature"));
        if (attacked.targets().length > 0) {
            terminal.print(
                    "Targets: %s",
                    Arrays.stream(attacked.targets())
                            .mapToObj(data.nodeIds()::get)
                            .collect(Collectors.joining(", ")));
        }
    }
}

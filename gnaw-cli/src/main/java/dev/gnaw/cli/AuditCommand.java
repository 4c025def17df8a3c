package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.cli.report.Audit;
import dev.gnaw.cli.report.Report;
import dev.gnaw.io.graph.Datasets;
import dev.gnaw.io.study.Job;
import dev.gnaw.io.study.Option;
import dev.gnaw.io.study.Options;
import dev.gnaw.io.study.Outcome;
import dev.gnaw.io.study.ResultStore;
import dev.gnaw.io.study.StudyFile;
import dev.gnaw.io.study.StudySpec;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "audit",
        description = {
            "Train, attack, measure and report.",
            "With no GRAPH, it audits the built-in demo. With no --attack, it runs the default suite, which chooses "
                    + "its own budgets and trials; otherwise the default is 5 trials."
        })
final class AuditCommand extends Subcommand {
    @CommandLine.Option(
            names = "--study",
            paramLabel = "FILE.yaml",
            description = "The options in a file, for one or several graphs. Those given here replace the file's.")
    private @Nullable Path studyFile;

    @CommandLine.Option(
            names = "--max-drop",
            paramLabel = "POINTS",
            description = "Exit with status 3 if any attack costs a victim more mean accuracy than this.")
    private @Nullable String maxDrop;

    @Mixin
    private StudyRun run = new StudyRun();

    @Override
    Set<Option> accepted() {
        return graphOptions(EnumSet.range(Option.VICTIM, Option.THREADS));
    }

    @Override
    boolean needsGraph() {
        return false;
    }

    @Override
    public Integer call() {
        Terminal terminal = terminal();
        Optional<Gate> gate = Optional.ofNullable(maxDrop).map(Gate::parse);
        List<Options> graphs = study().graphs();
        List<Job> jobs = graphs.stream().map(Job::of).toList();
        InputException.require(!jobs.isEmpty(), "%s names no graph; add 'graph:' to it, or give one", studyFile + "");
        gate.ifPresent(limit -> jobs.forEach(limit::check));
        try (ResultStore store = run.open(jobs.get(0).data().name(), jobs)) {
            List<Outcome> outcomes = run.complete(store, jobs, terminal);
            for (Outcome outcome : outcomes) {
                terminal.blank();
                if (outcomes.size() > 1) {
                    terminal.print("%s", outcome.job().data().name());
                }
                new Summary(terminal, outcome).print();
            }
            Report report = new Report(IntStream.range(0, jobs.size())
                    .mapToObj(at -> Audit.of(outcomes.get(at), graphs.get(at)))
                    .toList());
            report.write(store.folder());
            conclude(report, store.folder(), terminal);
            return gate.isEmpty() || gate.get().passes(outcomes, terminal) ? Gnaw.DONE : Gnaw.GATE_FAILED;
        }
    }

    private static void conclude(Report report, Path folder, Terminal terminal) {
        terminal.blank();
        report.verdict().forEach(line -> terminal.print("%s", line));
        terminal.blank();
        StudyRun.pointTo(folder, terminal);
        report.comparisons().forEach(command -> terminal.print("To compare the defences: %s", command));
    }

    private StudySpec study() {
        Options typed = typed();
        for (String graph : typed.texts(Option.GRAPH)) {
            InputException.require(
                    !graph.matches("(?i).*\\.ya?ml"),
                    "%s looks like a study and not a graph; give it after --study",
                    graph);
        }
        StudySpec base = studyFile == null
                ? StudySpec.of(Options.NONE.with(Option.GRAPH, Datasets.DEMO))
                : StudyFile.read(studyFile);
        return base.overriddenBy(typed);
    }
}

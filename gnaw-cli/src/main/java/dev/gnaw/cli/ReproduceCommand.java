package dev.gnaw.cli;

import dev.gnaw.study.Audit;
import dev.gnaw.study.paper.Comparison;
import dev.gnaw.study.paper.Panel;
import dev.gnaw.study.paper.Panel.Cell;
import dev.gnaw.study.paper.PaperStudy;
import dev.gnaw.study.paper.Reproduction;
import dev.gnaw.study.report.TextTable;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Shortfalls;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "reproduce",
        description = {
            "Run a bundled study and set it beside the published figures.",
            "The lpgia studies default to 10 trials (the paper has 50), and the parallel studies to 100."
        })
@SuppressWarnings("NullAway.Init")
final class ReproduceCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "One of the studies in gnaw list.")
    private String name;

    @CommandLine.Option(
            names = "--graphs",
            paramLabel = "GRAPH",
            split = ",",
            description = "Run on these instead of the paper's graphs. Only those have published figures.")
    private List<String> graphs = new ArrayList<>();

    @Mixin
    private StudyRun run = new StudyRun();

    @Override
    Set<Option> accepted() {
        return EnumSet.of(Option.TRIALS, Option.SEED, Option.THREADS);
    }

    @Override
    public Integer call() {
        Terminal terminal = terminal();
        PaperStudy study = PaperStudy.named(name);
        Reproduction reproduction =
                Reproduction.of(study, graphs.stream().map(String::strip).toList(), typed(), Job::of);
        reproduction.unavailable().forEach(missing -> terminal.say("%s", missing));
        terminal.print("%s, %s", study.paper(), study.summary());
        StudyRun.Done done = run.run(Audit.of(reproduction), terminal);
        for (Findings findings : done.summary().graphs()) {
            print(terminal, new Comparison(study, findings.study()));
            Shortfalls.of(findings.study().results())
                    .forEach(sentence -> terminal.print("Unspent budget: %s", sentence));
        }
        terminal.blank();
        int trials = reproduction.jobs().get(0).study().trials();
        if (trials > 1) {
            terminal.print(
                    "Measured: the mean ± its 95%% interval over %d trials. A * marks a published figure outside it.",
                    trials);
        }
        terminal.print(reproduction.unavailable());
        FindingsPrinter.pointTo(done.folder(), terminal);
        return Gnaw.DONE;
    }

    private static void print(Terminal terminal, Comparison comparison) {
        for (Panel panel : comparison.panels()) {
            terminal.blank();
            terminal.print("%s: %s", comparison.graph(), panel.title());
            TextTable table = new TextTable(line("attack", "", panel.columns().stream()));
            for (Panel.Row row : panel.rows()) {
                table.add(line(
                        row.attack(),
                        "measured",
                        row.cells().stream().map(cell -> panel.measure().format(cell.measured()))));
                if (row.cells().stream().anyMatch(cell -> cell.published().isPresent())) {
                    table.add(line("", "published", row.cells().stream().map(ReproduceCommand::published)));
                }
            }
            terminal.print(table);
        }
        terminal.blank();
        comparison.findings().forEach(finding -> terminal.print("%s: %s", comparison.graph(), finding));
    }

    private static String published(Cell cell) {
        return cell.published()
                .map(figure -> figure.value() + (cell.side() == 0 ? "" : " *"))
                .orElse("");
    }

    private static List<String> line(String attack, String kind, Stream<String> cells) {
        return Stream.concat(Stream.of(attack, kind), cells).toList();
    }
}

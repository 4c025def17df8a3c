package dev.gnaw.cli;

import dev.gnaw.study.Audit;
import dev.gnaw.study.summary.Summary;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = {
            "Show a stored study again, and write its page and summary.json.",
            "It needs no inputs, and runs nothing."
        })
@SuppressWarnings("NullAway.Init")
final class ReportCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The output folder of an audit, of this version or an earlier one.")
    private Path folder;

    @Mixin
    private FindingsPrinter printer = new FindingsPrinter();

    @Override
    public Integer call() {
        Summary summary = Audit.report(folder);
        summary.graphs().forEach(findings -> Overview.print(terminal(), findings.design()));
        printer.print(summary, folder, terminal());
        return Gnaw.DONE;
    }
}

package dev.gnaw.cli;

import dev.gnaw.study.report.Report;
import dev.gnaw.study.report.TerminalReport;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Summary;
import java.nio.file.Path;
import picocli.CommandLine;

/** Prints a summary: the figures, where the files are, and last the verdict and the gate. */
final class FindingsPrinter {
    @CommandLine.Option(names = "--details", description = "Print every result, not only what fits a terminal.")
    private boolean details;

    void print(Summary summary, Path folder, Terminal terminal) {
        for (Findings findings : summary.graphs()) {
            TerminalReport report = new TerminalReport(findings);
            if (summary.graphs().size() > 1) {
                terminal.print("%s", findings.design().graph());
            }
            terminal.print(details ? report.details() : report.figures());
            findings.design()
                    .comparison()
                    .filter(command -> details)
                    .ifPresent(command -> terminal.print("To compare the defences: %s", command));
        }
        pointTo(folder, terminal);
        terminal.blank();
        summary.graphs().forEach(findings -> terminal.print(new TerminalReport(findings).verdict(details)));
        summary.gate()
                .ifPresent(gate -> TerminalReport.atMost(details ? Integer.MAX_VALUE : 1, gate.reasons())
                        .forEach(reason -> terminal.say("%s", reason)));
    }

    static void pointTo(Path folder, Terminal terminal) {
        terminal.print("The report is %s, beside the results.", folder.resolve(Report.PAGE));
    }
}

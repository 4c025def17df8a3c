package dev.gnaw.cli;

import dev.gnaw.study.harden.Harden;
import dev.gnaw.study.report.CandidateTable;
import dev.gnaw.study.report.Report;
import dev.gnaw.study.report.TerminalReport;
import dev.gnaw.study.summary.Advice;
import dev.gnaw.study.summary.Findings;
import dev.gnaw.study.summary.Summary;
import java.nio.file.Path;
import picocli.CommandLine;

/** Prints a summary: the figures, where the files are, and last the verdict and the gate. */
final class FindingsPrinter {
    @CommandLine.Option(names = "--details", description = "Print every result, not only what fits a terminal.")
    private boolean details;

    void print(Summary summary, Path folder, Terminal terminal) {
        summary.advice()
                .ifPresentOrElse(
                        advice -> print(advice, folder, terminal), () -> printAudit(summary, folder, terminal));
    }

    private void print(Advice advice, Path folder, Terminal terminal) {
        if (details) {
            terminal.print(new TerminalReport(advice.findings()).details());
        }
        terminal.print(new CandidateTable(advice).lines());
        pointTo(folder, terminal);
        terminal.print("The model is %s, and %s runs it in PyTorch.", folder.resolve(Harden.WEIGHTS), Harden.SCRIPT);
        terminal.blank();
        terminal.print(advice.findings().verdict().warnings());
        terminal.print("%s", advice.headline());
        terminal.print(advice.remarks());
    }

    private void printAudit(Summary summary, Path folder, Terminal terminal) {
        terminal.print(summary.graphs().stream()
                .flatMap(findings -> findings.verdict().standIn().stream())
                .distinct()
                .toList());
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

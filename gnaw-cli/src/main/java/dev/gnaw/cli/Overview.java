package dev.gnaw.cli;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.study.report.TerminalReport;
import dev.gnaw.study.summary.Design;
import dev.gnaw.study.summary.TextFormat;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What was read, and what was done to it on the way in. */
final class Overview {
    /** So that a whole audit fits a terminal. */
    private static final int NOTE_LINES = 3;

    private Overview() {}

    static void print(Terminal terminal, Dataset data) {
        Graph graph = data.graph();
        OptionalDouble homophily = graph.homophily();
        terminal.print(
                "%s: %s, %s, %s, %s%s",
                data.name(),
                TextFormat.count(graph.nodeCount(), "node"),
                TextFormat.count(graph.edgeCount(), "edge"),
                TextFormat.count(featureCount(graph), "feature"),
                TextFormat.count(graph.classCount(), "class"),
                homophily.isPresent() ? Terminal.line(", homophily %.2f", homophily.getAsDouble()) : "");
        data.notes().forEach(note -> terminal.print("  %s", note));
    }

    static void print(Terminal terminal, Design design) {
        terminal.print("%s", headline(design));
        List<String> notes = Stream.concat(design.inputNotes().stream(), design.notes().stream())
                .toList();
        TerminalReport.atMost(NOTE_LINES, notes).forEach(note -> terminal.print("  %s", note));
    }

    static String headline(Design design) {
        return Terminal.line(
                "%s: %s%s",
                design.graph(),
                design.facts().stream()
                        .collect(Collectors.joining(", ", "", design.facts().isEmpty() ? "" : ". ")),
                design.split());
    }

    static int featureCount(Graph graph) {
        return graph.hasFeatures() ? graph.featureCount() : 0;
    }
}

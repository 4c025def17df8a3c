package dev.gnaw.cli;

import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.Study;
import dev.gnaw.cli.report.Words;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.study.Job;
import java.util.OptionalDouble;

/** What was read, and what was done to it on the way in. */
final class Overview {
    private Overview() {}

    static void print(Terminal terminal, Dataset data) {
        Graph graph = data.graph();
        OptionalDouble homophily = graph.homophily();
        terminal.print(
                "%s: %s, %s, %s, %s%s",
                data.name(),
                Words.count(graph.nodeCount(), "node"),
                Words.count(graph.edgeCount(), "edge"),
                Words.count(featureCount(graph), "feature"),
                Words.count(graph.classCount(), "class"),
                homophily.isPresent() ? Terminal.line(", homophily %.2f", homophily.getAsDouble()) : "");
        data.notes().forEach(note -> terminal.print("  %s", note));
    }

    static void print(Terminal terminal, Job job) {
        Dataset data = job.data();
        Study study = job.study();
        print(terminal, data);
        Splitting splitting = study.splitting();
        terminal.print(
                "  %s: %s.",
                splitting instanceof Splitting.Stratified
                        ? "A new stratified " + splitting + " split in each trial"
                        : data.splits().size() == 1
                                ? "The given split"
                                : "The " + data.splits().size() + " given splits in turn, the first with",
                study.splitOf(data, 0));
        job.notes().forEach(note -> terminal.print("  %s", note));
    }

    static int featureCount(Graph graph) {
        return graph.hasFeatures() ? graph.featureCount() : 0;
    }
}

package dev.gnaw.cli.report;

import dev.gnaw.audit.Results;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.Victim;
import dev.gnaw.audit.evidence.Evidence;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.study.Job;
import dev.gnaw.io.study.Options;
import dev.gnaw.io.study.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A finished study of one graph.
 *
 * @param notes what the default suite left out or scaled down
 * @param arguments the words of a command line that read this graph
 */
public record Audit(Dataset data, Study study, Results results, List<String> notes, List<String> arguments) {
    public Audit {
        notes = List.copyOf(notes);
        arguments = List.copyOf(arguments);
    }

    /** The options are those that were given for its graph, before any default was filled in. */
    public static Audit of(Outcome outcome, Options given) {
        Job job = outcome.job();
        return new Audit(job.data(), job.study(), outcome.results(), job.notes(), Commands.graphArguments(given));
    }

    List<TrialResult> trials() {
        return results.trials();
    }

    Graph graph() {
        return data.graph();
    }

    /** The victim that the verdict is about. */
    String audited() {
        return study.audited().name();
    }

    /** The victims that an attack on the edges can move. */
    List<Victim> graphModels() {
        return study.victims().stream().filter(victim -> !victim.ignoresEdges()).toList();
    }

    /** The victim that shows what is left without the graph, unless it is the audited one. */
    Optional<String> baseline() {
        return study.victims().stream()
                .filter(victim -> victim.ignoresEdges() && !victim.name().equals(audited()))
                .map(Victim::name)
                .findFirst();
    }

    Stream<Evidence> evidence() {
        return trials().stream().map(TrialResult::evidence);
    }

    String nodeName(int node) {
        return Words.clipped(data.nodeIds().get(node));
    }

    /** A user's own model may have more classes than the graph's labels name. */
    String className(int label) {
        return label < data.classNames().size()
                ? Words.clipped(data.classNames().get(label))
                : "number " + label;
    }
}

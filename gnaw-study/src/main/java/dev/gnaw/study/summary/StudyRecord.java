package dev.gnaw.study.summary;

import dev.gnaw.audit.Results;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.evidence.Evidence;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that is kept of a study of one graph: what was run, and what its trials found.
 *
 * @param nodes each node that the trials mention, by its number
 */
public record StudyRecord(Design design, Results results, Map<Integer, Node> nodes) {
    /** A node as the user knows it. The class is empty where it has none. */
    public record Node(String id, String className, int degree) {}

    /** Returns the record of trials that were run on this data set. */
    public static StudyRecord of(Design design, List<TrialResult> trials, Dataset data) {
        Map<Integer, Node> nodes = new TreeMap<>();
        trials.forEach(trial -> nodes.putAll(nodesOf(trial, data)));
        return new StudyRecord(design, new Results(trials), nodes);
    }

    /** Returns the real nodes that a trial mentions. */
    public static Map<Integer, Node> nodesOf(TrialResult trial, Dataset data) {
        Graph graph = data.graph();
        Map<Integer, Node> nodes = new TreeMap<>();
        IntStream.concat(
                        trial.targets().stream().mapToInt(TrialResult.TargetOutcome::node),
                        trial.evidence().mentionedNodes())
                .filter(node -> node < graph.nodeCount())
                .forEach(node -> nodes.put(
                        node,
                        new Node(
                                data.nodeIds().get(node),
                                graph.label(node) == Graph.UNLABELLED
                                        ? ""
                                        : data.classNames().get(graph.label(node)),
                                graph.degree(node))));
        return nodes;
    }

    public List<TrialResult> trials() {
        return results.trials();
    }

    public Stream<Evidence> evidence() {
        return trials().stream().map(TrialResult::evidence);
    }

    /** A folder of version 0.1.0 names only its test nodes. */
    public Node node(int number) {
        return nodes.getOrDefault(number, new Node("no. " + number, "", 0));
    }

    /** Returns a node's id, cut to a length that a page can hold. */
    public String nodeName(int number) {
        return TextFormat.clipped(node(number).id);
    }

    public String className(int label) {
        return TextFormat.clipped(design.className(label));
    }
}

package dev.gnaw.cli.report;

import dev.gnaw.audit.evidence.Evidence;
import dev.gnaw.audit.evidence.Evidence.Exposure;
import dev.gnaw.audit.evidence.FlipSearch;
import dev.gnaw.audit.evidence.FlipSearch.Found;
import dev.gnaw.cli.report.Table.Cell;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.Csv;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The audited victim's test nodes over all trials, the most exposed first. */
final class ExposedNodes {
    static final List<String> COLUMNS = List.of(
            "node",
            "graph",
            "victim",
            "class",
            "degree",
            "trials",
            "trials_correct",
            "margin",
            "attacks",
            "falls",
            "fall_rate",
            "fewest_flips",
            "flip_search");

    private static final int SHOWN = 10;

    /** One node, summed over the trials in which it was a test node. */
    private record Node(int index, int trials, int correct, double margins, int attacks, int falls) {
        static Node of(Exposure once) {
            return new Node(once.node(), 1, once.margin() > 0 ? 1 : 0, once.margin(), once.attacks(), once.falls());
        }

        Node plus(Node other) {
            return new Node(
                    index,
                    trials + other.trials,
                    correct + other.correct,
                    margins + other.margins,
                    attacks + other.attacks,
                    falls + other.falls);
        }

        double margin() {
            return margins / trials;
        }

        double fallRate() {
            return attacks == 0 ? 0 : (double) falls / attacks;
        }
    }

    private final Audit audit;
    private final Optional<FlipSearch> search;
    private final Map<Integer, Found> found;
    private final Map<Integer, Exposure> firstTrial;
    private final List<Node> nodes;

    ExposedNodes(Audit audit) {
        this.audit = audit;
        Evidence first = audit.trials().get(0).evidence();
        search = first.fewestFlips();
        found = search.stream()
                .flatMap(each -> each.found().stream())
                .collect(Collectors.toMap(Found::node, Function.identity()));
        firstTrial = first.nodes().stream().collect(Collectors.toMap(Exposure::node, Function.identity()));
        nodes = audit
                .evidence()
                .flatMap(evidence -> evidence.nodes().stream())
                .collect(Collectors.toMap(Exposure::node, Node::of, Node::plus))
                .values()
                .stream()
                .sorted(Comparator.comparing((Node node) -> node.correct == 0)
                        .thenComparingDouble(node -> -node.fallRate())
                        .thenComparingInt(node -> fewestFlips(node).orElse(Integer.MAX_VALUE))
                        .thenComparingDouble(Node::margin)
                        .thenComparingInt(Node::index))
                .toList();
    }

    /** How few flips overturn a node that is attacked alone, in a sentence. */
    static Optional<String> summary(Audit audit) {
        return audit.trials()
                .get(0)
                .evidence()
                .fewestFlips()
                .filter(search -> !search.found().isEmpty())
                .map(ExposedNodes::summary);
    }

    private static String summary(FlipSearch search) {
        int searched = search.found().size();
        IntUnaryOperator percentWithin = most -> (int) (100
                * search.found().stream()
                        .filter(node -> node.overturned() && node.flips() <= most)
                        .count()
                / searched);
        int enough = IntStream.range(2, search.limit())
                .filter(most -> percentWithin.applyAsInt(most) >= 90)
                .findFirst()
                .orElse(search.limit());
        return "Attacked one at a time" + (search.onSurrogate() ? " on a surrogate of the model, " : ", ")
                + percentWithin.applyAsInt(1) + "% of " + (searched < search.candidates() ? "a sample of " : "the ")
                + Words.number(searched) + " correctly classified test nodes fell to a single changed edge, and "
                + percentWithin.applyAsInt(enough) + "% to " + enough + " or fewer.";
    }

    private Optional<Integer> fewestFlips(Node node) {
        return Optional.ofNullable(found.get(node.index))
                .filter(Found::overturned)
                .map(Found::flips);
    }

    /** What became of the search for this node's fewest flips, which ran in the first trial. */
    private String searchOutcome(Node node) {
        if (search.isEmpty()) {
            return "not searched";
        }
        Found result = found.get(node.index);
        if (result != null) {
            FlipSearch run = search.orElseThrow();
            return (result.overturned() ? "overturned" : "withstood " + run.limit())
                    + (run.onSurrogate() ? " on a surrogate" : "");
        }
        Exposure first = firstTrial.get(node.index);
        if (first == null) {
            return "not tested in the first trial";
        }
        return first.margin() > 0 ? "not in the sample" : "misclassified in the first trial";
    }

    /** What was done for only some of the test nodes, a sentence each. */
    List<String> sampling() {
        List<String> sentences = new ArrayList<>();
        int tested = audit.trials().get(0).evidence().tested().total();
        if (firstTrial.size() < tested) {
            sentences.add("Single nodes were followed for a random " + Words.number(firstTrial.size()) + " of the "
                    + Words.number(tested) + " test nodes of each trial.");
        }
        search.filter(run -> found.size() < run.candidates())
                .ifPresent(run -> sentences.add(
                        found.isEmpty()
                                ? "The search for each node's fewest flips was left out, as too costly for this graph and model."
                                : "To save time, the fewest flips were searched for a random "
                                        + Words.number(found.size()) + " of " + Words.number(run.candidates())
                                        + " correctly classified nodes."));
        return sentences;
    }

    void writeTo(Csv csv) {
        Dataset data = audit.data();
        String victim = audit.audited();
        for (Node node : nodes) {
            csv.row(
                    data.nodeIds().get(node.index),
                    data.name(),
                    victim,
                    data.classNames().get(data.graph().label(node.index)),
                    data.graph().degree(node.index),
                    node.trials,
                    node.correct,
                    Words.decimal(node.margin(), 4),
                    node.attacks,
                    node.falls,
                    node.attacks == 0 ? "" : Words.decimal(node.fallRate(), 4),
                    fewestFlips(node).map(String::valueOf).orElse(""),
                    searchOutcome(node));
        }
    }

    /** The first few among the nodes that were always right until they were attacked. */
    Table table() {
        List<Node> shown = nodes.stream()
                .filter(node -> node.correct == node.trials)
                .limit(SHOWN)
                .toList();
        List<Cell> header = List.of(
                Cell.text("Node"),
                Cell.text("Class"),
                Cell.number("Degree"),
                Cell.number("Margin"),
                Cell.number("Fell to").with("attacks"),
                Cell.number("Fewest flips").with("that overturn it alone"));
        // On a large graph the sample seldom holds any of these nodes, and the last column would say nothing.
        int columns = header.size() - (shown.stream().anyMatch(node -> found.containsKey(node.index)) ? 0 : 1);
        return new Table(
                "",
                header.subList(0, columns),
                shown.stream().map(node -> row(node).subList(0, columns)).toList());
    }

    private List<Cell> row(Node node) {
        return List.of(
                Cell.text(audit.nodeName(node.index)),
                Cell.text(audit.className(audit.graph().label(node.index))),
                Cell.number(Words.number(audit.graph().degree(node.index))),
                Cell.number(Words.decimal(node.margin(), 2)),
                node.attacks == 0 ? Cell.NONE : Cell.number(node.falls + " of " + node.attacks),
                fewestFlips(node)
                        .map(flips -> Cell.number(flips.toString()))
                        .orElse(Cell.number("")
                                .with(found.containsKey(node.index) ? searchOutcome(node) : "not searched")));
    }
}

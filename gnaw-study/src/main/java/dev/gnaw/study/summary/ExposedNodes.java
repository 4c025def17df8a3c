package dev.gnaw.study.summary;

import dev.gnaw.audit.evidence.Evidence;
import dev.gnaw.audit.evidence.Evidence.Exposure;
import dev.gnaw.audit.evidence.FlipSearch;
import dev.gnaw.audit.evidence.FlipSearch.Found;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The audited victim's test nodes over all trials, the most exposed first. With a positive class, those lead. */
public final class ExposedNodes {
    /** One node, summed over the trials in which it was a test node. It withstands the least that any proved. */
    public record Node(int index, int trials, int correct, double margins, int attacks, int falls, int withstands) {
        static Node of(Exposure once) {
            return new Node(
                    once.node(),
                    1,
                    once.margin() > 0 ? 1 : 0,
                    once.margin(),
                    once.attacks(),
                    once.falls(),
                    once.withstands());
        }

        Node plus(Node other) {
            return new Node(
                    index,
                    trials + other.trials,
                    correct + other.correct,
                    margins + other.margins,
                    attacks + other.attacks,
                    falls + other.falls,
                    Math.min(withstands, other.withstands));
        }

        public double margin() {
            return margins / trials;
        }

        /** Returns the edits that it provably withstands: a number, "any", or nothing where there is no proof. */
        public String certifiedEdits() {
            return withstands == Exposure.UNPROVED
                    ? ""
                    : withstands == Exposure.ANY ? "any" : Integer.toString(withstands);
        }

        public double fallRate() {
            return attacks == 0 ? 0 : (double) falls / attacks;
        }
    }

    private final StudyRecord study;
    private final Optional<FlipSearch> search;
    private final Map<Integer, Found> found;
    private final Map<Integer, Exposure> firstTrial;
    private final List<Node> nodes;

    public ExposedNodes(StudyRecord study) {
        this.study = study;
        Evidence first = study.trials().get(0).evidence();
        search = first.fewestFlips();
        found = search.stream()
                .flatMap(each -> each.found().stream())
                .collect(Collectors.toMap(Found::node, Function.identity()));
        firstTrial = first.nodes().stream().collect(Collectors.toMap(Exposure::node, Function.identity()));
        nodes = study
                .evidence()
                .flatMap(evidence -> evidence.nodes().stream())
                .collect(Collectors.toMap(Exposure::node, Node::of, Node::plus))
                .values()
                .stream()
                .sorted(Comparator.comparing((Node node) -> !matters(node))
                        .thenComparing(node -> node.correct == 0)
                        .thenComparingDouble(node -> -node.fallRate())
                        .thenComparingInt(node -> fewestFlips(node).orElse(Integer.MAX_VALUE))
                        .thenComparingDouble(Node::margin)
                        .thenComparingInt(Node::index))
                .toList();
    }

    private boolean matters(Node node) {
        return study.design()
                .positive()
                .map(study.node(node.index).className()::equals)
                .orElse(true);
    }

    public List<Node> all() {
        return nodes;
    }

    /** Returns how few flips overturn a node that is attacked alone, in a sentence. */
    Optional<String> fewestFlips() {
        return search.filter(run -> !run.found().isEmpty()).map(run -> {
            int searched = run.found().size();
            IntUnaryOperator percentWithin = most -> (int) (100
                    * run.found().stream()
                            .filter(node -> node.overturned() && node.flips() <= most)
                            .count()
                    / searched);
            int enough = IntStream.range(2, run.limit())
                    .filter(most -> percentWithin.applyAsInt(most) >= 90)
                    .findFirst()
                    .orElse(run.limit());
            boolean hides = study.design().positive().isPresent();
            return (study.trials().size() > 1 ? "In the first trial, attacked " : "Attacked ")
                    + run.manner().phrase() + ", " + percentWithin.applyAsInt(1) + "% of "
                    + (searched < run.candidates() ? "a sample of " : "the ") + TextFormat.number(searched)
                    + (hides ? " caught " + study.design().positivesNoun() : " correctly classified test nodes")
                    + " fell to a single changed edge, and " + percentWithin.applyAsInt(enough) + "% to " + enough
                    + " or fewer.";
        });
    }

    public Optional<Integer> fewestFlips(Node node) {
        return Optional.ofNullable(found.get(node.index))
                .filter(Found::overturned)
                .map(Found::flips);
    }

    public boolean wasSearched(Node node) {
        return found.containsKey(node.index);
    }

    /** Returns what became of the search for this node's fewest flips, which ran in the first trial. */
    public String searchOutcome(Node node) {
        if (search.isEmpty() || !matters(node)) {
            return "not searched";
        }
        Found result = found.get(node.index);
        if (result != null) {
            FlipSearch run = search.orElseThrow();
            return (result.overturned() ? "overturned" : "withstood " + run.limit())
                    + (run.manner() == FlipSearch.Manner.ALONE
                            ? ""
                            : ", attacked " + run.manner().phrase());
        }
        Exposure first = firstTrial.get(node.index);
        if (first == null) {
            return "not tested in the first trial";
        }
        return first.margin() > 0 ? "not in the sample" : "misclassified in the first trial";
    }

    /** Returns what was done for only some of the test nodes, a sentence each. */
    public List<String> sampling() {
        List<String> sentences = new ArrayList<>();
        int tested = study.trials().get(0).evidence().tested().total();
        if (firstTrial.size() < tested) {
            sentences.add("Single nodes were followed for a random " + TextFormat.number(firstTrial.size()) + " of the "
                    + TextFormat.number(tested) + " test nodes of each trial.");
        }
        search.filter(run -> found.size() < run.candidates())
                .ifPresent(run -> sentences.add("To save time, the fewest flips were searched for a random "
                        + TextFormat.number(found.size()) + " of " + TextFormat.number(run.candidates())
                        + " correctly classified nodes."));
        return sentences;
    }
}

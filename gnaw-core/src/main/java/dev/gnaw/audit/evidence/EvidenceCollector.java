package dev.gnaw.audit.evidence;

import dev.gnaw.attack.Aim;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.evidence.Evidence.Breakdown;
import dev.gnaw.audit.evidence.Evidence.Exposure;
import dev.gnaw.audit.evidence.Evidence.Visibility;
import dev.gnaw.audit.trial.Attacked;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.certified.Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Watches one trial and gathers its {@link Evidence}. Single nodes are followed for the audited victim only. */
public final class EvidenceCollector {
    private static final int MOST_FOLLOWED = 50_000;

    /** A node with this many neighbours makes a drawing that is neither trivial nor crowded. */
    private static final int IDEAL_DEGREE = 4;

    private final Graph graph;
    private final int[] test;
    private final String audited;
    private final Prediction clean;
    private final EscapeCollector escapes;
    private final int[] followed;
    private final int[] attacks;
    private final int[] falls;
    private final List<Breakdown> breakdowns = new ArrayList<>();
    private final List<Visibility> visibilities = new ArrayList<>();
    private Optional<Neighbourhood> example = Optional.empty();
    private double exampleMerit = Double.NEGATIVE_INFINITY;

    /**
     * Starts to watch, given the audited victim's name and its predictions on the clean graph.
     *
     * @param seed the same in every trial, so that a large graph's trials follow much the same nodes
     */
    public EvidenceCollector(Dataset data, Split split, String audited, Prediction clean, long seed) {
        this.graph = clean.graph();
        this.test = split.test();
        this.audited = audited;
        this.clean = clean;
        this.escapes = new EscapeCollector(data, test, clean);
        this.followed = Selection.top(lots(seed), MOST_FOLLOWED);
        this.attacks = new int[graph.nodeCount()];
        this.falls = new int[graph.nodeCount()];
    }

    private double[] lots(long seed) {
        double[] lots = new double[graph.nodeCount()];
        Arrays.fill(lots, Double.NEGATIVE_INFINITY);
        Arrays.stream(test).forEach(node -> lots[node] = (double) Seeds.derive(seed, node));
        // The positives are few, and are the nodes that matter, so they come first.
        Arrays.stream(test)
                .filter(node -> graph.label(node) == clean.rule().positive())
                .forEach(node -> lots[node] += 0x1p64);
        return lots;
    }

    /** The followed nodes that the audited victim classifies correctly, in random order. */
    public int[] correctNodes() {
        return Arrays.stream(followed).filter(clean::isCorrect).toArray();
    }

    public void sawEdits(Attacked attacked, List<Flip> flips) {
        Graph changed = attacked.graph();
        List<Flip> added = flips.stream()
                .filter(flip -> changed.adjacency().hasEdge(flip.u(), flip.v()))
                .toList();
        visibilities.add(new Visibility(
                attacked.attack(),
                attacked.budget(),
                attacked.victims(),
                added.size(),
                flips.size() - added.size(),
                duplicates(changed),
                Appearance.ofEdits(graph, changed, flips, added)));
    }

    private int duplicates(Graph attacked) {
        return IntStream.range(graph.nodeCount(), attacked.nodeCount())
                .mapToObj(attacked.features()::row)
                .collect(Collectors.groupingBy(row -> row, Collectors.summingInt(row -> 1)))
                .values()
                .stream()
                .mapToInt(alike -> alike > 1 ? alike : 0)
                .sum();
    }

    public void sawPrediction(Condition condition, Prediction prediction) {
        breakdowns.add(new Breakdown(
                condition, NodeCounts.of(graph, Arrays.stream(test).filter(prediction::isCorrect))));
    }

    /** Falls to targeted attacks are not counted, since they say more about the draw of targets than about a node. */
    public void sawOutcome(
            Condition condition, Attacked attacked, Optional<Aim> aim, List<Flip> flips, Prediction after) {
        if (!condition.victim().equals(audited)) {
            return;
        }
        if (aim.equals(Optional.of(Aim.HIDE)) && condition.stage() == Stage.EVASION) {
            escapes.saw(condition, attacked.edits().orElseThrow(), after);
        }
        int[] targets = attacked.targets();
        int[] edits = new int[after.graph().nodeCount()];
        for (Flip flip : flips) {
            edits[flip.u()]++;
            edits[flip.v()]++;
        }
        int counted = targets.length > 0 ? 0 : 1;
        int best = -1;
        for (int node : targets.length > 0 ? targets : test) {
            if (!clean.isCorrect(node)) {
                continue;
            }
            attacks[node] += counted;
            if (!after.isCorrect(node)) {
                falls[node] += counted;
                double merit = merit(condition, node, edits[node]);
                if (merit > exampleMerit) {
                    exampleMerit = merit;
                    best = node;
                }
            }
        }
        if (best >= 0) {
            example = Optional.of(Neighbourhood.around(best, condition, clean, after));
        }
    }

    /** The clearest example is a confident node that fell, with no retraining, to few edits of its own edges. */
    private double merit(Condition condition, int node, int edits) {
        if (edits == 0) {
            return Double.NEGATIVE_INFINITY;
        }
        return (condition.stage() == Stage.EVASION ? 10 : 0)
                + clean.margin(node)
                - 0.2 * edits
                - 0.1 * Math.abs(graph.degree(node) - IDEAL_DEGREE);
    }

    private int withstands(int node, Optional<Certificate> certificate) {
        return certificate
                .filter(proof -> clean.isCorrect(node))
                .map(proof -> proof.cost(node) == Certificate.UNLIMITED ? Exposure.ANY : proof.cost(node) - 1)
                .orElse(Exposure.UNPROVED);
    }

    /** Returns what was gathered, with what the audited victim proves. */
    public Evidence evidence(Optional<FlipSearch> fewestFlips, Optional<Certificate> certificate) {
        List<Exposure> nodes = Arrays.stream(followed)
                .sorted()
                .mapToObj(node -> new Exposure(
                        node, (float) clean.margin(node), attacks[node], falls[node], withstands(node, certificate)))
                .toList();
        return new Evidence(
                NodeCounts.of(graph, Arrays.stream(test)),
                List.copyOf(breakdowns),
                Appearance.of(graph),
                List.copyOf(visibilities),
                nodes,
                fewestFlips,
                example,
                escapes.escapes());
    }
}

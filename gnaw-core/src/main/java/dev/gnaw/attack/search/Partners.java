package dev.gnaw.attack.search;

import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.model.decision.DecisionRule;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The nodes that a flip may link to, ranked for each class. A draw favours the top, but can reach any rank. */
final class Partners {
    static final int ANY_RIVAL = -1;

    /** A larger graph is ranked by a new sample in each wave. */
    private static final int MOST_RANKED = 20_000;

    private final int[] nodes;
    private int[] open = new int[0];
    private float[] harms = new float[0];

    /** For each class, and before those for all classes together. */
    private List<IntArrayList> weak = List.of();

    private List<IntArrayList> strong = List.of();

    Partners(int[] nodes) {
        this.nodes = nodes;
    }

    void rank(DenseMatrix logits, DenseMatrix pulls, Objective objective, EditLedger ledger, SplittableRandom random) {
        IntStream drawn = nodes.length <= MOST_RANKED
                ? Arrays.stream(nodes)
                : random.ints(MOST_RANKED, 0, nodes.length).map(at -> nodes[at]);
        open = drawn.filter(ledger::hasRoomAt).toArray();
        weak = Stream.generate(IntArrayList::new).limit(1 + logits.columns()).toList();
        strong = Stream.generate(IntArrayList::new).limit(logits.columns()).toList();

        harms = harms.length == 0 ? new float[logits.rows()] : harms;
        int[] labels = new int[open.length];
        double[] strengths = new double[open.length];
        double[] weaknesses = new double[open.length];
        for (int at = 0; at < open.length; at++) {
            int node = open[at];
            labels[at] = pulls.argMax(node);
            strengths[at] = DecisionRule.ARGMAX.margin(pulls, node, labels[at]);
            double distance = objective.counts(node) ? objective.distance(node, logits) : -1;
            harms[node] = objective.counts(node) ? objective.harm(node, logits, node) : 0;
            weaknesses[at] = distance >= 0 ? -distance : Double.NEGATIVE_INFINITY;
        }
        for (int at : Selection.descending(strengths)) {
            strong.get(labels[at]).add(open[at]);
        }
        for (int at : Selection.descending(weaknesses)) {
            weak.get(0).add(open[at]);
            weak.get(1 + objective.rival(open[at], logits)).add(open[at]);
        }
    }

    /** Returns a counted node that is close to falling to this rival, or -1. */
    int weak(int rival, SplittableRandom random) {
        return draw(weak.get(1 + rival), random);
    }

    /** Returns a node that pulls its partners hard towards this class, or -1. */
    int strong(int label, SplittableRandom random) {
        return draw(strong.get(label), random);
    }

    /** Returns a ranked node's harm, as of the last ranking. */
    float harm(int node) {
        return harms[node];
    }

    int any(SplittableRandom random) {
        return open.length == 0 ? -1 : open[random.nextInt(open.length)];
    }

    /** The cube of a uniform number puts half of the draws in the first eighth. */
    private static int draw(IntArrayList ranked, SplittableRandom random) {
        double u = random.nextDouble();
        return ranked.isEmpty() ? -1 : ranked.getInt((int) (u * u * u * ranked.size()));
    }
}

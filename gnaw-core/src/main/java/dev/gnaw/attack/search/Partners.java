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
    /** A larger graph is ranked by a new sample in each wave: of this many nodes, or a few for each edit. */
    private static final int LEAST_RANKED = 20_000;

    private static final int RANKED_AN_EDIT = 2;

    private final int[] nodes;
    private final int[] pulled;
    private final int[] rivals;
    private final float[] margins;
    private final float[] harms;
    private int[] open = new int[0];
    private IntArrayList weak = new IntArrayList();
    private List<IntArrayList> weakByPull = List.of();
    private List<IntArrayList> strong = List.of();

    Partners(int[] nodes, int nodeCount) {
        this.nodes = nodes;
        this.pulled = new int[nodeCount];
        this.rivals = new int[nodeCount];
        this.margins = new float[nodeCount];
        this.harms = new float[nodeCount];
    }

    void rank(DenseMatrix logits, DenseMatrix pulls, Objective objective, EditLedger ledger, SplittableRandom random) {
        long most = Math.max(LEAST_RANKED, RANKED_AN_EDIT * ((long) ledger.size() + ledger.left()));
        IntStream drawn = nodes.length <= most
                ? Arrays.stream(nodes)
                : Arrays.stream(nodes).filter(node -> random.nextInt(nodes.length) < most);
        open = drawn.filter(ledger::hasRoomAt).toArray();
        double[] strengths = new double[open.length];
        double[] weaknesses = new double[open.length];
        for (int at = 0; at < open.length; at++) {
            int node = open[at];
            pulled[node] = pulls.argMax(node);
            strengths[at] = DecisionRule.ARGMAX.margin(pulls, node, pulled[node]);
            weaknesses[at] = objective.counts(node) ? weigh(node, logits, objective) : Double.NEGATIVE_INFINITY;
        }
        strong = byPull(ranked(strengths), logits.columns());
        weak = ranked(weaknesses);
        weakByPull = byPull(weak, logits.columns());
    }

    /** Notes where a counted node stands. Returns how weak it is, or negative infinity once it has fallen. */
    private double weigh(int node, DenseMatrix logits, Objective objective) {
        rivals[node] = objective.rival(node, logits);
        margins[node] = (float) objective.rule().margin(logits, node, objective.label(node));
        harms[node] = objective.harm(node, margins[node]);
        return margins[node] >= 0 ? -objective.distance(node, margins[node]) : Double.NEGATIVE_INFINITY;
    }

    private IntArrayList ranked(double[] scores) {
        return IntArrayList.toList(Arrays.stream(Selection.descending(scores)).map(at -> open[at]));
    }

    private List<IntArrayList> byPull(IntArrayList ranked, int classes) {
        List<IntArrayList> lists =
                Stream.generate(IntArrayList::new).limit(classes).toList();
        ranked.forEach((int node) -> lists.get(pulled[node]).add(node));
        return lists;
    }

    /** The counted nodes that still stand, the nearest to falling first. */
    IntArrayList weak() {
        return weak;
    }

    /** Those of them that pull their partners towards this class. */
    IntArrayList weak(int label) {
        return weakByPull.get(label);
    }

    /** The nodes that pull their partners towards this class, the hardest first. */
    IntArrayList strong(int label) {
        return strong.get(label);
    }

    /** Returns the class that a ranked node pulls towards. Like the next three, it is as of the last ranking. */
    int pulled(int node) {
        return pulled[node];
    }

    int rival(int node) {
        return rivals[node];
    }

    float margin(int node) {
        return margins[node];
    }

    float harm(int node) {
        return harms[node];
    }

    int any(SplittableRandom random) {
        return open.length == 0 ? -1 : open[random.nextInt(open.length)];
    }

    /** Returns a node that pulls its partners hard towards this class, or -1. */
    int strong(int label, SplittableRandom random) {
        IntArrayList ranked = strong.get(label);
        return ranked.isEmpty() ? -1 : ranked.getInt(rank(ranked.size(), random));
    }

    /** Draws a rank below the count. The cube of a uniform number puts half of the draws in the first eighth. */
    static int rank(int count, SplittableRandom random) {
        double u = random.nextDouble();
        return (int) (u * u * u * count);
    }
}

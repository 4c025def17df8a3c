package dev.gnaw.attack.search;

import dev.gnaw.attack.threat.EditLedger;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.model.decision.DecisionRule;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The nodes that a flip may link to, ranked for each class. A draw favours the top, but can reach any rank. */
final class Partners {
    static final int ANY_RIVAL = -1;

    /** A larger graph is ranked by a new sample in each wave. */
    private static final int MOST_RANKED = 20_000;

    private final int[] nodes;
    private final Map<Long, IntArrayList> weak = new HashMap<>();
    private final Map<Integer, IntArrayList> confident = new HashMap<>();
    private int[] open = new int[0];

    Partners(int[] nodes) {
        this.nodes = nodes;
    }

    void rank(
            DenseMatrix logits,
            Objective objective,
            EditLedger ledger,
            IntUnaryOperator degree,
            SplittableRandom random) {
        IntStream drawn = nodes.length <= MOST_RANKED
                ? Arrays.stream(nodes)
                : random.ints(MOST_RANKED, 0, nodes.length).map(at -> nodes[at]);
        open = drawn.filter(ledger::hasRoomAt).toArray();
        weak.clear();
        confident.clear();
        DecisionRule rule = objective.rule();
        double[] pulls = new double[open.length];
        double[] weaknesses = new double[open.length];
        for (int at = 0; at < open.length; at++) {
            int node = open[at];
            pulls[at] = rule.margin(logits, node, rule.label(logits, node)) / Math.sqrt(degree.applyAsInt(node) + 1);
            weaknesses[at] = objective.counts(node) && objective.stands(node, logits)
                    ? -objective.distance(node, logits)
                    : Double.NEGATIVE_INFINITY;
        }
        for (int at : Selection.descending(pulls)) {
            confident
                    .computeIfAbsent(rule.label(logits, open[at]), label -> new IntArrayList())
                    .add(open[at]);
        }
        for (int at : Selection.descending(weaknesses)) {
            int label = objective.label(open[at]);
            for (int rival : new int[] {ANY_RIVAL, rule.rival(logits, open[at], label)}) {
                weak.computeIfAbsent(key(label, rival), key -> new IntArrayList())
                        .add(open[at]);
            }
        }
    }

    private static long key(int label, int rival) {
        return label * 1_000_003L + rival;
    }

    /** Returns a counted node of this class that is close to falling to that rival, or -1. */
    int weak(int label, int rival, SplittableRandom random) {
        return draw(weak.get(key(label, rival)), random);
    }

    /** Returns a node that is surely of this class and has few edges, or -1. */
    int confident(int label, SplittableRandom random) {
        return draw(confident.get(label), random);
    }

    int any(SplittableRandom random) {
        return open.length == 0 ? -1 : open[random.nextInt(open.length)];
    }

    /** The cube of a uniform number puts half of the draws in the first eighth. */
    private static int draw(@Nullable IntArrayList ranked, SplittableRandom random) {
        double u = random.nextDouble();
        return ranked == null ? -1 : ranked.getInt((int) (u * u * u * ranked.size()));
    }
}

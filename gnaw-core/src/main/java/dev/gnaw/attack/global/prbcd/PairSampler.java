package dev.gnaw.attack.global.prbcd;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.PairTest;
import dev.gnaw.math.Sparsity;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Draws pairs for PRBCD's block. One end is a target. Existing edges get a fixed share, since on a large graph a uniform
 * draw would almost never meet one.
 */
public final class PairSampler {
    /** A draw that gave no usable pair. */
    static final long NONE = -1;

    private static final int DRAWS_AN_EDGE = 16;

    /** Once some nodes are favoured, one in so many partners is still any node. */
    private static final int DRAWS_A_STRANGER = 5;

    private final Sparsity edges;
    private final int[] targets;
    private final PairTest candidates;
    private final SplittableRandom random;
    private int[] favoured = new int[0];
    private int draws;

    public PairSampler(Knowledge knowledge, PairTest candidates, SplittableRandom random) {
        this.edges = knowledge.graph().adjacency().entries();
        this.targets = knowledge.goal().nodes();
        this.candidates = candidates;
        this.random = random;
    }

    /** From now on draws both ends mostly from these nodes, in proportion to their weights. */
    public void favour(int[] nodes, double[] weights) {
        double mean = Arrays.stream(weights).average().orElse(0);
        IntArrayList copies = new IntArrayList();
        double owed = random.nextDouble();
        for (int at = 0; at < nodes.length && mean > 0; at++) {
            for (owed += weights[at] / mean; owed >= 1; owed--) {
                copies.add(nodes[at]);
            }
        }
        favoured = copies.toIntArray();
    }

    /** A pair's {@link Flip#key key}, or {@link #NONE}. */
    long next() {
        int u = oneOf(favoured.length > 0 ? favoured : targets);
        int v = partner(u);
        return u != v && candidates.test(u, v) ? Flip.key(u, v) : NONE;
    }

    private int partner(int u) {
        if (++draws % DRAWS_AN_EDGE == 0 && edges.length(u) > 0) {
            return edges.column(edges.start(u) + random.nextInt(edges.length(u)));
        }
        return favoured.length > 0 && draws % DRAWS_A_STRANGER != 0 ? oneOf(favoured) : random.nextInt(edges.rows());
    }

    private int oneOf(int[] nodes) {
        return nodes[random.nextInt(nodes.length)];
    }
}

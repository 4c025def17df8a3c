package dev.gnaw.attack.global.prbcd;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.PairTest;
import dev.gnaw.math.Sparsity;
import java.util.SplittableRandom;

/**
 * Draws pairs for PRBCD's block. One end is a target. Existing edges get a fixed share, since on a large graph a uniform
 * draw would almost never meet one.
 */
final class PairSampler {
    /** A draw that gave no usable pair. */
    static final long NONE = -1;

    private static final int DRAWS_AN_EDGE = 16;

    private final Sparsity edges;
    private final int[] targets;
    private final PairTest candidates;
    private final SplittableRandom random;
    private int draws;

    PairSampler(Knowledge knowledge, PairTest candidates, SplittableRandom random) {
        this.edges = knowledge.graph().adjacency().entries();
        this.targets = knowledge.goal().nodes();
        this.candidates = candidates;
        this.random = random;
    }

    /** A pair's {@link Flip#key key}, or {@link #NONE}. */
    long next() {
        int u = targets[random.nextInt(targets.length)];
        boolean existing = ++draws % DRAWS_AN_EDGE == 0 && edges.length(u) > 0;
        int v = existing
                ? edges.column(edges.start(u) + random.nextInt(edges.length(u)))
                : random.nextInt(edges.rows());
        return u != v && candidates.test(u, v) ? Flip.key(u, v) : NONE;
    }
}

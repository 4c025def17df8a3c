package dev.gnaw.audit.evidence;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.targeted.FewestFlips;
import dev.gnaw.graph.Graph;
import dev.gnaw.model.TwoLayerGcn;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How few edges must change to overturn each of some correctly classified test nodes, attacked one at a time.
 *
 * @param candidates how many test nodes were classified correctly, of which {@code found} may be a sample
 * @param limit the most flips that were tried on a node
 * @param onSurrogate whether the flips overturn a surrogate, because the victim only answers with logits
 */
public record FlipSearch(int candidates, int limit, boolean onSurrogate, List<Found> found) {
    private static final int LIMIT = 20;

    /** The flips to spend on a two-layer GCN, times the cost of a pass: a second or two on any graph. */
    private static final double EFFORT = 1.5e9;

    /** How much dearer a flip is where it needs a whole forward and backward pass. */
    private static final int FULL_PASS = 25;

    /** Fewer nodes than this would say nothing about the graph. */
    private static final int LEAST_SAMPLE = 10;

    /** Searches as many of the candidates as is affordable, from the first, so they should be in random order. */
    public static FlipSearch run(Knowledge knowledge, int[] candidates) {
        Graph graph = knowledge.graph();
        boolean incremental = TwoLayerGcn.describes(knowledge.network());
        double flipsEach = Arrays.stream(candidates)
                .mapToDouble(node -> Math.min(LIMIT, 1 + graph.degree(node) / 2.0))
                .average()
                .orElse(1);
        double affordable = EFFORT / (flipsEach * graph.passCost() * (incremental ? 1 : FULL_PASS));
        int[] nodes = Arrays.copyOf(
                candidates, affordable < LEAST_SAMPLE ? 0 : (int) Math.min(affordable, candidates.length));
        int[] flips = FewestFlips.search(knowledge, nodes, LIMIT);
        return new FlipSearch(
                candidates.length,
                LIMIT,
                knowledge.victim().isEmpty(),
                IntStream.range(0, nodes.length)
                        .mapToObj(at -> new Found(nodes[at], flips[at]))
                        .toList());
    }

    /** The flips are -1 where the node withstood the limit. */
    public record Found(int node, int flips) {
        public boolean overturned() {
            return flips != FewestFlips.NOT_FOUND;
        }
    }
}

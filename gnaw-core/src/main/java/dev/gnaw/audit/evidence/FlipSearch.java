package dev.gnaw.audit.evidence;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.search.FewestFlips;
import java.util.List;

/**
 * How few edges must change to overturn each of some correctly classified test nodes.
 *
 * @param candidates how many test nodes were classified correctly, of which {@code found} may be a sample
 * @param limit the most flips that were tried on a node
 */
public record FlipSearch(int candidates, int limit, Manner manner, List<Found> found) {
    /** How the nodes were attacked. */
    public enum Manner {
        ALONE("one at a time"),
        /** On a victim that only answers with logits, and so is asked about many nodes in each pass. */
        TOGETHER("at the same time but far apart"),
        /** Only in studies that version 0.1.0 stored. */
        ON_SURROGATE("on a surrogate of the model");

        private final String phrase;

        Manner(String phrase) {
            this.phrase = phrase;
        }

        public String phrase() {
            return phrase;
        }
    }

    /** Searches as many of the candidates as is affordable, from the first, so they should be in random order. */
    public static FlipSearch run(Knowledge knowledge, int[] candidates, long seed) {
        FewestFlips.Result result = FewestFlips.search(knowledge, candidates, seed);
        return new FlipSearch(
                candidates.length,
                result.limit(),
                result.alone() ? Manner.ALONE : Manner.TOGETHER,
                result.flips().entrySet().stream()
                        .map(node -> new Found(node.getKey(), node.getValue()))
                        .toList());
    }

    /** The flips are -1 where the node withstood the limit. */
    public record Found(int node, int flips) {
        public boolean overturned() {
            return flips != FewestFlips.NOT_FOUND;
        }
    }
}

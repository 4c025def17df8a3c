package dev.gnaw.audit.evidence;

import java.util.List;

/**
 * How few edges must change to overturn each of some correctly classified test nodes, attacked one at a time.
 *
 * @param candidates how many test nodes were classified correctly, of which {@code found} may be a sample
 * @param limit the most flips that were tried on a node
 * @param onSurrogate whether the flips overturn a surrogate, because the victim only answers with logits
 */
public record FlipSearch(int candidates, int limit, boolean onSurrogate, List<Found> found) {
    /** The flips are -1 where the node withstood the limit. */
    public record Found(int node, int flips) {
        public boolean overturned() {
            return flips >= 0;
        }
    }
}

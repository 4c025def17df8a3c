package dev.gnaw.audit.evidence;

import dev.gnaw.audit.Condition;
import java.util.List;

/**
 * How the audited victim's caught positives got past it in evasion.
 *
 * @param cheapest for each move, the escapes with the fewest edits of their own, and of those the most surely caught
 * @param covers the nodes that were linked to most often in the attack by links that hid the most
 * @param puppets where the sock puppets that hid the most differ most from real nodes: from the real median to theirs
 */
public record Escapes(List<Escape> cheapest, List<Cover> covers, List<FeatureShift> puppets) {
    public static final Escapes NONE = new Escapes(List.of(), List.of(), List.of());

    /**
     * One positive that was no longer flagged, and its own edits. The attack's other edits were in place too.
     *
     * @param before the probability of the positive class on the clean graph
     * @param puppets how many fakes it is linked to
     */
    public record Escape(
            int node,
            Condition condition,
            double before,
            double after,
            List<Integer> linked,
            List<Integer> unlinked,
            int puppets,
            List<FeatureShift> features) {
        public int cost() {
            return linked.size() + unlinked.size() + puppets + features.size();
        }
    }

    /** A node that the attacker does not hide, and how many escapes linked to it. */
    public record Cover(int node, int links) {}

    /** A feature under the user's name for it, with two values in the user's units. */
    public record FeatureShift(String name, double from, double to) {}
}

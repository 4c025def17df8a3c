package dev.gnaw.attack.threat;

import dev.gnaw.graph.NodeKinds;
import java.util.Optional;

/**
 * What an attacker owns and may do, whatever its budget.
 *
 * @param controlled its own nodes; empty if it may edit anywhere
 * @param kinds a new edge may join only two kinds that some real edge joins
 * @param mutable the features that it can change on its own nodes
 */
public record Restrictions(
        Optional<int[]> controlled, boolean adds, boolean removes, Optional<NodeKinds> kinds, int[] mutable) {
    /** The attacker of the papers. */
    public static final Restrictions NONE =
            new Restrictions(Optional.empty(), true, true, Optional.empty(), new int[0]);

    /** Returns the attacker who owns these nodes, and can only add links to them. */
    public static Restrictions owning(int... nodes) {
        return new Restrictions(Optional.of(nodes), true, false, Optional.empty(), new int[0]);
    }

    public Restrictions withKinds(NodeKinds others) {
        return new Restrictions(controlled, adds, removes, Optional.of(others), mutable);
    }

    public Restrictions withMutable(int... features) {
        return new Restrictions(controlled, adds, removes, kinds, features);
    }
}

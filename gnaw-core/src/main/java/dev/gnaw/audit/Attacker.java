package dev.gnaw.audit;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Goal;
import dev.gnaw.attack.threat.Restrictions;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.NodeKinds;
import dev.gnaw.graph.Split;
import dev.gnaw.model.decision.DecisionRule;
import java.util.List;
import java.util.Optional;

/**
 * What a study says about its attacker. Whatever it leaves open follows from each attack's goal: to hide, the attacker
 * owns the positives among the test nodes and only adds edges, and otherwise it may flip any pair.
 *
 * @param nodes those that it owns, with {@link Ownership#LISTED}
 * @param edits empty for the default
 * @param mutable the features that it can change on its own nodes
 */
public record Attacker(Ownership ownership, int[] nodes, List<EdgeEdit> edits, int[] mutable) {
    public static final Attacker DEFAULT = new Attacker(Ownership.BY_GOAL, new int[0], List.of(), new int[0]);

    /** Which nodes the attacker owns. */
    public enum Ownership {
        BY_GOAL,
        ANY,
        /** The positives among the test nodes. */
        POSITIVES,
        LISTED
    }

    /** What can be done to a pair of nodes. */
    public enum EdgeEdit {
        ADD,
        REMOVE
    }

    public Attacker {
        edits = List.copyOf(edits);
    }

    /** Returns what it may do in one trial, with one goal. */
    public Restrictions restrictions(Aim aim, Dataset data, Split split, DecisionRule rule) {
        Optional<int[]> owned =
                switch (ownership == Ownership.BY_GOAL && aim == Aim.HIDE ? Ownership.POSITIVES : ownership) {
                    case BY_GOAL, ANY -> Optional.empty();
                    case POSITIVES ->
                        Optional.of(Goal.onTestNodes(Aim.HIDE, data.graph(), split, rule)
                                .nodes());
                    case LISTED -> Optional.of(nodes);
                };
        return editing(aim, owned, Optional.of(data.kinds()));
    }

    /** Returns the edits that it may make with one goal, if it owns these nodes. */
    public Restrictions editing(Aim aim, Optional<int[]> owned, Optional<NodeKinds> kinds) {
        return new Restrictions(
                owned,
                edits.isEmpty() || edits.contains(EdgeEdit.ADD),
                edits.isEmpty() ? aim != Aim.HIDE : edits.contains(EdgeEdit.REMOVE),
                kinds,
                mutable);
    }
}

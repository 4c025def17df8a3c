package dev.gnaw.attack.targeted;

import dev.gnaw.attack.Knowledge;
import java.util.List;

/** How cheaply single nodes can be overturned: an upper bound, from following the gradient on each node alone. */
public final class FewestFlips {
    /** The result for a node that still stood at the limit. */
    public static final int NOT_FOUND = -1;

    private FewestFlips() {}

    /** For each node, the number of flips after which the attacker's model first changed its class. */
    public static int[] search(Knowledge knowledge, int[] nodes, int limit) {
        if (nodes.length == 0) {
            return new int[0];
        }
        Siege siege = new Siege(knowledge.targeting(nodes));
        FlipChooser chooser = FlipChooser.byGradient(siege, TargetLoss.PROBABILITY_MARGIN);
        return siege.targets().stream()
                .mapToInt(target -> {
                    siege.reset();
                    while (siege.log().size() < limit && siege.step(chooser, List.of(target))) {
                        if (!siege.stands(target)) {
                            return siege.log().size();
                        }
                    }
                    return NOT_FOUND;
                })
                .toArray();
    }
}

package dev.gnaw.attack.targeted;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.FlipLog;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Model;
import dev.gnaw.settings.Setting;
import java.util.SplittableRandom;

/** The floor for targeted attacks: each target spends its share of the budget on random legal flips of its own. */
public record RandomFlips(@Setting(Access.HELP) Access access) implements TargetedAttack {
    public static RandomFlips defaults() {
        return new RandomFlips(Access.SURROGATE);
    }

    @Override
    public boolean isFloor() {
        return true;
    }

    @Override
    public boolean isSteeredBy(Model victim) {
        return false;
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int budget, long seed) {
        Graph graph = knowledge.graph();
        SplittableRandom random = Seeds.random(seed, "random-flips");
        FlipLog log = new FlipLog(graph.adjacency(), knowledge.candidatePairs());
        int[] targets = knowledge.goal().nodes();
        int[] shares = TargetedRun.shares(graph, targets, budget);
        for (int i = 0; i < targets.length; i++) {
            int goal = log.size() + shares[i];
            for (int other : Selection.shuffled(Selection.range(graph.nodeCount()), random)) {
                if (log.size() < goal && log.isLegal(targets[i], other)) {
                    log.add(new Flip(targets[i], other));
                }
            }
        }
        return log.toPerturbation();
    }
}

package dev.gnaw.attack.targeted;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.settings.Setting;

/** The direct form of Chen et al., "Fast Gradient Attack on Network Embedding" (2018), on one target after another. */
public record Fga(@Setting(Access.HELP) Access access) implements TargetedAttack {
    public static Fga defaults() {
        return new Fga(Access.VICTIM);
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int budget, long seed) {
        TargetedRun run = new TargetedRun(knowledge);
        return run.inSequence(FlipChooser.byGradient(run, TargetLoss.CROSS_ENTROPY), budget);
    }
}

package dev.gnaw.attack.targeted;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.settings.Setting;

/**
 * P-FGA: Algorithm 1 of Tian et al., "Towards Revealing Parallel Adversarial Attack on Politician Socialnet of Graph
 * Structure" (2021). Each flip follows the gradient of the targets' summed probability margins, and costs one row of
 * that gradient for each target.
 */
public record ParallelFga(
        @Setting(FILTER_HELP) boolean filter,
        @Setting(Access.HELP) Access access) implements TargetedAttack {
    public static ParallelFga defaults() {
        return new ParallelFga(true, Access.VICTIM);
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int budget, long seed) {
        TargetedRun run = new TargetedRun(knowledge);
        return run.inParallel(FlipChooser.byGradient(run, TargetLoss.PROBABILITY_MARGIN), budget, filter);
    }
}

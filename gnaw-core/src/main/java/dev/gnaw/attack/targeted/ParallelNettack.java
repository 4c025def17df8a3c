package dev.gnaw.attack.targeted;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.model.Model;
import dev.gnaw.settings.Setting;

/**
 * P-NETTACK: Algorithm 2 of Tian et al. (2021). Each flip is the one, among those that keep the degree distribution
 * unnoticeably close to the original's, with the largest exact sum of the targets' margins on the linear surrogate.
 */
public record ParallelNettack(
        @Setting(FILTER_HELP) boolean filter,
        @Setting(Access.HELP) Access access) implements TargetedAttack {
    public static ParallelNettack defaults() {
        return new ParallelNettack(true, Access.VICTIM);
    }

    @Override
    public boolean isSteeredBy(Model victim) {
        return victim.twoLayerGcn().isPresent();
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int budget, long seed) {
        TargetedRun run = new TargetedRun(knowledge);
        return run.inParallel(FlipChooser.byExactScore(run, knowledge.linear(), knowledge.graph()), budget, filter);
    }
}

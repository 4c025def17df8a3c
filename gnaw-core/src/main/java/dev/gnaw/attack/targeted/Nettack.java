package dev.gnaw.attack.targeted;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.model.Model;
import dev.gnaw.settings.Setting;

/**
 * The direct attack on the structure of Zügner et al., "Adversarial Attacks on Neural Networks for Graph Data" (2018),
 * on one target after another.
 */
public record Nettack(@Setting(Access.HELP) Access access) implements TargetedAttack {
    public static Nettack defaults() {
        return new Nettack(Access.VICTIM);
    }

    @Override
    public boolean isSteeredBy(Model victim) {
        return victim.twoLayerGcn().isPresent();
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int budget, long seed) {
        TargetedRun run = new TargetedRun(knowledge);
        return run.inSequence(FlipChooser.byExactScore(run, knowledge.linear(), knowledge.graph()), budget);
    }
}

package dev.gnaw.attack.injection;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Perturbation;
import java.util.List;

/** An attack that adds fakes, within the {@link dev.gnaw.attack.threat.LinkBudget} and the {@link dev.gnaw.attack.threat.FeatureDomain}. */
public interface InjectionAttack extends Attack {
    /** The fakes, as the method itself makes them. */
    List<Fake> inject(Knowledge knowledge, int fakes, long seed);

    /** An attacker who holds a victim with a filter then makes each fake pass it. */
    @Override
    default Perturbation perturb(Knowledge knowledge, int fakes, long seed) {
        FilterEvasion evasion = new FilterEvasion(knowledge, knowledge.filter());
        return Perturbation.ofFakes(
                inject(knowledge, fakes, seed).stream().map(evasion::passing).toList());
    }

    @Override
    default Family family() {
        return Family.INJECTION;
    }
}

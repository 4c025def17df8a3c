package dev.gnaw.attack.injection;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Family;

/** An attack that adds fakes, within the {@link dev.gnaw.attack.LinkBudget} and the {@link dev.gnaw.attack.FeatureDomain}. */
public interface InjectionAttack extends Attack {
    @Override
    default Family family() {
        return Family.INJECTION;
    }
}

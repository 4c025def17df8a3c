package dev.gnaw.attack.targeted;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Family;

/** An attack whose every flip has an end among the targets. */
public interface TargetedAttack extends Attack {
    /** The help for the parallel attacks' {@code filter} setting. */
    String FILTER_HELP = "leave out the targets that have already fallen";

    @Override
    default Family family() {
        return Family.TARGETED;
    }
}

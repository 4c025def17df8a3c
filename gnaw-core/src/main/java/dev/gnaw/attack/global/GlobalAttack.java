package dev.gnaw.attack.global;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Family;

/** An attack that may flip any pair of nodes. */
public interface GlobalAttack extends Attack {
    /** The help for the {@code labels} setting. */
    String LABELS_HELP = "use the true test labels, as most papers do and no real attacker can";

    boolean labels();

    @Override
    default boolean seesTestLabels() {
        return labels();
    }

    @Override
    default Family family() {
        return Family.GLOBAL;
    }
}

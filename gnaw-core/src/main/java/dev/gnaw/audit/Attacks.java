package dev.gnaw.audit;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.injection.Lpgia;
import dev.gnaw.attack.injection.RandomInjection;
import dev.gnaw.settings.Catalogue;

/** The attacks that can be named on the command line and in study files. */
public final class Attacks {
    public static final Catalogue<Attack> CATALOGUE = Catalogue.<Attack>of("attack")
            .with("lpgia", Lpgia.defaults(), "Fakes that push clusters of nodes to their second most likely class")
            .with(
                    "random-injection",
                    RandomInjection.defaults(),
                    "Copies of random nodes, linked at random: the floor");

    private Attacks() {}
}

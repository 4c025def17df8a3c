package dev.gnaw.audit;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.injection.Lpgia;
import dev.gnaw.attack.injection.RandomInjection;
import dev.gnaw.attack.targeted.Fga;
import dev.gnaw.attack.targeted.Nettack;
import dev.gnaw.attack.targeted.ParallelFga;
import dev.gnaw.attack.targeted.ParallelNettack;
import dev.gnaw.attack.targeted.RandomFlips;
import dev.gnaw.attack.targeted.Unified;
import dev.gnaw.settings.Catalogue;

/** The attacks that can be named on the command line and in study files. */
public final class Attacks {
    public static final Catalogue<Attack> CATALOGUE = Catalogue.<Attack>of("attack")
            .with("lpgia", Lpgia.defaults(), "Fakes that push clusters of nodes to their second most likely class")
            .with("random-injection", RandomInjection.defaults(), "Copies of random nodes, linked at random: the floor")
            .with("pfga", ParallelFga.defaults(), "Follows the gradient of all targets' margins at once")
            .with(
                    "pnettack",
                    ParallelNettack.defaults(),
                    "Exact scores for all targets at once, keeping the degrees unnoticeable")
            .with(
                    "unified",
                    Unified.defaults(),
                    "The flips that pfga and pnettack share, and a mixture of their others")
            .with("fga", Fga.defaults(), "Follows the gradient of one target after another")
            .with(
                    "nettack",
                    Nettack.defaults(),
                    "Exact scores for one target after another, keeping the degrees unnoticeable")
            .with("random-flips", RandomFlips.defaults(), "Random flips at the targets: the floor");

    private Attacks() {}
}

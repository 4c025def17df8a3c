package dev.gnaw.audit;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.global.Dice;
import dev.gnaw.attack.global.RandomLinks;
import dev.gnaw.attack.global.metattack.Metattack;
import dev.gnaw.attack.global.prbcd.Prbcd;
import dev.gnaw.attack.greedy.GreedyFeatures;
import dev.gnaw.attack.greedy.GreedyFlips;
import dev.gnaw.attack.injection.Afgsm;
import dev.gnaw.attack.injection.Lpgia;
import dev.gnaw.attack.injection.RandomInjection;
import dev.gnaw.attack.injection.cluster.ClusterAttack;
import dev.gnaw.attack.injection.gani.Gani;
import dev.gnaw.attack.injection.gnia.Gnia;
import dev.gnaw.attack.injection.greedy.GreedyInjection;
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
            .with(
                    "greedy-injection",
                    GreedyInjection.defaults(),
                    "Gnaw's own and strongest injection: each fake where it does most harm")
            .with("lpgia", Lpgia.defaults(), "Fakes that push clusters of nodes to their second most likely class")
            .with("afgsm", Afgsm.defaults(), "One fake for each of some random targets, from a closed-form gradient")
            .with("gnia", Gnia.defaults(), "One fake for each of some random targets, from two trained networks")
            .with("cluster", ClusterAttack.defaults(), "Fakes for clusters of like victims, found by queries alone")
            .with("gani", Gani.defaults(), "Fakes with a class's commonest features, linked by a genetic search")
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
            .with("random-flips", RandomFlips.defaults(), "Random flips at the targets: the floor")
            .with(
                    "greedy-flips",
                    GreedyFlips.defaults(),
                    "Gnaw's own and strongest flips: a discrete search on any model")
            .with("prbcd", Prbcd.defaults(), "Gradient descent on random blocks of relaxed flips")
            .with("metattack", Metattack.defaults(), "Poisoning flips from the gradient through the whole of training")
            .with(
                    "greedy-features",
                    GreedyFeatures.defaults(),
                    "Changes the attacker's own features, as --mutable-columns allows")
            .with(
                    "random-links",
                    RandomLinks.defaults(),
                    "Links each fraud to random honest accounts: the floor for hiding")
            .with("dice", Dice.defaults(), "Random cuts inside classes and links across them: the floor");

    private Attacks() {}
}

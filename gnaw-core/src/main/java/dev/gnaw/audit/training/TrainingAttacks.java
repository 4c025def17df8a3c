package dev.gnaw.audit.training;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Goal;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.greedy.GreedyFlips;
import dev.gnaw.attack.injection.greedy.GreedyInjection;
import dev.gnaw.attack.threat.Restrictions;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Study;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.Seeds;
import dev.gnaw.math.Selection;
import dev.gnaw.model.EpochHook;
import dev.gnaw.model.Hardening.Adversary;
import dev.gnaw.model.Network;
import dev.gnaw.model.decision.DecisionRule;
import dev.gnaw.model.decision.Threshold;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * The attacks that a network is trained under: brief versions of the audit's own, in turns, each on new random nodes.
 * They may link any two kinds of node, and own whichever nodes they aim at, so they are no weaker than the audit's.
 */
final class TrainingAttacks {
    private static final int EPOCHS_AN_ATTACK = 5;

    private static final Attack FLIPS = Settings.with(GreedyFlips.defaults(), "labels=true:access=victim:effort=0.01");
    private static final Attack FAKES = Settings.with(
            GreedyInjection.defaults(),
            "labels=true:access=victim:effort=0.01:queries=8:surrogates=1:passes=0:fittings=0:unseen=false");

    private final Budget budget;
    private final Adversary adversary;
    private final Study study;
    private final int tested;
    private final boolean hides;

    TrainingAttacks(Budget budget, Adversary adversary, Study study, Split split) {
        this.budget = budget;
        this.adversary = adversary;
        this.study = study;
        this.tested = split.test().length;
        this.hides = study.positive().isPresent()
                && (study.plans().isEmpty()
                        || audited().anyMatch(attack -> attack.goal().needsPositiveClass()));
    }

    private Stream<Attack> audited() {
        return study.plans().stream().map(Plan::attack);
    }

    /** An audit that attacks no edges, like one that leaves the attacks to Gnaw, gets both kinds where it can. */
    private List<Attack> attacks(Graph graph) {
        boolean flips =
                audited().anyMatch(attack -> attack.family() == Family.GLOBAL || attack.family() == Family.TARGETED);
        boolean fakes = audited().anyMatch(attack -> attack.family() == Family.INJECTION);
        boolean injectable = graph.hasFeatures() && restrictions(new int[0]).adds();
        List<Attack> chosen = switch (adversary) {
            case FLIPS -> List.of(FLIPS);
            case FAKES -> List.of(FAKES);
            case BOTH -> List.of(FLIPS, FAKES);
            case AUTO -> flips == fakes && injectable ? List.of(FLIPS, FAKES) : List.of(fakes ? FAKES : FLIPS);
        };
        return chosen.stream()
                .map(attack -> Settings.with(attack, "goal", aim()))
                .toList();
    }

    private Aim aim() {
        return hides ? Aim.HIDE : Aim.ACCURACY;
    }

    private Restrictions restrictions(int[] targets) {
        boolean owns = hides || budget.perNode().isPresent();
        return study.attacker().editing(aim(), Optional.of(targets).filter(nodes -> owns), Optional.empty());
    }

    /** Refuses a graph on which the budget cannot be spent. */
    void check(Graph graph) {
        Goal goal = new Goal(aim(), Selection.range(graph.nodeCount()), study.publicRule());
        for (Attack attack : attacks(graph)) {
            attack.check(graph);
            attack.check(new ThreatModel(attack.family(), budget, graph, goal, restrictions(goal.nodes())));
        }
    }

    /**
     * Returns the hook for one training.
     *
     * @param labelled the graph with a true or guessed label for every node
     * @param learnt the nodes that the loss counts
     */
    EpochHook hook(Graph labelled, Split split, int[] learnt, long seed) {
        List<Attack> attacks = attacks(labelled);
        Knowledge knowledge = Knowledge.of(labelled, split, seed).revealing(labelled.labels());
        int[] candidates = Arrays.stream(learnt)
                .filter(node ->
                        !hides || labelled.label(node) == study.publicRule().positive())
                .toArray();
        // If every fraud hid, the network would learn that hiding is what marks one.
        int count = hides ? (candidates.length + 1) / 2 : Math.max(1, tested);
        SplittableRandom random = Seeds.random(seed, "adversary");
        return new EpochHook() {
            private Graph attacked = labelled;

            @Override
            public Graph graphFor(int epoch, Network current, Graph clean) {
                if (epoch % EPOCHS_AN_ATTACK == 0 && candidates.length > 0) {
                    int[] targets = Selection.sample(candidates, count, random);
                    Knowledge briefed = knowledge
                            .holding(current)
                            .pursuing(new Goal(aim(), targets, rule(current, clean, split)))
                            .restrictedTo(restrictions(targets));
                    Attack attack = attacks.get(epoch / EPOCHS_AN_ATTACK % attacks.size());
                    attacked = attack.run(briefed, budget, random.nextLong()).applyTo(clean);
                }
                return attacked;
            }
        };
    }

    private DecisionRule rule(Network current, Graph graph, Split split) {
        return study.positive()
                .map(positive -> positive.threshold()
                        .orElse(Threshold.BEST_F1)
                        .rule(positive.label(), current.predict(graph).logits(), graph, split))
                .orElse(DecisionRule.ARGMAX);
    }
}

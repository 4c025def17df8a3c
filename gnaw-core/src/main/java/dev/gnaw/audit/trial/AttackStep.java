package dev.gnaw.audit.trial;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.threat.ThreatModel;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One run of one attack, and the victims that its graph is for.
 *
 * @param held whether the attacker holds the one victim
 * @param targets those of a targeted attack, and otherwise none
 */
record AttackStep(Plan plan, Budget budget, List<TrainedVictim> victims, boolean held, List<Integer> targets) {
    /**
     * What came of it.
     *
     * @param allowed the most edits that it could have made
     * @param queries how often it asked a victim that only answers with logits
     */
    record Outcome(
            AttackStep step,
            ThreatModel threat,
            Perturbation edits,
            int allowed,
            int queries,
            double surrogateSeconds,
            double seconds) {}

    /** Returns the runs that a plan needs at one budget. One graph serves the victims that are not held, where it can. */
    static List<AttackStep> of(TrialSetup setup, Plan plan, Budget budget, List<TrainedVictim> all) {
        List<AttackStep> steps = new ArrayList<>();
        Map<List<Integer>, List<TrainedVictim>> unheld = new LinkedHashMap<>();
        for (TrainedVictim trained : all) {
            if (setup.study().stagesOf(trained.victim(), plan.stages()).isEmpty()) {
                continue;
            }
            List<Integer> targets = targets(setup, plan.attack(), trained);
            if (trained.victim().accessFor(plan.attack()) == Access.VICTIM) {
                steps.add(new AttackStep(plan, budget, List.of(trained), true, targets));
            } else {
                unheld.computeIfAbsent(targets, key -> new ArrayList<>()).add(trained);
            }
        }
        unheld.forEach((targets, victims) -> steps.add(new AttackStep(plan, budget, victims, false, targets)));
        return steps;
    }

    /** Each victim has its own, so that adding another does not change them. */
    private static List<Integer> targets(TrialSetup setup, Attack attack, TrainedVictim trained) {
        if (attack.goal() != Aim.TARGETS) {
            return List.of();
        }
        Study study = setup.study();
        return Arrays.stream(study.targeting()
                        .of(setup.data(), setup.split(), trained.clean()::isCorrect, study.seedOf(setup.index())))
                .boxed()
                .toList();
    }

    int[] targetNodes() {
        return targets.stream().mapToInt(Integer::intValue).toArray();
    }

    /** The victim under which its timings are listed. */
    String served() {
        return victims.size() == 1 ? victims.get(0).name() : TrialResult.Timing.ALL_VICTIMS;
    }

    /** Whether the attacker holds a victim that none of its edits could move. */
    boolean isFutile() {
        return held && victims.get(0).victim().ignoresEdges() && plan.attack().family() != Family.FEATURES;
    }

    double relativeCost(Graph graph) {
        return isFutile() ? 0 : plan.attack().relativeCost(graph);
    }

    long bytesNeeded(TrialSetup setup) {
        List<Victim> aimedAt = victims.stream().map(TrainedVictim::victim).toList();
        return isFutile()
                ? 0
                : MemoryPlan.toAttack(setup.study(), setup.data(), setup.split(), plan.attack(), budget, aimedAt);
    }

    private Knowledge briefed(TrialSetup setup, Knowledge outsider) {
        Knowledge knowledge = setup.brief(
                outsider,
                plan.attack().goal(),
                held ? victims.get(0).clean().rule() : setup.study().publicRule());
        return targets.isEmpty() ? knowledge : knowledge.targeting(targetNodes());
    }

    Outcome run(TrialSetup setup, Knowledge outsider) {
        ThreatModel threat = briefed(setup, outsider).threatFor(plan.attack().family(), budget);
        if (isFutile()) {
            return new Outcome(this, threat, Perturbation.NONE, 0, 0, 0, 0);
        }
        Attack attack = plan.attack();
        TrainedVictim first = victims.get(0);
        CountedModel counted =
                new CountedModel(first.model().focusedOn(threat.goal().nodes()));
        Knowledge knowledge = briefed(setup, outsider);
        if (attack.seesTestLabels()) {
            knowledge = knowledge.revealing(setup.graph().labels());
        }
        if (held) {
            knowledge = knowledge.holding(first.victim().transparent() ? first.model() : counted);
        }
        double surrogatesBefore = knowledge.surrogates().seconds();
        long start = System.nanoTime();
        Perturbation edits =
                attack.run(knowledge, held ? Access.VICTIM : Access.SURROGATE, budget, setup.seed("attack"));
        double surrogates = knowledge.surrogates().seconds() - surrogatesBefore;
        double seconds = (System.nanoTime() - start) / 1e9 - surrogates;
        return new Outcome(this, threat, edits, threat.editLimit(), counted.queries(), surrogates, seconds);
    }
}

package dev.gnaw.cli.report;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.audit.Condition;
import dev.gnaw.audit.Estimate;
import dev.gnaw.audit.Metric;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.audit.Victim;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An audit's measurements as means over its trials, and the worst cases among them. */
final class Findings {
    private final Audit audit;
    private final List<Effect> effects = new ArrayList<>();

    Findings(Audit audit) {
        this.audit = audit;
        Study study = audit.study();
        for (Victim victim : study.victims()) {
            for (Stage stage : study.stages()) {
                if (stage == Stage.EVASION || victim.trainable()) {
                    study.plans()
                            .forEach(plan -> plan.budgets()
                                    .forEach(budget -> effects.add(attacked(victim, plan, budget, stage))));
                    study.replays().forEach(replay -> effects.add(replayed(victim, replay.name(), stage)));
                }
            }
        }
    }

    private Effect attacked(Victim victim, Plan plan, Budget budget, Stage stage) {
        Condition condition = new Condition(victim.name(), plan.name(), budget.text(), stage);
        Attack attack = plan.attack();
        boolean targeted = attack.family() == Family.TARGETED;
        Estimate score = estimate(condition, targeted ? Metric.SUCCESS_RATE : Metric.ACCURACY);
        double edits = audit.trials().stream()
                .mapToInt(trial -> attack.family().allowance(budget, audit.graph(), targets(trial, condition)))
                .average()
                .orElseThrow();
        return new Effect(
                condition,
                Threat.of(attack.family()),
                Optional.of(budget),
                edits,
                score,
                targeted ? score.mean() : clean(victim.name()).mean() - score.mean(),
                victim.accessFor(attack) == Access.VICTIM,
                attack.seesTestLabels());
    }

    private static int[] targets(TrialResult trial, Condition condition) {
        return trial.targets().stream()
                .filter(target -> target.condition().equals(condition))
                .mapToInt(TrialResult.TargetOutcome::node)
                .toArray();
    }

    private Effect replayed(Victim victim, String name, Stage stage) {
        Condition condition = new Condition(victim.name(), name, Condition.NO_BUDGET, stage);
        Estimate score = estimate(condition, Metric.ACCURACY);
        double edits = estimate(condition, Metric.EDGES_CHANGED).mean();
        double harm = clean(victim.name()).mean() - score.mean();
        return new Effect(condition, Threat.REPLAY, Optional.empty(), edits, score, harm, false, false);
    }

    Audit audit() {
        return audit;
    }

    Estimate estimate(Condition condition, Metric metric) {
        return audit.results().estimate(condition, metric);
    }

    Estimate clean(String victim) {
        return estimate(Condition.clean(victim), Metric.ACCURACY);
    }

    /** The accuracy of always naming the largest class. */
    double largestShare() {
        return audit.evidence()
                .mapToDouble(evidence -> evidence.tested().largestShare())
                .average()
                .orElseThrow();
    }

    List<Threat> threats() {
        return effects.stream().map(Effect::threat).distinct().sorted().toList();
    }

    Stream<Effect> effects() {
        return effects.stream();
    }

    Stream<Effect> effects(String victim) {
        return effects().filter(effect -> effect.condition().victim().equals(victim));
    }

    List<Effect> effects(String victim, Threat threat, Stage stage) {
        return effects(victim)
                .filter(effect -> effect.threat() == threat && effect.stage() == stage)
                .toList();
    }

    Optional<Effect> worst(String victim, Threat threat, Stage stage) {
        return effects(victim, threat, stage).stream().max(Effect.BY_HARM);
    }

    /**
     * The same kind of attack, at the same budget, by an attacker who did not hold the victim. Any other attack might
     * be a random floor, and make a secret model look safe.
     */
    Optional<Effect> withoutVictim(Effect effect) {
        if (!effect.held()) {
            return Optional.empty();
        }
        return effects(effect.condition().victim(), effect.threat(), effect.stage()).stream()
                .filter(other -> !other.held()
                        && other.budget().equals(effect.budget())
                        && other.sawTestLabels() == effect.sawTestLabels()
                        && kindOf(other).equals(kindOf(effect)))
                .max(Effect.BY_HARM);
    }

    private Class<?> kindOf(Effect effect) {
        return audit.study().plans().stream()
                .filter(plan -> plan.name().equals(effect.condition().attack()))
                .findFirst()
                .orElseThrow()
                .attack()
                .getClass();
    }

    /** The greatest loss of accuracy or, in a study of targeted attacks alone, the most targets overturned. */
    Optional<Effect> worst(String victim) {
        return effects(victim)
                .max(Comparator.comparing((Effect effect) -> !effect.targeted()).thenComparing(Effect.BY_HARM));
    }
}

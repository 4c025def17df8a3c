package dev.gnaw.study.run;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Family;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.ParsedOptions;
import java.util.List;
import java.util.function.Predicate;

/** Refuses an option that would have no effect, since its user would take the result for an answer to it. */
final class IdleOptions {
    private final Options typed;
    private final Study study;

    private IdleOptions(Options typed, Study study) {
        this.typed = typed;
        this.study = study;
    }

    static void refuse(ParsedOptions options, Study study, boolean hasOwnModel) {
        if (options.areStored()) {
            return;
        }
        IdleOptions idle = new IdleOptions(options.typed(), study);
        boolean trains = study.victims().stream().anyMatch(victim -> victim.trainable() && !victim.ignoresEdges())
                || study.audited().trainable();
        for (Option option : List.of(Option.TARGETS, Option.TARGET_NODES)) {
            idle.needsAttack(option, attack -> attack.goal() == Aim.TARGETS, "takes targets, as unified does");
        }
        idle.needsAttack(Option.BUDGET, attack -> true, "is run");
        idle.needsAttack(Option.CONTROLLED, attack -> true, "is run");
        idle.needsAttack(Option.EDITS, attack -> attack.family() != Family.FEATURES, "adds or removes edges");
        idle.needsAttack(
                Option.MUTABLE_COLUMNS,
                attack -> attack.family() == Family.FEATURES,
                "changes features, as greedy-features does");
        idle.needs(Option.THRESHOLD, study.positive().isPresent(), "there is no class to catch; give --positive");
        idle.needs(Option.INDUCTIVE, trains, "no model is trained here");
        idle.needs(
                Option.MODEL_TEACHES,
                hasOwnModel
                        && study.victims().stream()
                                .anyMatch(victim ->
                                        victim.trainable() && victim.trainer().memorises()),
                "it takes a model of yours, and a victim that learns from a teacher");
        idle.needs(Option.MODEL_UNSEEN, hasOwnModel, "no model of yours is given");
        InputException.require(
                trains || !options.stages().contains(Stage.POISONING),
                "a model that is already trained cannot be poisoned; use the evasion setting");
        for (ParsedOptions.Item<Attack> item : options.attacks()) {
            Attack attack = item.choice().value();
            if (item.choice().stated().contains("access") && attack.access() == Access.VICTIM) {
                study.victims()
                        .forEach(victim -> InputException.require(
                                victim.accessFor(attack) == Access.VICTIM,
                                "access=victim needs the weights, and %s only gives logits; use access=surrogate, or a"
                                        + " greedy- attack",
                                victim.name()));
            }
        }
    }

    private void needsAttack(Option option, Predicate<Attack> reads, String what) {
        needs(option, study.plans().stream().map(Plan::attack).anyMatch(reads), "no attack here " + what);
    }

    private void needs(Option option, boolean used, String reason) {
        InputException.require(used || !typed.has(option), "--%s would have no effect: %s", option.key(), reason);
    }
}

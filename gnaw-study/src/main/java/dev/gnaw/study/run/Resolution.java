package dev.gnaw.study.run;

import dev.gnaw.audit.Attacker;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.PositiveClass;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Targeting;
import dev.gnaw.audit.Victim;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Victims;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.ParsedOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns one graph's parsed options and loaded inputs into a {@link Study}. */
final class Resolution {
    private static final int DEFAULT_TRIALS = 5;

    private final ParsedOptions options;
    private final Inputs inputs;
    private final Optional<PositiveClass> positive;
    private final Attacker attacker;
    private final Study study;
    private final List<String> notes = new ArrayList<>();

    Resolution(ParsedOptions options, Inputs inputs) {
        this.options = options;
        this.inputs = inputs;
        this.positive = AttackerOptions.positive(options, inputs.data());
        this.attacker = AttackerOptions.attacker(options, inputs.data(), positive.isPresent());
        notes.addAll(options.typed().texts(Option.NOTE));
        List<Victim> victims = victims();
        if (options.wantDefaultSuite()) {
            DefaultSuite suite = DefaultSuite.of(inputs.data(), study(victims, List.of(), 1));
            notes.addAll(suite.notes());
            this.study = study(
                    Stream.concat(victims.stream(), suite.baselines().stream()).toList(),
                    suite.plans().stream()
                            .map(plan -> plan.at(options.budgets()))
                            .toList(),
                    suite.trials());
        } else {
            this.study = study(victims, plans(), DEFAULT_TRIALS);
        }
        IdleOptions.refuse(options, study, !inputs.models().isEmpty());
    }

    /** Returns the defaults that a positive class changes, by the name of the setting. */
    static Map<String, ?> defaultsFor(Optional<PositiveClass> positive) {
        return positive.<Map<String, ?>>map(rare -> Map.of("goal", "hide", "rare-class", rare.label()))
                .orElse(Map.of());
    }

    Study study() {
        return study;
    }

    /** What the default suite left out or scaled down, after any remarks of the study file. */
    List<String> notes() {
        return List.copyOf(notes);
    }

    private Study study(List<Victim> victims, List<Plan> plans, int usualTrials) {
        return new Study(
                victims,
                plans,
                inputs.replays(),
                stages(victims),
                inputs.splitting().on(inputs.data(), options.inductive()),
                options.inductive(),
                options.targeting().orElse(Targeting.DEFAULT),
                positive,
                attacker,
                options.trials().orElse(usualTrials),
                options.seed(),
                options.typed().flag(Option.FEWEST_FLIPS).orElse(true));
    }

    private List<Victim> victims() {
        List<ParsedOptions.Item<Architecture>> named = options.victims();
        if (!options.typed().has(Option.VICTIM) && inputs.models().isEmpty()) {
            // A GCN drowns a node's own features among its neighbours', and learns little of a rare class.
            String usual = positive.isPresent() && inputs.data().graph().hasFeatures() ? "sage" : "gcn";
            named = List.of(new ParsedOptions.Item<>(usual, Victims.CATALOGUE.choose(usual), List.of(), List.of()));
        }
        return Stream.concat(
                        inputs.models().stream().map(UserModel::victim),
                        named.stream()
                                .map(item -> Victim.trained(
                                                item.name(), item.choice().withDefaults(defaultsFor(positive)))
                                        .in(item.stages()))
                                .map(this::taught))
                .toList();
    }

    private Victim taught(Victim victim) {
        return options.typed().isSet(Option.MODEL_TEACHES) && !inputs.models().isEmpty()
                ? victim.taughtBy(inputs.models().get(0).model())
                : victim;
    }

    private List<Plan> plans() {
        return options.attacks().stream()
                .map(item -> Plan.of(item.name(), item.choice().withDefaults(defaultsFor(positive)))
                        .at(options.budgets())
                        .at(item.budgets())
                        .in(item.stages()))
                .toList();
    }

    /** A fraudster who hides meets the model that is in production, so the suite for a positive class is evasion. */
    private List<Stage> stages(List<Victim> victims) {
        if (!options.stages().isEmpty()) {
            return options.stages();
        }
        boolean hides = positive.isPresent() && options.wantDefaultSuite();
        return victims.stream().anyMatch(Victim::trainable) && !hides ? Stage.ATTACKED : List.of(Stage.EVASION);
    }
}

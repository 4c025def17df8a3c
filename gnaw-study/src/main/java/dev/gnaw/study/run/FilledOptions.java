package dev.gnaw.study.run;

import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Targeting;
import dev.gnaw.graph.Dataset;
import dev.gnaw.model.Victims;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import dev.gnaw.study.spec.StudyFile;
import dev.gnaw.study.spec.Value;
import dev.gnaw.study.spec.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a study's defaults back into its options, so that they give the same study whatever later defaults are. */
final class FilledOptions {
    private FilledOptions() {}

    static Options of(Options typed, Inputs inputs, Study study, List<String> notes) {
        Dataset data = inputs.data();
        Options options = typed.without(Option.BUDGET)
                .with(Option.NAME, data.name())
                .with(Option.VICTIM, victims(study))
                .with(
                        Option.ATTACK,
                        study.plans().stream().map(FilledOptions::spelled).toList())
                .withTexts(
                        Option.SETTING,
                        study.stages().stream().map(Stage::label).toList())
                .with(
                        Option.POSITIVE,
                        study.positive()
                                .map(positive -> data.classNames().get(positive.label()))
                                .orElse(AttackerOptions.NO_POSITIVE))
                .with(Option.TRIALS, study.trials())
                .with(Option.SEED, study.seed())
                .with(Option.FEWEST_FLIPS, study.searchesFlips())
                .with(Option.FORMAT, StudyFile.FORMAT)
                .with(Option.VERSION, Version.number())
                .with(Option.BUILD, Version.build());
        if (typed.has(Option.MODEL_COMMAND) && !typed.has(Option.MODEL_DIRECTORY)) {
            options = options.with(Option.MODEL_DIRECTORY, ".");
        }
        options = options.anchoredAt(Path.of(""));
        if (typed.has(Option.REPLAY)) {
            List<String> paths = options.texts(Option.REPLAY);
            options = options.with(
                    Option.REPLAY,
                    IntStream.range(0, paths.size())
                            .mapToObj(at ->
                                    Value.of(study.replays().get(at).name()).meaning(paths.get(at)))
                            .toList());
        }
        if (!notes.isEmpty()) {
            options = options.withTexts(Option.NOTE, notes);
        }
        if (typed.text(Option.SPLIT).map(Splitting::describes).orElse(true)) {
            options = options.with(Option.SPLIT, study.splitting());
        }
        boolean targeted = study.plans().stream().anyMatch(plan -> plan.attack().goal() == Aim.TARGETS);
        return targeted && study.targeting() instanceof Targeting.Drawn drawn
                ? options.with(Option.TARGETS, drawn.count())
                : options;
    }

    private static List<Value> victims(Study study) {
        return study.victims().stream()
                .flatMap(victim -> victim.trainer().architecture().filter(trained -> victim.trainable()).stream()
                        .map(architecture -> Value.of(victim.name())
                                .meaning(Victims.CATALOGUE.spell(architecture))
                                .withStages(victim.stages())))
                .toList();
    }

    private static Value spelled(Plan plan) {
        return Value.of(plan.name())
                .meaning(Attacks.CATALOGUE.spell(plan.attack()))
                .withBudgets(plan.budgets().stream().map(Budget::text).toList())
                .withStages(plan.stages());
    }
}

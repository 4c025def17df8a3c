package dev.gnaw.io.study;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Plan;
import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Targeting;
import dev.gnaw.audit.Victim;
import dev.gnaw.graph.Dataset;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Victims;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
/** Turns one graph's options into a {@link Study}, and writes the study's defaults back into them. */
final class Resolution {
    private static final String DEFAULT_VICTIM = "gcn";
    private static final long DEFAULT_TRIALS = 5;
    private static final int MOST_THREADS = 4096;

    private final Options typed;
    private final Inputs inputs;
    private final List<String> notes;

    Resolution(Options typed, Inputs inputs) {
        this.typed = typed;
        this.inputs = inputs;
        this.notes = new ArrayList<>(typed.texts(Option.NOTE));
    }

    /** Finds the mistakes that need no graph, so that a typing error does not wait for a large file. */
    static void checkSpelling(Options typed) {
        typed.readAll(Option.VICTIM, Victims.CATALOGUE::parse);
        typed.readAll(Option.ATTACK, Attacks.CATALOGUE::parse);
        typed.readAll(Option.BUDGET, Budget::new);
        typed.readAll(Option.SETTING, Resolution::stage);
        splitting(typed);
        targeting(typed);
        trials(typed);
        seed(typed);
        threads(typed);
    }

    Study study() {
        List<Victim> victims = victims();
        List<Stage> stages = stages(victims);
        return new Study(
                victims,
                plans(victims),
                inputs.replays(),
                stages,
                splitting(typed),
                targeting(typed),
                trials(typed),
                seed(typed));
    }

    private List<Victim> victims() {
        List<Value> named = typed.has(Option.VICTIM) || !inputs.models().isEmpty()
                ? typed.all(Option.VICTIM)
                : List.of(Value.of(DEFAULT_VICTIM));
        return Stream.concat(
                        inputs.models().stream(),
                        named.stream().map(value -> Victim.trained(value.name(), value.read(Victims.CATALOGUE::parse))))
                .toList();
    }

    private List<Plan> plans(List<Victim> victims) {
        List<Value> attacks = typed.has(Option.ATTACK) || typed.has(Option.REPLAY)
                ? typed.all(Option.ATTACK)
                : List.of(Value.of("lpgia"), Value.of("random-injection"));
        return attacks.stream().map(value -> plan(value, victims)).toList();
    }

    private Plan plan(Value value, List<Victim> victims) {
        Attack attack = value.read(text -> {
            Attack parsed = Attacks.CATALOGUE.parse(text);
            if (parsed.access() == Access.VICTIM
                    && value.name().toLowerCase(Locale.ROOT).contains("access")) {
                victims.forEach(Victim::requireTransparent);
            }
            return parsed;
        });
        List<Budget> budgets = value.budgets().isEmpty()
                ? typed.readAll(Option.BUDGET, Budget::new)
                : value.budgets().stream().map(Budget::new).toList();
        return budgets.isEmpty() ? Plan.of(value.name(), attack) : new Plan(value.name(), attack, budgets);
    }

    private List<Stage> stages(List<Victim> victims) {
        if (typed.has(Option.SETTING)) {
            return typed.readAll(Option.SETTING, Resolution::stage);
        }
        return victims.stream().anyMatch(Victim::trainable)
                ? List.of(Stage.EVASION, Stage.POISONING)
                : List.of(Stage.EVASION);
    }

    private static Stage stage(String text) {
        List<Stage> stages = List.of(Stage.EVASION, Stage.POISONING);
        return stages.stream()
                .filter(stage -> stage.label().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "setting", text, stages.stream().map(Stage::label).toList()));
    }

    /** A split file has already become the graph's stored split. */
    static Splitting splitting(Options options) {
        return options.read(Option.SPLIT, text -> Splitting.describes(text) ? Splitting.parse(text) : Splitting.DEFAULT)
                .orElse(Splitting.DEFAULT);
    }

    private static Targeting targeting(Options options) {
        if (!options.has(Option.TARGET_NODES)) {
            return options.number(Option.TARGETS, 1, Integer.MAX_VALUE)
                    .<Targeting>map(count -> new Targeting.Drawn(count.intValue()))
                    .orElse(Targeting.DEFAULT);
        }
        InputException.require(!options.has(Option.TARGETS), "give targets or target-nodes, not both");
        return new Targeting.Given(options.texts(Option.TARGET_NODES));
    }

    private static int trials(Options options) {
        return options.number(Option.TRIALS, 1, Study.MOST_TRIALS)
                .orElse(DEFAULT_TRIALS)
                .intValue();
    }

    private static long seed(Options options) {
        return options.number(Option.SEED, Long.MIN_VALUE, Long.MAX_VALUE).orElse(0L);
    }

    static int threads(Options options) {
        return options.number(Option.THREADS, 1, MOST_THREADS)
                .map(Long::intValue)
                .orElse(Runtime.getRuntime().availableProcessors());
    }

    /** Options that give this same study whatever the defaults of a later version are. */
    Options filled(Study study) {
        Dataset data = inputs.data();
        Options options = typed.anchoredAt(Path.of(""))
                .without(Option.BUDGET)
                .with(Option.NAME, data.name())
                .with(Option.VICTIM, spelledVictims(study))
                .with(Option.ATTACK, study.plans().stream().map(Resolution::spelled).toList())
                .withTexts(Option.SETTING, study.stages().stream().map(Stage::label).toList())
                .with(Option.TRIALS, study.trials())
                .with(Option.SEED, study.seed())
                .withTexts(Option.CHECKSUM, inputs.checksums())
                .with(Option.FORMAT, StudyFile.FORMAT)
                .with(Option.VERSION, Version.number())
                .with(Option.BUILD, Version.build());
        if (!notes.isEmpty()) {
            options = options.withTexts(Option.NOTE, notes);
        }
        if (typed.text(Option.SPLIT).map(Splitting::describes).orElse(true)) {
            options = options.with(Option.SPLIT, study.splitting().on(data));
        }
        return study.targeting() instanceof Targeting.Drawn drawn
                ? options.with(Option.TARGETS, drawn.count())
                : options;
    }

    private static List<Value> spelledVictims(Study study) {
        return study.victims().stream()
                .filter(Victim::trainable)
                .map(victim ->
                        Value.of(victim.name()).meaning(Victims.CATALOGUE.spell((Architecture) victim.trainer())))
                .toList();
    }

    private static Value spelled(Plan plan) {
        return Value.of(plan.name())
                .meaning(Attacks.CATALOGUE.spell(plan.attack()))
                .withBudgets(plan.budgets().stream().map(Budget::text).toList());
    }
}

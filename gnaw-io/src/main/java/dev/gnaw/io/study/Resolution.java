package dev.gnaw.io.study;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.DefaultSuite;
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
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns one graph's options into a {@link Study}, and writes the study's defaults back into them. */
final class Resolution {
    private static final String DEFAULT_VICTIM = "gcn";
    private static final int DEFAULT_TRIALS = 5;
    private static final int MOST_THREADS = 4096;

    private final Options typed;
    private final Inputs inputs;
    private final Study study;
    private final List<String> notes;

    Resolution(Options typed, Inputs inputs) {
        this.typed = typed;
        this.inputs = inputs;
        List<Victim> victims = victims(typed, inputs);
        DefaultSuite suite = typed.has(Option.ATTACK) || typed.has(Option.REPLAY)
                ? new DefaultSuite(List.of(), plans(typed, victims), DEFAULT_TRIALS, List.of())
                : DefaultSuite.of(inputs.data(), victims);
        List<Budget> budgets = typed.readAll(Option.BUDGET, Budget::new);
        this.notes = Stream.concat(typed.texts(Option.NOTE).stream(), suite.notes().stream())
                .toList();
        this.study = new Study(
                Stream.concat(victims.stream(), suite.baselines().stream()).toList(),
                suite.plans().stream()
                        .map(plan -> typed.has(Option.ATTACK) ? plan : plan.at(budgets))
                        .toList(),
                inputs.replays(),
                stages(typed, victims),
                splitting(typed).on(inputs.data()),
                targeting(typed),
                trials(typed).orElse(suite.trials()),
                seed(typed),
                typed.flag(Option.FEWEST_FLIPS).orElse(true));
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
        return study;
    }

    private static List<Victim> victims(Options typed, Inputs inputs) {
        List<Value> named = typed.has(Option.VICTIM) || inputs.model().isPresent()
                ? typed.all(Option.VICTIM)
                : List.of(Value.of(DEFAULT_VICTIM));
        return Stream.concat(
                        inputs.model().stream().map(own -> Victim.fixed(own.name(), own.model())),
                        named.stream().map(value -> Victim.trained(value.name(), value.read(Victims.CATALOGUE::parse))))
                .toList();
    }

    private static List<Plan> plans(Options typed, List<Victim> victims) {
        List<Plan> plans = new ArrayList<>();
        for (Value value : typed.all(Option.ATTACK)) {
            // In a file that Gnaw wrote, every attack has its access spelled out, whether it was asked for or not.
            boolean spelledByUs = typed.has(Option.VERSION) && value.isNamed();
            Attack attack = value.read(text -> {
                Attack parsed = Attacks.CATALOGUE.parse(text);
                boolean asked = !spelledByUs && text.toLowerCase(Locale.ROOT).contains("access");
                if (asked && parsed.access() == Access.VICTIM) {
                    victims.forEach(Victim::requireTransparent);
                }
                return parsed;
            });
            plans.add(Plan.of(value.name(), attack)
                    .at(typed.readAll(Option.BUDGET, Budget::new))
                    .at(value.budgets().stream().map(Budget::new).toList()));
        }
        return plans;
    }

    private static List<Stage> stages(Options typed, List<Victim> victims) {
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
    private static Splitting splitting(Options options) {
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

    private static Optional<Integer> trials(Options options) {
        return options.number(Option.TRIALS, 1, Study.MOST_TRIALS).map(Long::intValue);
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
    Options filled() {
        Dataset data = inputs.data();
        Options options = typed.anchoredAt(Path.of(""))
                .without(Option.BUDGET)
                .with(Option.NAME, data.name())
                .with(Option.VICTIM, spelledVictims(study))
                .with(
                        Option.ATTACK,
                        study.plans().stream().map(Resolution::spelled).toList())
                .withTexts(
                        Option.SETTING,
                        study.stages().stream().map(Stage::label).toList())
                .with(Option.TRIALS, study.trials())
                .with(Option.SEED, study.seed())
                .with(Option.FEWEST_FLIPS, study.searchesFlips())
                .with(Option.FORMAT, StudyFile.FORMAT)
                .with(Option.VERSION, Version.number())
                .with(Option.BUILD, Version.build());
        if (typed.has(Option.REPLAY)) {
            options = options.with(Option.REPLAY, namedReplays(options.texts(Option.REPLAY)));
        }
        if (!notes.isEmpty()) {
            options = options.withTexts(Option.NOTE, notes);
        }
        if (typed.text(Option.SPLIT).map(Splitting::describes).orElse(true)) {
            options = options.with(Option.SPLIT, study.splitting());
        }
        return study.targeting() instanceof Targeting.Drawn drawn
                ? options.with(Option.TARGETS, drawn.count())
                : options;
    }

    private List<Value> namedReplays(List<String> paths) {
        return IntStream.range(0, paths.size())
                .mapToObj(at -> Value.of(study.replays().get(at).name()).meaning(paths.get(at)))
                .toList();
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

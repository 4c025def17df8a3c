package dev.gnaw.study.spec;

import dev.gnaw.InputException;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.audit.Attacker;
import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.Splitting;
import dev.gnaw.audit.Stage;
import dev.gnaw.audit.Study;
import dev.gnaw.audit.Targeting;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Victims;
import dev.gnaw.model.decision.Threshold;
import dev.gnaw.settings.Catalogue;
import dev.gnaw.settings.Choice;
import java.util.List;
import java.util.Optional;

/**
 * The options of one graph that need no file, parsed once. So a typing error does not wait for a large graph. A list or
 * an optional is empty where the option was not given.
 */
public record ParsedOptions(
        Options typed,
        List<Item<Architecture>> victims,
        List<Item<Attack>> attacks,
        List<Budget> budgets,
        List<Stage> stages,
        Splitting splitting,
        boolean inductive,
        Optional<Targeting> targeting,
        Optional<Threshold> threshold,
        List<Attacker.EdgeEdit> edits,
        Optional<Integer> trials,
        long seed,
        int threads) {
    private static final int MOST_THREADS = 4096;

    /** A victim or an attack under its name in the results, with any budgets and settings of its own. */
    public record Item<T>(String name, Choice<T> choice, List<Budget> budgets, List<Stage> stages) {
        static <T> Item<T> of(Value value, Catalogue<T> catalogue) {
            return new Item<>(
                    value.name(),
                    value.read(catalogue::choose),
                    value.budgets().stream().map(Budget::new).toList(),
                    value.stages().stream().map(ParsedOptions::stage).toList());
        }
    }

    /**
     * Parses them.
     *
     * @throws InputException with the file and line of a value that came from a study file
     */
    public static ParsedOptions of(Options typed) {
        return new ParsedOptions(
                typed,
                typed.all(Option.VICTIM).stream()
                        .map(value -> Item.of(value, Victims.CATALOGUE))
                        .toList(),
                typed.all(Option.ATTACK).stream()
                        .map(value -> Item.of(value, Attacks.CATALOGUE))
                        .toList(),
                typed.readAll(Option.BUDGET, Budget::new),
                typed.readAll(Option.SETTING, ParsedOptions::stage),
                // A split file becomes the graph's stored split.
                typed.read(Option.SPLIT, text -> Splitting.describes(text) ? Splitting.parse(text) : Splitting.DEFAULT)
                        .orElse(Splitting.DEFAULT),
                typed.isSet(Option.INDUCTIVE),
                targeting(typed),
                typed.read(Option.THRESHOLD, Threshold::parse),
                typed.readAll(Option.EDITS, text -> Options.word("edit", text, List.of(Attacker.EdgeEdit.values()))),
                typed.number(Option.TRIALS, 1, Study.MOST_TRIALS).map(Long::intValue),
                typed.number(Option.SEED, Long.MIN_VALUE, Long.MAX_VALUE).orElse(0L),
                typed.number(Option.THREADS, 1, MOST_THREADS)
                        .map(Long::intValue)
                        .orElse(Runtime.getRuntime().availableProcessors()));
    }

    static Stage stage(String text) {
        return Options.word("setting", text, Stage.ATTACKED);
    }

    private static Optional<Targeting> targeting(Options options) {
        if (!options.has(Option.TARGET_NODES)) {
            return options.number(Option.TARGETS, 1, Integer.MAX_VALUE)
                    .map(count -> new Targeting.Drawn(count.intValue()));
        }
        InputException.require(!options.has(Option.TARGETS), "give targets or target-nodes, not both");
        return Optional.of(new Targeting.Given(options.texts(Option.TARGET_NODES)));
    }

    /** Whether Gnaw wrote these options, and so spelled out every default whether it was asked for or not. */
    public boolean areStored() {
        return typed.has(Option.VERSION);
    }

    /** Whether the user leaves the attacks to Gnaw. */
    public boolean wantDefaultSuite() {
        return !typed.has(Option.ATTACK) && !typed.has(Option.REPLAY);
    }
}

package dev.gnaw.study.spec;

import dev.gnaw.InputException;
import dev.gnaw.audit.Stage;
import dev.gnaw.io.FileException;
import dev.gnaw.io.graph.UnavailableException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * One value of an option, as text.
 *
 * @param name what the results call it, which is what was typed unless a study file names it
 * @param text what it stands for
 * @param budgets an attack's own budgets, which replace the study's
 * @param stages those of the study's settings that an attack or a victim is kept to
 * @param place the file and line that it came from, or empty
 */
public record Value(String name, String text, List<String> budgets, List<String> stages, String place)
        implements Serializable {
    public Value {
        budgets = List.copyOf(budgets);
        stages = List.copyOf(stages);
    }

    public static Value of(Object text) {
        return new Value(text.toString(), text.toString(), List.of(), List.of(), "");
    }

    boolean isNamed() {
        return !name.equals(text);
    }

    /** What the results call a file: its own name without the folders, unless it was given one. */
    public String fileName() {
        return isNamed() ? name : String.valueOf(Path.of(text).getFileName());
    }

    /** The same name for another text. */
    public Value meaning(String other) {
        return new Value(name, other, budgets, stages, place);
    }

    /** Another text, which is also the name unless this has one of its own. */
    Value respelled(String other) {
        return new Value(isNamed() ? name : other, other, budgets, stages, place);
    }

    public Value withBudgets(List<String> others) {
        return new Value(name, text, others, stages, place);
    }

    /** Kept to these settings, unless they are all that there are. */
    public Value withStages(List<Stage> others) {
        List<String> labels = others.containsAll(Stage.ATTACKED)
                ? List.of()
                : others.stream().map(Stage::label).toList();
        return new Value(name, text, budgets, labels, place);
    }

    /** Reads the text, and puts the place in front of any complaint. */
    public <T> T read(Function<String, T> reader) {
        try {
            return reader.apply(text);
        } catch (InputException e) {
            throw place.isEmpty() || e instanceof UnavailableException
                    ? e
                    : new FileException(place, String.valueOf(e.getMessage()));
        }
    }
}

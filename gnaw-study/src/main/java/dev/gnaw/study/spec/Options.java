package dev.gnaw.study.spec;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Options with their values, as typed. An option that was not given has none. */
public record Options(Map<Option, List<Value>> values) implements Serializable {
    public static final Options NONE = new Options(Map.of());

    public Options {
        Map<Option, List<Value>> sorted = new EnumMap<>(Option.class);
        values.forEach((option, given) -> sorted.put(option, List.copyOf(given)));
        values = Collections.unmodifiableMap(sorted);
    }

    public boolean has(Option option) {
        return values.containsKey(option);
    }

    public List<Value> all(Option option) {
        return values.getOrDefault(option, List.of());
    }

    public List<String> texts(Option option) {
        return all(option).stream().map(Value::text).toList();
    }

    public Optional<String> text(Option option) {
        return texts(option).stream().findFirst();
    }

    public @Nullable Path path(Option option) {
        return text(option).filter(option::isPath).map(Path::of).orElse(null);
    }

    public <T> Optional<T> read(Option option, Function<String, T> reader) {
        return all(option).stream().findFirst().map(value -> value.read(reader));
    }

    public <T> List<T> readAll(Option option, Function<String, T> reader) {
        return all(option).stream().map(value -> value.read(reader)).toList();
    }

    public Optional<Long> number(Option option, long least, long most) {
        return read(option, text -> {
            try {
                long number = Long.parseLong(text.strip());
                InputException.require(
                        number >= least && number <= most,
                        "%s must be from %d to %d, not %d",
                        option.key(),
                        least,
                        most,
                        number);
                return number;
            } catch (NumberFormatException e) {
                throw new InputException(option.key() + " must be a whole number, not '" + text + "'", e);
            }
        });
    }

    public Optional<Boolean> flag(Option option) {
        return read(option, text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> true;
            case "false", "no" -> false;
            default -> throw new InputException(option.key() + " must be true or false, not '" + text + "'");
        });
    }

    /** Returns the constant that an option names, in any letter case. */
    public <E extends Enum<E>> Optional<E> word(Option option, E[] choices) {
        return read(option, text -> word(option.key(), text, List.of(choices)));
    }

    static <E extends Enum<E>> E word(String kind, String text, List<E> choices) {
        return choices.stream()
                .filter(choice -> choice.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        kind,
                        text,
                        choices.stream()
                                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                                .toList()));
    }

    /** Whether a flag is given, and true. */
    public boolean isSet(Option option) {
        return flag(option).orElse(false);
    }

    public Options with(Option option, List<Value> given) {
        Map<Option, List<Value>> changed = new HashMap<>(values);
        changed.put(option, given);
        return new Options(changed);
    }

    public Options with(Option option, Object text) {
        return with(option, List.of(Value.of(text)));
    }

    public Options withTexts(Option option, List<String> texts) {
        return with(option, texts.stream().map(Value::of).toList());
    }

    public Options only(Predicate<Option> kept) {
        Map<Option, List<Value>> changed = new HashMap<>(values);
        changed.keySet().removeIf(kept.negate());
        return new Options(changed);
    }

    public Options without(Option... options) {
        return only(option -> !List.of(options).contains(option));
    }

    /** These options, with the others in place of any that they repeat or contradict. */
    public Options overriddenBy(Options others) {
        Options kept = this;
        if (others.has(Option.TARGETS) || others.has(Option.TARGET_NODES)) {
            kept = kept.without(Option.TARGETS, Option.TARGET_NODES);
        }
        if (others.has(Option.BUDGET) && has(Option.ATTACK)) {
            kept = kept.with(
                    Option.ATTACK,
                    all(Option.ATTACK).stream()
                            .map(attack -> attack.withBudgets(List.of()))
                            .toList());
        }
        Map<Option, List<Value>> merged = new HashMap<>(kept.values);
        merged.putAll(others.values);
        return new Options(merged);
    }

    /** The files and folders that these options name. */
    public List<Path> paths() {
        return values.keySet().stream()
                .flatMap(option -> texts(option).stream().filter(option::isPath))
                .map(Path::of)
                .toList();
    }

    /** With each path made absolute, taking relative ones from this folder. */
    public Options anchoredAt(Path folder) {
        return withPaths(
                path -> folder.resolve(path).toAbsolutePath().normalize().toString());
    }

    /** With each absolute path made relative to this folder, wherever the two have a root in common. */
    Options relativeTo(Path folder) {
        return withPaths(text -> {
            Path path = Path.of(text);
            if (!Objects.equals(path.getRoot(), folder.getRoot())) {
                return text;
            }
            String relative = folder.relativize(path)
                    .toString()
                    .replace(path.getFileSystem().getSeparator(), "/");
            // A bare word could be taken for a data set's name, or for a split.
            return relative.startsWith("..") ? relative : "./" + relative;
        });
    }

    Options withPaths(UnaryOperator<String> change) {
        Map<Option, List<Value>> changed = new HashMap<>(values);
        changed.replaceAll((option, given) -> given.stream()
                .map(value -> option.isPath(value.text()) ? value.respelled(change.apply(value.text())) : value)
                .toList());
        return new Options(changed);
    }
}

package dev.gnaw.settings;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The things of one kind that users can name. Help, lists and study files all read from it. */
public record Catalogue<T>(String kind, List<Item<T>> items) {
    /** A name, what it is in a line, and the thing with its default settings. */
    public record Item<T>(String name, String summary, T defaults) {}

    public Catalogue {
        items = List.copyOf(items);
    }

    public static <T> Catalogue<T> of(String kind) {
        return new Catalogue<>(kind, List.of());
    }

    public Catalogue<T> with(String name, T defaults, String summary) {
        return new Catalogue<>(
                kind,
                Stream.concat(items.stream(), Stream.of(new Item<>(name, summary, defaults)))
                        .toList());
    }

    public List<String> names() {
        return items.stream().map(Item::name).toList();
    }

    /**
     * Reads a name with any settings after it, such as {@code gcn:hidden=64:layers=3}.
     *
     * @throws InputException if the name or a setting is unknown, or a value does not suit its setting
     */
    public T parse(String text) {
        return choose(text).value();
    }

    /** The same, with the names of the settings that the text gives. */
    public Choice<T> choose(String text) {
        String[] parts = text.split(":", 2);
        T defaults = item(parts[0].strip()).defaults();
        try {
            return parts.length == 1 ? new Choice<>(defaults, Set.of()) : Settings.choose(defaults, parts[1]);
        } catch (InputException e) {
            throw new InputException(kind + " '" + text + "': " + e.getMessage(), e);
        }
    }

    /** Returns the shortest text that a user could type for this thing, where some defaults are others. */
    public String shortest(T thing, Map<String, ?> otherDefaults) {
        Item<T> item =
                itemOf(thing).orElseThrow(() -> new IllegalArgumentException(thing + " is not in the catalogue"));
        List<Settings.Entry> usual = Settings.of(new Choice<>(item.defaults(), Set.of()).withDefaults(otherDefaults));
        return Settings.of(thing).stream()
                .filter(entry -> !usual.contains(entry))
                .map(entry -> ":" + entry.name() + "=" + entry.value())
                .collect(Collectors.joining("", item.name(), ""));
    }

    /** The text, with every setting spelled out, that {@link #parse} turns into this thing. */
    public String spell(T thing) {
        String settings = Settings.of(thing).stream()
                .map(entry -> ":" + entry.name() + "=" + entry.value())
                .collect(Collectors.joining());
        return itemOf(thing)
                .map(item -> item.name() + settings)
                .orElseThrow(() -> new IllegalArgumentException(thing + " is not in the catalogue"));
    }

    /** The entry that this thing is a case of, whatever its settings. */
    public Optional<Item<T>> itemOf(T thing) {
        return items.stream()
                .filter(item -> item.defaults().getClass() == thing.getClass())
                .findFirst();
    }

    private Item<T> item(String name) {
        return items.stream()
                .filter(item -> item.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown(kind, name, names()));
    }
}

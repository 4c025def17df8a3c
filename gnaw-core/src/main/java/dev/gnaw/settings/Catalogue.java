package dev.gnaw.settings;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import java.util.List;
import java.util.Optional;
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

    /** Reads a name with any settings after it, such as {@code gcn:hidden=64:layers=3}. */
    public T parse(String text) {
        String[] parts = text.split(":", 2);
        T defaults = item(parts[0].strip()).defaults();
        try {
            return parts.length == 1 ? defaults : Settings.with(defaults, parts[1]);
        } catch (InputException e) {
            throw new InputException(kind + " '" + text + "': " + e.getMessage(), e);
        }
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

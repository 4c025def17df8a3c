package dev.gnaw.settings;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;

/** Reads and replaces the {@link Setting} components of a public record by name. */
public final class Settings {
    /** One setting as users see it. The choices are empty for a number. */
    public record Entry(String name, String value, String help, List<String> choices) {}

    private Settings() {}

    /** Every setting with its present value. An object that is not a record has none. */
    public static List<Entry> of(Object owner) {
        List<Entry> entries = new ArrayList<>();
        for (RecordComponent component : components(owner)) {
            Setting setting = component.getAnnotation(Setting.class);
            Object value = read(owner, component);
            if (setting == null) {
                entries.addAll(of(value));
            } else {
                entries.add(new Entry(name(component), format(value, setting), setting.value(), choices(component)));
            }
        }
        return entries;
    }

    /** A copy with one setting changed. The record's constructor validates it. */
    public static <T> T with(T owner, String name, Object value) {
        List<String> names = of(owner).stream().map(Entry::name).toList();
        if (!names.contains(name)) {
            throw Names.unknown("setting", name, names);
        }
        return replace(owner, name, value.toString());
    }

    /** A copy with changes such as {@code hidden=64:layers=3}. */
    public static <T> T with(T owner, String changes) {
        return choose(owner, changes).value();
    }

    static <T> Choice<T> choose(T owner, String changes) {
        T changed = owner;
        Set<String> seen = new HashSet<>();
        for (String change : changes.split(":", -1)) {
            String[] parts = change.split("=", 2);
            InputException.require(parts.length == 2, "a setting is written name=value, not '%s'", change);
            String name = parts[0].strip().toLowerCase(Locale.ROOT).replace('_', '-');
            InputException.require(seen.add(name), "%s is set twice", name);
            changed = with(changed, name, parts[1].strip());
        }
        return new Choice<>(changed, seen);
    }

    /** For constructors: refuses a value outside the closed range. */
    public static void requireBetween(String name, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new InputException(
                    name + " must be from " + number(least) + " to " + number(most) + ", not " + number(value));
        }
    }

    @SuppressWarnings("unchecked")
    private static <T> T replace(T owner, String name, String text) {
        RecordComponent[] components = components(owner);
        if (components.length == 0) {
            return owner;
        }
        Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            Setting setting = components[i].getAnnotation(Setting.class);
            Object value = read(owner, components[i]);
            if (setting == null) {
                values[i] = replace(value, name, text);
            } else {
                values[i] = name(components[i]).equals(name) ? parse(components[i], setting, text) : value;
            }
        }
        Class<?>[] types =
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        try {
            return (T) owner.getClass().getConstructor(types).newInstance(values);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof InputException invalid ? invalid : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object parse(RecordComponent component, Setting setting, String text) {
        Class<?> type = component.getType();
        String word = text.toLowerCase(Locale.ROOT).replace('_', '-');
        List<String> choices = choices(component);
        if (!choices.isEmpty()) {
            InputException.require(
                    choices.contains(word),
                    "%s must be one of %s, not '%s'",
                    name(component),
                    String.join(", ", choices),
                    text);
            return type.isEnum() ? type.getEnumConstants()[choices.indexOf(word)] : Boolean.valueOf(word);
        }
        if (type == String.class) {
            return word;
        }
        boolean whole = type == int.class || type == OptionalInt.class;
        if (!type.isPrimitive() && word.equals(setting.absent())) {
            return whole ? OptionalInt.empty() : OptionalDouble.empty();
        }
        try {
            BigDecimal number = new BigDecimal(word);
            if (whole) {
                return type.isPrimitive() ? number.intValueExact() : OptionalInt.of(number.intValueExact());
            }
            return type.isPrimitive() ? number.doubleValue() : OptionalDouble.of(number.doubleValue());
        } catch (NumberFormatException | ArithmeticException e) {
            throw new InputException(
                    name(component) + " must be a " + (whole ? "whole " : "") + "number"
                            + (type.isPrimitive() ? "" : " or " + setting.absent()) + ", not '" + text + "'",
                    e);
        }
    }

    private static List<String> choices(RecordComponent component) {
        if (component.getType().isEnum()) {
            return Arrays.stream(component.getType().getEnumConstants())
                    .map(constant -> word((Enum<?>) constant))
                    .toList();
        }
        return component.getType() == boolean.class ? List.of("true", "false") : List.of();
    }

    private static String format(Object value, Setting setting) {
        if (value instanceof OptionalInt optional) {
            return optional.isPresent() ? number(optional.getAsInt()) : setting.absent();
        }
        if (value instanceof OptionalDouble optional) {
            return optional.isPresent() ? number(optional.getAsDouble()) : setting.absent();
        }
        if (value instanceof Double real) {
            return number(real);
        }
        return value instanceof Enum<?> constant ? word(constant) : value.toString();
    }

    private static String number(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : Double.toString(value);
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String name(RecordComponent component) {
        return component.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
    }

    private static RecordComponent[] components(Object owner) {
        return owner instanceof Record ? owner.getClass().getRecordComponents() : new RecordComponent[0];
    }

    private static Object read(Object owner, RecordComponent component) {
        try {
            return component.getAccessor().invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}

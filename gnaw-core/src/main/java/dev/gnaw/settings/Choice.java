package dev.gnaw.settings;

import java.util.Map;
import java.util.Set;

/**
 * Something from a {@link Catalogue} as a user chose it.
 *
 * @param stated the settings that the user gave, which no default may replace
 */
public record Choice<T>(T value, Set<String> stated) {
    public Choice {
        stated = Set.copyOf(stated);
    }

    /** Returns the thing with other defaults, for those of these settings that it has and the user left open. */
    public T withDefaults(Map<String, ?> defaults) {
        T changed = value;
        for (Settings.Entry setting : Settings.of(value)) {
            Object other = defaults.get(setting.name());
            if (other != null && !stated.contains(setting.name())) {
                changed = Settings.with(changed, setting.name(), other);
            }
        }
        return changed;
    }
}

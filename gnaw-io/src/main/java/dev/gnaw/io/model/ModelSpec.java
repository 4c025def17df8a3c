package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Victims;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is known of a model's kind and settings. A default does not count as known.
 *
 * @param stated the settings that have been given, by name
 */
record ModelSpec(String kind, Map<String, String> stated) {
    /** These change the logits and leave no trace in the weights. */
    private static final List<String> UNRECORDED = List.of("activation", "hops", "alpha", "normalize", "slope");

    /** A spec that is silent on these means features as they are, and the slope of GAT's paper. */
    private static final Set<String> IMPLIED = Set.of("normalize", "slope");

    private static final Map<String, String> PYG_NAMES = Map.of(
            "graphsage", "sage",
            "k", "hops",
            "act", "activation",
            "num-layers", "layers",
            "hidden-channels", "hidden",
            "negative-slope", "slope");

    /** Reads the text of {@code --model-spec}. */
    static ModelSpec parse(String text) {
        List<String> parts = Arrays.stream(text.split(":", -1))
                .map(part -> part.split("=", 2))
                .map(pair -> ourName(pair[0]) + (pair.length == 2 ? "=" + pair[1] : ""))
                .toList();
        Set<String> named = parts.stream().map(part -> part.split("=", 2)[0]).collect(Collectors.toSet());
        Map<String, String> stated = new LinkedHashMap<>();
        try {
            values(Victims.CATALOGUE.parse(String.join(":", parts))).forEach((name, value) -> {
                if (named.contains(name)) {
                    stated.put(name, value);
                }
            });
        } catch (InputException e) {
            throw new InputException("--model-spec: " + e.getMessage(), e);
        }
        return new ModelSpec(parts.get(0), stated);
    }

    private static String ourName(String typed) {
        String name = typed.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        return PYG_NAMES.getOrDefault(name, name);
    }

    /** Every setting of the architecture, by name. */
    static Map<String, String> values(Architecture architecture) {
        Map<String, String> values = new LinkedHashMap<>();
        Settings.of(architecture).forEach(entry -> values.put(entry.name(), entry.value()));
        return values;
    }

    /** The settings that the weights of this architecture do not record. One layer has no activation after it. */
    static List<String> unrecorded(Architecture architecture) {
        Map<String, String> values = values(architecture);
        return UNRECORDED.stream()
                .filter(values::containsKey)
                .filter(name -> !(name.equals("activation") && "1".equals(values.get("layers"))))
                .toList();
    }

    static String kindOf(Architecture architecture) {
        return Victims.CATALOGUE.spell(architecture).split(":", 2)[0];
    }

    /** The spec that states these settings of the architecture. */
    static String spell(Architecture architecture, List<String> names) {
        Map<String, String> values = values(architecture);
        return kindOf(architecture)
                + names.stream()
                        .map(name -> ":" + name + "=" + values.get(name))
                        .collect(Collectors.joining());
    }

    /** The spec that states all that the weights do not record. */
    static String spell(Architecture architecture) {
        return spell(architecture, unrecorded(architecture));
    }

    /** What still has to be stated before the architecture is known. */
    List<String> missing(Architecture architecture) {
        return unrecorded(architecture).stream()
                .filter(name -> !stated.containsKey(name) && !IMPLIED.contains(name))
                .toList();
    }

    /** This spec with the missing settings added, at their usual values. */
    String completed(Architecture architecture) {
        return spell(
                architecture,
                Stream.concat(stated.keySet().stream(), missing(architecture).stream())
                        .toList());
    }

    /** The stated settings together with those that the shapes give away, and defaults for the rest. */
    Architecture architecture(LayerStack stack) {
        Architecture architecture = Victims.CATALOGUE.parse(kind);
        Map<String, String> settings = new HashMap<>(stated);
        Set<String> known = values(architecture).keySet();
        stack.settings().forEach((name, value) -> {
            if (known.contains(name)) {
                requireAgreement(name, value.toString());
                settings.put(name, value.toString());
            }
        });
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            architecture = Settings.with(architecture, setting.getKey(), setting.getValue());
        }
        return architecture;
    }

    /** Whether nothing that it states contradicts the shapes. */
    boolean agreesWith(LayerStack stack) {
        return stack.settings().entrySet().stream()
                .filter(setting -> stated.containsKey(setting.getKey()))
                .allMatch(setting -> setting.getValue().toString().equals(stated.get(setting.getKey())));
    }

    /** Refuses a spec that contradicts what a file records. */
    void requireAgreement(Architecture recorded) {
        InputException.require(
                kind.equals(kindOf(recorded)), "--model-spec says %s, but this is a %s", kind, kindOf(recorded));
        values(recorded).forEach(this::requireAgreement);
    }

    private void requireAgreement(String name, String recorded) {
        String said = stated.getOrDefault(name, recorded);
        InputException.require(
                said.equals(recorded), "--model-spec says %s=%s, but the file has %1$s=%s", name, said, recorded);
    }
}

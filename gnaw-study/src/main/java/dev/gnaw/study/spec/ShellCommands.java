package dev.gnaw.study.spec;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The commands that a report offers, quoted so that a POSIX shell takes every name as text. */
public final class ShellCommands {
    /** From the output folder, so that the page stays true wherever that folder is moved. */
    public static final String REPEAT = "gnaw audit --study study.yaml";

    private static final Pattern PLAIN = Pattern.compile("[\\w./][\\w./:=,%+-]*|--[a-z-]+");

    private ShellCommands() {}

    /** Returns the words of a command line that read the same graph, and ask the same question of it. */
    public static String graphArguments(Options given) {
        List<String> words = new ArrayList<>(given.texts(Option.GRAPH));
        Set<Option> options = EnumSet.copyOf(Option.ofGraph());
        options.addAll(EnumSet.range(Option.INDUCTIVE, Option.MUTABLE_COLUMNS));
        for (Option option : options) {
            if (option.form() == Option.Form.FLAG) {
                if (given.isSet(option)) {
                    words.add("--" + option.key());
                }
            } else if (given.has(option) && option != Option.GRAPH && option != Option.NAME) {
                words.addAll(List.of("--" + option.key(), String.join(",", given.texts(option))));
            }
        }
        return words.stream().map(ShellCommands::quoted).collect(Collectors.joining(" "));
    }

    public static String quoted(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}

package dev.gnaw.io;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What was done to the user's input on the way in, a sentence each, and the wording that such sentences share. */
public final class Notes {
    private static final int MOST_LISTED = 8;
    private static final int MOST_QUOTED = 60;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final Set<String> sentences = new LinkedHashSet<>();

    @SuppressWarnings("AnnotateFormatMethod")
    public void add(String format, Object... arguments) {
        sentences.add(String.format(Locale.ROOT, format, arguments));
    }

    /** Adds the sentence with the names in place of its {@code %s}, unless there are none. */
    public void addFor(List<String> names, String format) {
        if (!names.isEmpty()) {
            add(format, list(names));
        }
    }

    public List<String> toList() {
        return List.copyOf(sentences);
    }

    /** "1 node" or "2 nodes". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : noun.endsWith("s") ? "es" : "s");
    }

    /** The first few, quoted. */
    public static String list(List<String> names) {
        String shown = names.stream().limit(MOST_LISTED).map(Notes::quote).collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED ? shown + " and " + (names.size() - MOST_LISTED) + " more" : shown;
    }

    /** The user's text, fit for one line of a terminal. */
    public static String quote(String text) {
        String shown = text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text;
        return "'" + oneLine(shown) + "'";
    }

    static String oneLine(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }
}

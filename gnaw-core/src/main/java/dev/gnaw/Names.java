package dev.gnaw;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Messages for names that the user mistyped. */
public final class Names {
    private static final int MOST_LISTED = 20;

    private Names() {}

    /** Such as "unknown attack 'lpgai'; did you mean 'lpgia'? Known: ...". */
    public static InputException unknown(String kind, String typed, Collection<String> known) {
        String lower = typed.toLowerCase(Locale.ROOT);
        String nearest = known.stream()
                .min(Comparator.comparingInt(name -> distance(lower, name.toLowerCase(Locale.ROOT))))
                .map(name -> "; did you mean '" + name + "'?")
                .orElse("; there are none.");
        String all = known.size() > 1 && known.size() <= MOST_LISTED ? " Known: " + String.join(", ", known) : "";
        return new InputException("unknown " + kind + " '" + typed + "'" + nearest + all);
    }

    /** Levenshtein's edit distance, a row at a time. */
    private static int distance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[b.length()];
    }
}

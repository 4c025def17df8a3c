package dev.gnaw.study.summary;

import dev.gnaw.audit.Metric;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Numbers and lists as the report and the commands write them, whatever the user's locale. */
public final class TextFormat {
    private static final int LONGEST_NAME = 48;

    private TextFormat() {}

    /** With no sign on a value that rounds to zero. */
    public static String decimal(double value, int places) {
        return BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP).toPlainString();
    }

    public static String percent(double share) {
        return decimal(100 * share, 1) + "%";
    }

    /** A difference between two shares. */
    public static String points(double difference) {
        return decimal(100 * difference, 1) + " points";
    }

    public static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** Such as "1 edge" or "1,200 edges". */
    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : noun.endsWith("s") ? "es" : "s");
    }

    /** Such as "a, b and c". */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** A user's name for something, cut to a length that a page can hold. */
    public static String clipped(String name) {
        return name.codePointCount(0, name.length()) <= LONGEST_NAME
                ? name
                : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME - 1)) + "…";
    }

    /** Such as "two new links". */
    public static String inWords(int count, String noun) {
        List<String> small = List.of("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine");
        String counted = count(count, noun);
        return count < small.size() ? small.get(count) + counted.substring(1) : counted;
    }

    public static String capitalised(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    /** Returns a metric's name as it stands in a sentence. */
    public static String name(Metric metric) {
        return switch (metric) {
            case SUCCESS_RATE -> "targets overturned";
            case FALSE_POSITIVE_RATE -> "false-alarm rate";
            default -> metric.label().replace('_', ' ');
        };
    }
}

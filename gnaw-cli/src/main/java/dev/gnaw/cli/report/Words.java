package dev.gnaw.cli.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Numbers and lists as the report and the commands write them, whatever the user's locale. */
public final class Words {
    private static final int LONGEST_NAME = 48;

    private Words() {}

    /** With no sign on a value that rounds to zero. */
    static String decimal(double value, int places) {
        return BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP).toPlainString();
    }

    public static String percent(double share) {
        return decimal(100 * share, 1) + "%";
    }

    /** A difference between two shares. */
    static String points(double difference) {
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
    static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** A user's name for something, cut to a length that a page can hold. */
    static String clipped(String name) {
        return name.codePointCount(0, name.length()) <= LONGEST_NAME
                ? name
                : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME - 1)) + "…";
    }
}

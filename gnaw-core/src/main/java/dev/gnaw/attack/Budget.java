package dev.gnaw.attack;

import dev.gnaw.InputException;
import java.math.BigDecimal;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * A count such as {@code 20}, a percentage such as {@code 5%}, or a count for each node that the attacker controls, such
 * as {@code 2/node}. The attack's {@link Family} says of what.
 */
public record Budget(String text) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9})|(\\d{0,9}\\.?\\d{1,9}) ?%|\\d{1,4} ?/ ?(?i:node)");
    private static final Pattern FRACTION = Pattern.compile("\\d{0,9}\\.\\d{1,9}");

    public Budget {
        text = text.strip();
        if (FRACTION.matcher(text).matches()) {
            BigDecimal percent = new BigDecimal(text).movePointRight(text.matches("0?\\..*") ? 2 : 0);
            String number = percent.stripTrailingZeros().toPlainString();
            throw new InputException("budget '" + text + "' is ambiguous: write " + number + "% for a percentage, or "
                    + "a whole number such as " + Math.max(1, percent.intValue()) + " for a count");
        }
        InputException.require(
                FORM.matcher(text).matches(),
                "budget '%s' is neither a count, such as 20, nor a share, such as 5%%, nor 2/node",
                text);
        InputException.require(amount(text).signum() > 0, "a budget of %s cannot be spent", text);
    }

    public static Budget percent(double percent) {
        return new Budget(BigDecimal.valueOf(percent).stripTrailingZeros().toPlainString() + "%");
    }

    public static Budget count(int count) {
        return new Budget(Integer.toString(count));
    }

    private static BigDecimal amount(String text) {
        return new BigDecimal(text.replaceFirst("[%/].*", "").strip());
    }

    public static Budget perNode(int count) {
        return new Budget(count + "/node");
    }

    /** The count for each controlled node, if that is what this is. */
    public OptionalInt perNode() {
        return text.contains("/") ? OptionalInt.of(amount(text).intValue()) : OptionalInt.empty();
    }

    public boolean isPercentage() {
        return text.endsWith("%");
    }

    /** The number as typed: the count, or the percentage. */
    public double amount() {
        return amount(text).doubleValue();
    }

    /** The count itself, or the percentage of the whole, rounded down. */
    public long of(long whole) {
        BigDecimal amount = amount(text);
        return (isPercentage() ? amount.multiply(BigDecimal.valueOf(whole)).movePointLeft(2) : amount).longValue();
    }

    @Override
    public String toString() {
        return text;
    }
}

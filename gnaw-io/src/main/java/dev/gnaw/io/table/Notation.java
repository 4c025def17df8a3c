package dev.gnaw.io.table;

import java.util.regex.Pattern;

/** The two ways in which people write numbers: 1,234.5 and 1.234,5. */
public enum Notation {
    POINT('.', ','),
    COMMA(',', '.');

    private static final Pattern UNIT = Pattern.compile("^\\p{Sc}\\h?|\\h?[\\p{Sc}%]$");

    /** Accountants write -5 as (5) or 5-. */
    private static final Pattern ACCOUNTING = Pattern.compile("^(?:\\((\\d[\\d.,]*)\\)|([\\d.,]+)-)$");

    private final char decimalMark;
    private final Pattern grouped;
    private final Pattern groupMark;

    Notation(char decimalMark, char thousandsMark) {
        String marks = "[" + thousandsMark + "'\u00a0\u202f]";
        this.decimalMark = decimalMark;
        this.groupMark = Pattern.compile(marks);
        this.grouped = Pattern.compile("[+-]?[1-9]\\d{0,2}(" + marks + "\\d{3}){1,6}([" + decimalMark + "]\\d*)?");
    }

    public static boolean isNumber(String text) {
        return POINT.reads(text) || COMMA.reads(text);
    }

    boolean reads(String text) {
        return !Double.isNaN(parse(text));
    }

    /** NaN if the text is no number. */
    public double parse(String text) {
        if (text.length() == 1 && text.charAt(0) >= '0' && text.charAt(0) <= '9') {
            // Most cells of a bag of words.
            return text.charAt(0) - '0';
        }
        if (!isPlain(text)) {
            text = UNIT.matcher(ACCOUNTING.matcher(text.replace('\u2212', '-')).replaceFirst("-$1$2"))
                    .replaceAll("");
            text = grouped.matcher(text).matches() ? groupMark.matcher(text).replaceAll("") : text;
            if (!isPlain(text)) {
                return Double.NaN;
            }
        }
        return Double.parseDouble(text.replace(decimalMark, '.'));
    }

    /** A sign, digits with one decimal mark, and an exponent. This runs for every cell, where a pattern is too slow. */
    private boolean isPlain(String text) {
        int start = afterSign(text, 0);
        int at = afterDigits(text, start);
        int digits = at - start;
        if (at < text.length() && text.charAt(at) == decimalMark) {
            at = afterDigits(text, at + 1);
            digits = at - start - 1;
        }
        if (at < text.length() && Character.toLowerCase(text.charAt(at)) == 'e') {
            int exponent = afterSign(text, at + 1);
            at = afterDigits(text, exponent);
            digits = Math.min(digits, at - exponent);
        }
        return digits > 0 && at == text.length();
    }

    private static int afterSign(String text, int at) {
        return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
    }

    private static int afterDigits(String text, int at) {
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }
}

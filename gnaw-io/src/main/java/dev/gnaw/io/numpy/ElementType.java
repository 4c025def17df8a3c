package dev.gnaw.io.numpy;

import dev.gnaw.InputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A NumPy dtype.
 *
 * @param kind NumPy's letter: b (boolean), i, u, f, S (bytes), U (text), O (pickles), or V for all else,
 *     such as dates and records
 * @param size bytes an element
 */
public record ElementType(char kind, int size, ByteOrder order) {
    private static final Pattern READABLE = Pattern.compile("([<>|=]?)(b1|[iu][1248]|f[248]|[SU]\\d{1,6})");

    static ElementType parse(String description) {
        Matcher match = READABLE.matcher(description);
        if (!match.matches()) {
            return new ElementType(description.endsWith("O") ? 'O' : 'V', 0, ByteOrder.LITTLE_ENDIAN);
        }
        char kind = match.group(2).charAt(0);
        return new ElementType(
                kind,
                Integer.parseInt(match.group(2).substring(1)) * (kind == 'U' ? 4 : 1),
                match.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    boolean isText() {
        return kind == 'S' || kind == 'U';
    }

    double number(ByteBuffer bytes) {
        if (kind != 'f') {
            return (double) integer(bytes);
        }
        return size == 4 ? bytes.getFloat() : size == 8 ? bytes.getDouble() : half(bytes.getShort());
    }

    long integer(ByteBuffer bytes) {
        if (kind == 'f') {
            double value = number(bytes);
            if (value != Math.rint(value) || Math.abs(value) > 1L << 53) {
                throw new InputException("it holds " + value + " where a whole number is needed");
            }
            return (long) value;
        }
        long value = switch (size) {
            case 1 -> bytes.get();
            case 2 -> bytes.getShort();
            case 4 -> bytes.getInt();
            default -> bytes.getLong();
        };
        if (kind == 'u' && value < 0) {
            InputException.require(size < 8, "it holds a number past 2^63");
            return value + (1L << (8 * size));
        }
        return value;
    }

    String text(ByteBuffer bytes) {
        byte[] raw = new byte[size];
        bytes.get(raw);
        String padded = new String(
                raw,
                kind == 'S'
                        ? StandardCharsets.UTF_8
                        : Charset.forName(order.equals(ByteOrder.BIG_ENDIAN) ? "UTF-32BE" : "UTF-32LE"));
        int end = padded.indexOf('\0');
        return end < 0 ? padded : padded.substring(0, end);
    }

    /** IEEE 754 binary16: a sign, five bits of exponent and ten of fraction. */
    public static double half(short bits) {
        int exponent = (bits >> 10) & 0x1f;
        int fraction = bits & 0x3ff;
        double magnitude = switch (exponent) {
            case 0 -> Math.scalb((double) fraction, -24);
            case 0x1f -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
            default -> Math.scalb((double) (0x400 + fraction), exponent - 25);
        };
        return bits < 0 ? -magnitude : magnitude;
    }
}

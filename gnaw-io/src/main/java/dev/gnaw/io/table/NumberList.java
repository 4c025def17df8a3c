package dev.gnaw.io.table;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/** A cell with several numbers in it: {@code [1, 2]}, {@code 1;2}, or what Python prints for an array or a tensor. */
final class NumberList {
    private static final String BREAKS = " \t\r\n,;|[](){}";
    private static final Pattern PYTHON =
            Pattern.compile("\\b(tensor|array|np\\.\\w+)\\(|,\\s*(dtype|device|grad_fn|requires_grad|shape)=[\\s\\S]*");

    private NumberList() {}

    /** Whether the cell is such a list, even one that is cut short or has a hole. */
    static boolean isOne(String cell) {
        List<String> items = items(cell);
        return (cell.contains("[") || items.size() > 1)
                && items.stream()
                        .allMatch(item -> Notation.POINT.reads(item)
                                || item.matches("[-\\d.]*(\\.{3}|\u2026)")
                                || item.equalsIgnoreCase("nan"));
    }

    /** NumPy, PyTorch and pandas print only the ends of a long vector. */
    static boolean isCut(String text) {
        return text.contains("...") || text.contains("\u2026");
    }

    /** NaN for an item that is no number. */
    static float[] parse(String cell) {
        List<String> items = items(cell);
        float[] values = new float[items.size()];
        for (int at = 0; at < values.length; at++) {
            values[at] = (float) Notation.POINT.parse(items.get(at));
        }
        return values;
    }

    private static List<String> items(String cell) {
        String plain = cell.contains("(") ? PYTHON.matcher(cell).replaceAll("") : cell;
        List<String> items = new ArrayList<>();
        for (StringTokenizer tokens = new StringTokenizer(plain, BREAKS); tokens.hasMoreTokens(); ) {
            items.add(tokens.nextToken());
        }
        return items;
    }
}

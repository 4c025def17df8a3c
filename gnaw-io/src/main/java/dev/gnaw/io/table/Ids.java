package dev.gnaw.io.table;

import dev.gnaw.InputException;
import dev.gnaw.io.Csv;
import dev.gnaw.io.Limits;
import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.AbstractList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Distinct ids, numbered in their order of arrival. Whole numbers, the usual case, are kept without any string. */
public final class Ids extends AbstractList<String> {
    /** A whole number that went through a float: pandas writes 12.0, and NumPy 1.2e+01. */
    private static final Pattern FLOATED = Pattern.compile("-?(\\d{1,18}[.,]0{1,2}|\\d(\\.\\d{1,30})?[eE]\\+\\d\\d?)");

    /** From here on a spreadsheet shows a number with an exponent, and saves only the digits that it shows. */
    private static final int ROUNDED_DIGITS = 12;

    private final int first;
    private final int implied;
    private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    /** For the hash of a text id's folded form, the latest position that has it; {@link #earlier} leads to the others. */
    private final Int2IntOpenHashMap words = new Int2IntOpenHashMap();

    private final IntArrayList earlier = new IntArrayList();

    /** For each id past the implied ones: its number, or the complement of its position in {@link #texts}. */
    private final LongArrayList keys = new LongArrayList();

    private final PackedStrings texts = new PackedStrings();

    public Ids() {
        this(0, 0);
    }

    /** Starts with a run of whole numbers, which takes no memory. */
    public Ids(int first, int count) {
        this.first = first;
        this.implied = count;
        numbers.defaultReturnValue(-1);
        words.defaultReturnValue(-1);
    }

    /** Repeated names count once. */
    public static Ids of(List<String> names) {
        Ids ids = new Ids();
        names.forEach(ids::intern);
        return ids;
    }

    /** The usual spelling of an id. */
    public static String tidy(String text) {
        // This runs for every cell, so the pattern is tried only where it may match.
        if (!(text.endsWith(".0") || text.endsWith(",0") || text.endsWith("00") || text.contains("+"))
                || !FLOATED.matcher(text).matches()) {
            return Csv.unguarded(text);
        }
        BigDecimal value = new BigDecimal(text.replace(',', '.'));
        boolean rounded = value.scale() < 0 && value.precision() - value.scale() >= ROUNDED_DIGITS;
        return rounded || value.stripTrailingZeros().scale() > 0
                ? text
                : value.toBigInteger().toString();
    }

    /** The id's position, which is new if the id is. */
    public int intern(String text) {
        long number = wholeNumber(text);
        if (number >= 0) {
            return intern(number);
        }
        int known = position(text);
        if (known >= 0) {
            return known;
        }
        String id = tidy(text);
        if (wholeNumber(id) >= 0) {
            return intern(wholeNumber(id));
        }
        InputException.require(
                !id.contains("E+") || !FLOATED.matcher(id).matches(),
                "a spreadsheet has rounded the id %s; export the ids again as text",
                id);
        earlier.add(words.put(folded(id).hashCode(), size()));
        texts.add(id);
        return append(-texts.size());
    }

    public int intern(long number) {
        int known = position(number);
        if (known >= 0) {
            return known;
        }
        numbers.put(number, size());
        return append(number);
    }

    private int append(long key) {
        Limits.check(size() + 1L, Limits.NODES, "nodes");
        Limits.checkMemory(64L * keys.size() + 64L * texts.size(), "the ids");
        keys.add(key);
        return size() - 1;
    }

    /** -1 for an unknown id. */
    public int position(String text) {
        String id = tidy(text);
        long number = wholeNumber(id);
        return number >= 0 ? position(number) : positionOfWord(folded(id));
    }

    private int positionOfWord(String folded) {
        int position = words.get(folded.hashCode());
        while (position >= 0 && !folded(get(position)).equals(folded)) {
            position = earlier.getInt((int) ~number(position));
        }
        return position;
    }

    /** Ids that look the same are the same, however their accents and spaces are encoded. */
    private static String folded(String id) {
        for (int at = 0; at < id.length(); at++) {
            if (id.charAt(at) >= 0x80) {
                return Normalizer.normalize(id, Normalizer.Form.NFC).replace('\u00a0', ' ');
            }
        }
        return id;
    }

    private int position(long number) {
        return number >= first && number - first < implied ? (int) (number - first) : numbers.get(number);
    }

    /** Returns the positions in the order of the ids, if all are numbers, and otherwise as they are. */
    public int[] ascending() {
        int[] positions = Selection.range(size());
        if (areNumbers()) {
            IntArrays.quickSort(positions, (a, b) -> Long.compare(number(a), number(b)));
        }
        return positions;
    }

    /** Returns the ids at these positions, in this order. */
    public Ids select(int[] positions) {
        boolean run = positions.length > 0
                && areNumbers()
                && number(positions[0]) <= 1
                && IntStream.range(0, positions.length)
                        .allMatch(at -> number(positions[at]) == number(positions[0]) + at);
        if (run) {
            return new Ids((int) number(positions[0]), positions.length);
        }
        Ids selected = new Ids();
        for (int position : positions) {
            if (number(position) >= 0) {
                selected.intern(number(position));
            } else {
                selected.intern(get(position));
            }
        }
        return selected;
    }

    /** Returns the range of the ids, which must all be numbers. */
    public LongSummaryStatistics range() {
        return IntStream.range(0, size()).mapToLong(this::number).summaryStatistics();
    }

    /** Whether most of the cells are ids here. */
    public boolean includeMost(List<String> cells) {
        return 2 * cells.stream().filter(cell -> position(cell) >= 0).count() > cells.size();
    }

    /** Whether every id is a whole number from 0 up. */
    public boolean areNumbers() {
        return texts.size() == 0;
    }

    /** The id as a number, or a negative one if it is text. */
    public long number(int position) {
        return position < implied ? (long) first + position : keys.getLong(position - implied);
    }

    @Override
    public String get(int position) {
        long key = number(Objects.checkIndex(position, size()));
        return key >= 0 ? Long.toString(key) : texts.get((int) ~key);
    }

    @Override
    public int size() {
        return implied + keys.size();
    }

    /** -1 unless the text is digits with no leading zero, since 007 and 7 may be different nodes. */
    private static long wholeNumber(String text) {
        if (text.isEmpty() || text.length() > 18 || (text.charAt(0) == '0' && text.length() > 1)) {
            return -1;
        }
        long value = 0;
        for (int at = 0; at < text.length(); at++) {
            int digit = text.charAt(at) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = 10 * value + digit;
        }
        return value;
    }
}

package dev.gnaw.io.table;

import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A named column of cells, kept as one run of text so that a wide table stays small. */
public final class Column {
    /** What pandas, R and spreadsheets write for no value. */
    private static final Set<String> MISSING =
            Set.of("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N", "?");

    private static final Set<String> YES = Set.of("true", "yes");
    private static final Set<String> NO = Set.of("false", "no");
    private static final Pattern LIST_BREAK = Pattern.compile("[\\s,;|\\[\\](){}]+");
    private static final int SAMPLE = 300;

    private final String name;
    private final int size;
    private final IntFunction<String> cells;
    private final IntFunction<String> places;
    private final @Nullable Notation notation;
    private @Nullable Kind kind;

    /** What most of the cells are. */
    public enum Kind {
        EMPTY,
        BOOLEAN,
        NUMBER,
        LIST,
        TEXT
    }

    /** Gathers cells one by one. */
    public static final class Builder {
        private final String name;
        private final StringBuilder text = new StringBuilder();
        private final IntArrayList bounds = IntArrayList.of(0);

        public Builder(String name) {
            this.name = name;
        }

        public void add(String cell) {
            bounds.add(text.append(cell).length());
        }

        public int size() {
            return bounds.size() - 1;
        }

        /** The function says where a row is, for messages. */
        public Column build(IntFunction<String> places) {
            return of(name, size(), row -> text.substring(bounds.getInt(row), bounds.getInt(row + 1)), places);
        }
    }

    private Column(
            String name, int size, IntFunction<String> cells, IntFunction<String> places, @Nullable Notation notation) {
        this.name = name;
        this.size = size;
        this.cells = cells;
        this.places = places;
        this.notation = notation;
    }

    /** Cells that a program wrote, and so with decimal points. */
    public static Column of(String name, int size, IntFunction<String> cells, IntFunction<String> places) {
        return new Column(name, size, cells, places, Notation.POINT);
    }

    /** Each column is read in the notation that its own cells show, or else in the one that the others agree on. */
    static List<Column> agreeOnNotation(List<Column> columns, boolean semicolons) {
        List<Optional<Notation>> shown =
                columns.stream().map(Column::shownNotation).toList();
        List<Notation> all = shown.stream().flatMap(Optional::stream).distinct().toList();
        return IntStream.range(0, columns.size())
                .mapToObj(at -> {
                    Column column = columns.get(at);
                    Notation notation = shown.get(at).orElse(all.size() == 1 ? all.get(0) : null);
                    if (notation == null && !semicolons && column.values().noneMatch(cell -> cell.contains(","))) {
                        notation = Notation.POINT;
                    }
                    return new Column(column.name, column.size, column.cells, column.places, notation);
                })
                .toList();
    }

    private Optional<Notation> shownNotation() {
        return values().filter(cell -> cell.contains(".") || cell.contains(","))
                .limit(SAMPLE)
                .filter(cell -> Notation.POINT.reads(cell) != Notation.COMMA.reads(cell))
                .map(cell -> Notation.POINT.reads(cell) ? Notation.POINT : Notation.COMMA)
                .findFirst();
    }

    /** The column that a user means by a name, a position counted from 1, or {@code last}. */
    public static Optional<Column> find(List<Column> columns, String typed) {
        return columns.stream()
                .filter(column -> column.name.equals(typed))
                .findFirst()
                .filter(column -> !typed.matches("\\d+"))
                .or(() -> atPosition(columns, typed))
                .or(() -> columns.stream()
                        .filter(column -> column.isCalled(typed))
                        .findFirst());
    }

    private static Optional<Column> atPosition(List<Column> columns, String typed) {
        int position = typed.equalsIgnoreCase("last")
                ? columns.size()
                : typed.matches("\\d{1,9}") ? Integer.parseInt(typed) : 0;
        return position >= 1 && position <= columns.size() ? Optional.of(columns.get(position - 1)) : Optional.empty();
    }

    private boolean isCalled(String typed) {
        return !Role.key(typed).isEmpty()
                && (Role.key(name).equals(Role.key(typed))
                        || name.regionMatches(true, 0, typed + ":", 0, typed.length() + 1));
    }

    public static boolean isMissing(String cell) {
        return MISSING.contains(cell);
    }

    public String name() {
        return name;
    }

    public int size() {
        return size;
    }

    public boolean is(Role role) {
        return role.names(name);
    }

    public String get(int row) {
        return cells.apply(row);
    }

    /** The cells that are not missing. */
    public Stream<String> values() {
        return IntStream.range(0, size).mapToObj(cells).filter(cell -> !isMissing(cell));
    }

    /** 0 or 1, if the cells are the whole numbers from there up, each once and in any order. */
    public OptionalInt countsFrom() {
        Ids numbers = new Ids(0, size + 1);
        BitSet seen = new BitSet();
        for (int row = 0; row < size; row++) {
            int number = numbers.position(get(row));
            if (number < 0 || seen.get(number)) {
                return OptionalInt.empty();
            }
            seen.set(number);
        }
        return seen.get(0) && seen.get(size) ? OptionalInt.empty() : OptionalInt.of(seen.get(0) ? 0 : 1);
    }

    /** The given rows, where -1 gives an empty cell. */
    public Column select(int[] rows) {
        return new Column(
                name,
                rows.length,
                at -> rows[at] < 0 ? "" : get(rows[at]),
                at -> places.apply(Math.max(0, rows[at])),
                notation);
    }

    public Kind kind() {
        if (kind == null) {
            kind = judgeKind();
        }
        return kind;
    }

    private Kind judgeKind() {
        List<String> sample = values().limit(SAMPLE).toList();
        if (sample.isEmpty()) {
            return Kind.EMPTY;
        }
        if (values().map(cell -> cell.toLowerCase(Locale.ROOT))
                .allMatch(cell -> YES.contains(cell) || NO.contains(cell))) {
            return Kind.BOOLEAN;
        }
        long numbers = sample.stream().filter(Notation::isNumber).count();
        long lists = sample.stream()
                .filter(cell -> !Notation.isNumber(cell)
                        && items(cell).allMatch(Notation.POINT::reads)
                        && (cell.startsWith("[") || items(cell).count() > 1))
                .count();
        if (3 * (numbers + lists) < 2L * sample.size()) {
            return Kind.TEXT;
        }
        return 10 * lists >= sample.size() ? Kind.LIST : Kind.NUMBER;
    }

    /** NaN for a missing cell, and 1 or 0 for true or false. */
    public double number(int row) {
        String cell = get(row);
        double value = (notation == null ? Notation.POINT : notation).parse(cell);
        if (notation == null && Notation.isNumber(cell) && value != Notation.COMMA.parse(cell)) {
            throw fault(
                    row,
                    "may have a decimal mark or a thousands separator; save the numbers without thousands"
                            + " separators, and with commas between the cells and decimal points");
        }
        if (Double.isNaN(value) && !isMissing(cell)) {
            String word = cell.toLowerCase(Locale.ROOT);
            value = YES.contains(word) ? 1 : NO.contains(word) ? 0 : Double.POSITIVE_INFINITY;
        }
        if (Float.isInfinite((float) value)) {
            throw fault(row, "is not a finite number, in a column of numbers; correct it, or leave the cell empty");
        }
        return value;
    }

    /** The numbers in a cell such as {@code [1, 2]} or {@code 1;2}. */
    public double[] list(int row) {
        double[] values = isMissing(get(row))
                ? new double[0]
                : items(get(row)).mapToDouble(Notation.POINT::parse).toArray();
        if (!Arrays.stream(values).allMatch(value -> Float.isFinite((float) value))) {
            throw fault(row, "is not a list of finite numbers, as the others are");
        }
        return values;
    }

    private static Stream<String> items(String cell) {
        return LIST_BREAK.splitAsStream(cell).filter(item -> !item.isEmpty());
    }

    /** A complaint that quotes the cell and says where it is. */
    public FileException fault(int row, String problem) {
        return new FileException(places.apply(row), Notes.quote(get(row)) + " in " + Notes.quote(name) + " " + problem);
    }
}

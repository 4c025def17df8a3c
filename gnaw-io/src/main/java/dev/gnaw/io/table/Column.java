package dev.gnaw.io.table;

import dev.gnaw.io.FileException;
import dev.gnaw.io.Notes;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A named column of text cells, which knows where each came from. */
public final class Column {
    /** What pandas, R and spreadsheets write for no value. */
    private static final Set<String> MISSING =
            Set.of("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None", "\\N", "?");

    private static final Set<String> YES = Set.of("true", "yes");
    private static final Set<String> NO = Set.of("false", "no");
    private static final Pattern UNKNOWN = Pattern.compile("(?i)unknown|unlabell?ed");
    private static final Pattern INFINITY = Pattern.compile("(?i)[+-]?inf(inity)?");
    private static final Pattern ID_NAME = Pattern.compile(
            "(?i:(.*[^a-z])?(id|uuid|guid|key))|.*[a-z](Id|ID)|(?i:(user|node|paper|account|item|row)(id)?)");
    private static final int SAMPLE = 300;

    private final String name;
    private final int size;
    private final IntFunction<String> cells;
    private final IntFunction<String> places;
    private final @Nullable Notation notation;
    private final Map<ColumnRole, Boolean> roles = new EnumMap<>(ColumnRole.class);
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
        private final PackedStrings cells = new PackedStrings();

        public Builder(String name) {
            this.name = name;
        }

        public void add(String cell) {
            cells.add(cell);
        }

        public int size() {
            return cells.size();
        }

        /** The function says where a row is, for messages. */
        public Column build(IntFunction<String> places) {
            return of(name, size(), cells::get, places);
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

    /** Returns the column that a user means by a name, a position counted from 1, or {@code last}. */
    public static Optional<Column> find(List<Column> columns, String typed) {
        return position(columns.stream().map(Column::name).toList(), typed).map(columns::get);
    }

    /** As {@link #find}, among names. Returns a position counted from 0. */
    public static Optional<Integer> position(List<String> names, String typed) {
        int counted =
                typed.equalsIgnoreCase("last") ? names.size() : typed.matches("\\d{1,9}") ? Integer.parseInt(typed) : 0;
        if (names.contains(typed) && !typed.matches("\\d+")) {
            return Optional.of(names.indexOf(typed));
        }
        return counted >= 1 && counted <= names.size()
                ? Optional.of(counted - 1)
                : names.stream()
                        .filter(name -> isCalled(name, typed))
                        .findFirst()
                        .map(names::indexOf);
    }

    private static boolean isCalled(String name, String typed) {
        return !ColumnRole.key(typed).isEmpty()
                && (ColumnRole.key(name).equals(ColumnRole.key(typed))
                        || name.regionMatches(true, 0, typed + ":", 0, typed.length() + 1));
    }

    public static boolean isMissing(String cell) {
        return MISSING.contains(cell);
    }

    /** Returns whether the cell is missing, or says in a word that the value is not known. */
    public static boolean isUnknown(String cell) {
        return isMissing(cell) || UNKNOWN.matcher(cell).matches();
    }

    public String name() {
        return name;
    }

    public int size() {
        return size;
    }

    public boolean is(ColumnRole role) {
        return roles.computeIfAbsent(role, asked -> asked.names(name));
    }

    /** Returns whether its name is that of an id or a row number, such as {@code account_id}. */
    public boolean isIdLike() {
        return is(ColumnRole.ID)
                || is(ColumnRole.ROW_NUMBER)
                || ID_NAME.matcher(name).matches();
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

    /** Returns the rows after the first, under the first as their name. */
    public Column withFirstCellAsName() {
        return new Column(get(0), size - 1, row -> get(row + 1), row -> places.apply(row + 1), notation);
    }

    /** Returns the given rows, where -1 gives an empty cell. */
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
        long numbers = sample.stream()
                .filter(cell ->
                        Notation.isNumber(cell) || INFINITY.matcher(cell).matches())
                .count();
        long lists = sample.stream()
                .filter(cell -> !Notation.isNumber(cell) && NumberList.isOne(cell))
                .count();
        if (3 * (numbers + lists) < 2L * sample.size()) {
            return Kind.TEXT;
        }
        return 10 * lists >= sample.size() ? Kind.LIST : Kind.NUMBER;
    }

    /**
     * Returns the cell's number: NaN if it is missing, and 1 or 0 for true or false.
     *
     * @throws FileException if it is anything else
     */
    public double number(int row) {
        String cell = get(row);
        double value = (notation == null ? Notation.POINT : notation).parse(cell);
        if (notation == null && Notation.isNumber(cell) && value != Notation.COMMA.parse(cell)) {
            throw fault(
                    row,
                    "may have a decimal mark or a thousands separator; save the numbers without thousands"
                            + " separators, and with commas between the cells and decimal points");
        }
        if (Double.isNaN(value) && INFINITY.matcher(cell).matches()) {
            throw fault(
                    row,
                    "is not a finite number, and no model can read infinity; replace it with a number or a missing"
                            + " value (NAN in GML), or leave the column out with --feature-columns");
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

    /**
     * Returns the numbers in a cell such as {@code [1, 2]} or {@code 1;2}, and none for a missing cell.
     *
     * @throws FileException if it holds anything else
     */
    public float[] list(int row) {
        String cell = get(row);
        if (NumberList.isCut(cell)) {
            throw fault(
                    row,
                    "was cut short with '...' when it was saved, so most of its numbers are not in the file; save the"
                            + " vectors again with .tolist(), as Parquet, or with numpy.save for --features");
        }
        float[] values = isMissing(cell) ? new float[0] : NumberList.parse(cell);
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw fault(row, "is not a list of finite numbers");
            }
        }
        return values;
    }

    /** A complaint that quotes the cell and says where it is. */
    public FileException fault(int row, String problem) {
        return new FileException(places.apply(row), Notes.quote(get(row)) + " in " + Notes.quote(name) + " " + problem);
    }
}

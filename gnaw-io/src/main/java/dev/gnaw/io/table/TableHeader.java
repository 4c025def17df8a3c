package dev.gnaw.io.table;

import dev.gnaw.graph.Dataset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a text table starts, under whatever titles and comments stand above it.
 *
 * @param row the column names, if there are any
 * @param firstLine the line of the names, or else of the first data
 * @param rowCount how many rows from there on are no data: the names, and perhaps their units
 * @param numeric for each column, whether it holds numbers
 */
record TableHeader(@Nullable Row row, int firstLine, int rowCount, boolean[] numeric) {
    private static final int MAX_TITLE_ROWS = 20;
    private static final int LEAST_CODES = 20;

    /** From the first rows of a file. */
    static TableHeader find(List<Row> rows) {
        return none(rows).locate(rows);
    }

    /** For a file that starts with its data. */
    static TableHeader none(List<Row> rows) {
        int usual = Dialect.usualWidth(rows);
        List<Row> body =
                rows.stream().filter(row -> row.cells().length == usual).toList();
        boolean[] numeric =
                new boolean[body.stream().mapToInt(Row::length).max().orElseThrow()];
        for (int column = 0; column < numeric.length; column++) {
            numeric[column] = holdsNumbers(body, column);
        }
        return new TableHeader(null, rows.get(0).line(), 0, numeric);
    }

    /** Judging by the later half of the rows, where there are no titles. */
    static boolean holdsNumbers(List<Row> rows, int column) {
        List<String> cells = Row.values(rows.subList(rows.size() / 2, rows.size()), column).stream()
                .filter(cell -> !Column.isUnknown(cell) && !cell.startsWith("#"))
                .toList();
        return !cells.isEmpty() && cells.stream().filter(Notation::isNumber).count() >= 0.8 * cells.size();
    }

    List<String> columnNames() {
        return IntStream.range(0, width())
                .mapToObj(at -> row == null ? "column " + (at + 1) : row.get(at).replaceAll("\\R", " "))
                .toList();
    }

    private int width() {
        return numeric.length;
    }

    private boolean hasNumbers() {
        return IntStream.range(0, width()).anyMatch(column -> numeric[column]);
    }

    private TableHeader locate(List<Row> rows) {
        List<Row> top = rows.subList(0, Math.min(rows.size(), MAX_TITLE_ROWS));
        Row names = null;
        int titles = 0;
        for (Row row : top) {
            boolean wide = isWide(row);
            int at = top.indexOf(row);
            // In a single column, titles look like data, and only a blank line sets them apart.
            boolean afterGap =
                    width() == 1 && at > 0 && row.line() > top.get(at - 1).line() + 1;
            if (wide && isHeader(row, rows, titles == at || (afterGap && !Notation.isNumber(row.get(0))))) {
                return headedBy(row, rows);
            }
            if (isData(row) && !row.get(0).endsWith(":")) {
                // Without numbers, only the names can tell a header from data, and a real header may still follow.
                if (hasNumbers()) {
                    return names == null ? startingAt(row) : headedBy(names, rows);
                }
            } else {
                names = wide ? row : names;
                titles++;
            }
        }
        return startingAt(rows.get(titles < top.size() ? titles : 0));
    }

    /** Whether it has enough cells to be the names. pandas leaves the name of its index empty. */
    private boolean isWide(Row row) {
        long named = row.filled().count() + (row.get(0).isEmpty() ? 1 : 0);
        return row.fits(width()) && named >= Math.min(width(), Math.max(2, width() / 2));
    }

    private TableHeader startingAt(Row data) {
        return new TableHeader(null, data.line(), 0, numeric);
    }

    /** A row of units under the names, with no number in any column of numbers, is passed over too. */
    private TableHeader headedBy(Row names, List<Row> rows) {
        int next = rows.indexOf(names) + 1;
        boolean units = next + 1 < rows.size() && isUnits(rows.get(next));
        return new TableHeader(names, names.line(), units ? 2 : 1, numeric);
    }

    private boolean isUnits(Row row) {
        long words = IntStream.range(0, width())
                .filter(column -> numeric[column] && !Column.isUnknown(row.get(column)))
                .count();
        return width() > 1
                && row.filled().noneMatch(Notation::isNumber)
                && (words > 1 || (words == 1 && row.filled().count() == 1));
    }

    private boolean isHeader(Row row, List<Row> rows, boolean first) {
        List<String> numbers = row.filled().filter(Notation::isNumber).toList();
        long headings = IntStream.range(0, width())
                .filter(column -> ColumnRole.isHeading(row.get(column))
                        && rows.stream()
                                        .filter(other -> other.get(column).equals(row.get(column)))
                                        .count()
                                <= 2)
                .count();
        if (!numbers.isEmpty()) {
            // pandas numbers the columns that have no name. With nothing but numbers, the other files must decide.
            boolean counts = numbers.equals(Dataset.numbers(numbers.size()));
            return first && counts && (headings > 0 || row.get(0).isEmpty());
        }
        if (namesNodes(row, rows) && !hasNumbers()) {
            return false;
        }
        boolean pair = ColumnRole.SOURCE.names(row.get(0)) && ColumnRole.TARGET.names(row.get(1));
        return pair || headings >= (first || hasNumbers() ? 1 : 2) || (first && standsOverCodes(row, rows));
    }

    /** Whether these are two plain words, such as account and device, over nothing but codes such as a17 and d3. */
    private boolean standsOverCodes(Row row, List<Row> rows) {
        Predicate<String> code = cell -> cell.chars().anyMatch(Character::isDigit);
        List<Row> below = rows.subList(rows.indexOf(row) + 1, rows.size());
        return width() == 2
                && below.size() >= LEAST_CODES
                && row.filled().noneMatch(code)
                && below.stream().flatMap(Row::filled).allMatch(code);
    }

    /** Whether words such as start or node1 are ids here: they come again, or others like them do. */
    private static boolean namesNodes(Row row, List<Row> rows) {
        Set<String> stems = row.filled()
                .filter(cell -> ColumnRole.SOURCE.names(cell) || ColumnRole.TARGET.names(cell))
                .map(TableHeader::stem)
                .collect(Collectors.toSet());
        return !stems.isEmpty()
                && rows.stream()
                        .filter(other -> other.length() == row.length() && !Arrays.equals(other.cells(), row.cells()))
                        .anyMatch(other -> stems.contains(stem(other.get(0))) || stems.contains(stem(other.get(1))))
                && row.filled().noneMatch(cell -> cell.equalsIgnoreCase("source") || cell.equalsIgnoreCase("target"));
    }

    private static String stem(String id) {
        return id.replaceAll("\\d+", "0");
    }

    private boolean isData(Row row) {
        if (!row.fits(width())) {
            // A row of numbers with a cell too many or too few is a fault to report, not a title.
            return row.length() > 1 && row.filled().allMatch(Notation::isNumber);
        }
        if (row.filled().count() < Math.min(2, width())) {
            return Notation.isNumber(row.get(0));
        }
        return !hasNumbers()
                || IntStream.range(0, width()).anyMatch(column -> numeric[column] && Notation.isNumber(row.get(column)))
                || IntStream.range(0, width())
                        .allMatch(column -> !numeric[column] || Column.isUnknown(row.get(column)));
    }
}

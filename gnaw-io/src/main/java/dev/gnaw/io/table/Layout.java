package dev.gnaw.io.table;

import dev.gnaw.graph.Dataset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a table starts, under whatever titles and comments stand above it.
 *
 * @param header the row of column names, if there is one
 * @param firstLine the line on which the data starts
 * @param numeric for each column, whether it holds numbers
 */
record Layout(@Nullable Row header, int firstLine, boolean[] numeric) {
    private static final int MAX_TITLE_ROWS = 20;

    /** From the first rows of a file. */
    static Layout of(List<Row> rows) {
        int usual = Dialect.usualWidth(rows);
        List<Row> body =
                rows.stream().filter(row -> row.cells().length == usual).toList();
        int width = body.stream().mapToInt(Row::length).max().orElseThrow();
        List<Row> late = body.subList(body.size() / 2, body.size());
        boolean[] numeric = new boolean[width];
        for (int column = 0; column < width; column++) {
            numeric[column] = holdsNumbers(late, column);
        }
        return new Layout(null, 0, numeric).locate(rows);
    }

    private static boolean holdsNumbers(List<Row> rows, int column) {
        List<String> cells = rows.stream()
                .map(row -> row.get(column))
                .filter(cell -> !Column.isMissing(cell) && !cell.startsWith("#"))
                .toList();
        return !cells.isEmpty() && cells.stream().filter(Notation::isNumber).count() >= 0.8 * cells.size();
    }

    int width() {
        return numeric.length;
    }

    boolean hasNumbers() {
        return IntStream.range(0, width()).anyMatch(column -> numeric[column]);
    }

    private Layout locate(List<Row> rows) {
        List<Row> top = rows.subList(0, Math.min(rows.size(), MAX_TITLE_ROWS));
        Row header = null;
        int titles = 0;
        for (Row row : top) {
            boolean wide = row.fits(width()) && row.filled().count() >= Math.min(width(), Math.max(2, width() / 2));
            if (wide && isHeader(row, rows, titles == top.indexOf(row))) {
                return startingAfter(row, rows);
            }
            if (isData(row) && !row.get(0).endsWith(":")) {
                // Without numbers, only the names can tell a header from data, and a real header may still follow.
                if (hasNumbers()) {
                    return header == null ? new Layout(null, row.line(), numeric) : startingAfter(header, rows);
                }
            } else {
                header = wide ? row : header;
                titles++;
            }
        }
        return new Layout(null, rows.get(titles < top.size() ? titles : 0).line(), numeric);
    }

    /** A row of units under the names, with no number in any column of numbers, is passed over too. */
    private Layout startingAfter(Row header, List<Row> rows) {
        int next = rows.indexOf(header) + 1;
        boolean units = next + 1 < rows.size() && isUnits(rows.get(next));
        return new Layout(header, units ? rows.get(next + 1).line() : header.line() + 1, numeric);
    }

    private boolean isUnits(Row row) {
        long words = IntStream.range(0, width())
                .filter(column -> numeric[column] && !Column.isMissing(row.get(column)))
                .count();
        return row.filled().noneMatch(Notation::isNumber)
                && (words > 1 || (words == 1 && row.filled().count() == 1));
    }

    private boolean isHeader(Row row, List<Row> rows, boolean first) {
        List<String> numbers = row.filled().filter(Notation::isNumber).toList();
        long headings = IntStream.range(0, width())
                .filter(column -> Role.isHeading(row.get(column))
                        && rows.stream()
                                        .filter(other -> other.get(column).equals(row.get(column)))
                                        .count()
                                <= 2)
                .count();
        if (!numbers.isEmpty()) {
            // pandas numbers the columns that have no name.
            boolean counts = numbers.equals(Dataset.numbers(numbers.size()));
            return first
                    && counts
                    && (headings > 0 || row.get(0).isEmpty() || (numbers.size() == width() && width() > 3));
        }
        if (namesNodes(row, rows) && !hasNumbers()) {
            return false;
        }
        boolean pair = Role.SOURCE.names(row.get(0)) && Role.TARGET.names(row.get(1));
        return pair || headings >= (first || hasNumbers() ? 1 : 2);
    }

    /** Whether words such as start or node1 are ids here: they come again, or others like them do. */
    private static boolean namesNodes(Row row, List<Row> rows) {
        Set<String> stems = row.filled()
                .filter(cell -> Role.SOURCE.names(cell) || Role.TARGET.names(cell))
                .map(Layout::stem)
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
                        .allMatch(column -> !numeric[column] || Column.isMissing(row.get(column)));
    }
}

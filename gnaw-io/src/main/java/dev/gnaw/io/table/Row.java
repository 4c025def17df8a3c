package dev.gnaw.io.table;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The trimmed cells of a record, and the line on which it starts. */
public record Row(int line, String[] cells) {
    /** Empty past the last cell. */
    public String get(int column) {
        return column < cells.length ? cells[column] : "";
    }

    public boolean isBlank() {
        return length() == 0;
    }

    /** Returns the cells that these rows have in one column, without the missing ones. */
    public static List<String> values(List<Row> rows, int column) {
        return rows.stream()
                .map(row -> row.get(column))
                .filter(cell -> !Column.isMissing(cell))
                .toList();
    }

    /** The number of cells, without the empty ones at the end. */
    int length() {
        int length = cells.length;
        while (length > 0 && cells[length - 1].isEmpty()) {
            length--;
        }
        return length;
    }

    boolean fits(int width) {
        return length() <= width && width <= cells.length;
    }

    Stream<String> filled() {
        return Arrays.stream(cells).filter(cell -> !cell.isEmpty());
    }
}

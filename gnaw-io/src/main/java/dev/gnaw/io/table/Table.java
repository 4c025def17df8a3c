package dev.gnaw.io.table;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Rows of text cells under column names, from delimited text or Parquet. The rows are streamed. */
public abstract sealed class Table permits TextTable, ParquetTable {
    /** Whether a table without a header starts with {@code 0,1,2}, which is how pandas heads columns without names. */
    public enum NumberedHeader {
        NO,
        /** The row could as well be data. */
        POSSIBLE,
        /** In some column, no other cell is written as a whole number. */
        LIKELY
    }

    /**
     * Returns the table in a file, whose layout is worked out from its start.
     *
     * @throws FileException if it is empty or no table
     */
    public static Table of(Input input) {
        return of(input, lines -> false);
    }

    /** Where only spaces could part the cells, the test says from the first lines whether each is one cell instead. */
    public static Table of(Input input, Predicate<List<String>> areSingleCells) {
        return input.signature(4).equals("PAR1") ? new ParquetTable(input) : TextTable.sniff(input, areSingleCells);
    }

    /** Returns a table of a format that prescribes commas and no header, so that nothing is guessed. */
    public static Table headerless(Input input) {
        return TextTable.plain(input);
    }

    /** Returns what messages call the file. */
    public abstract String name();

    /** Returns the names of the columns. Without a header, they are "column 1" and so on. */
    public abstract List<String> names();

    public abstract boolean hasHeader();

    /** Returns the first rows of data, of which there is at least one. */
    public abstract List<Row> sample();

    /** Returns whether spaces part the cells, though they could as well be inside them. */
    public abstract boolean isCutAtSpaces();

    /** Returns the file and the line, for messages. */
    public abstract String place(int line);

    /** Gives each row of data, and each that is as wide but blank. */
    abstract void read(Notes notes, Consumer<Row> action);

    /** Tells each column how its numbers are written. */
    abstract List<Column> withNotation(List<Column> columns);

    public int width() {
        return names().size();
    }

    /** Returns whether the first rows have mostly numbers in this column. */
    public boolean holdsNumbers(int column) {
        return TableHeader.holdsNumbers(sample(), column);
    }

    /** With no header and no numbers, only the caller's knowledge of the data can tell whether the first row is data. */
    public boolean mayHideHeader() {
        return !hasHeader() && IntStream.range(0, width()).noneMatch(this::holdsNumbers);
    }

    public NumberedHeader numberedHeader() {
        List<Row> rows = sample();
        if (hasHeader() || rows.size() < 2 || !rows.get(0).filled().toList().equals(Dataset.numbers(width()))) {
            return NumberedHeader.NO;
        }
        List<Row> others = rows.subList(1, rows.size());
        boolean standsOut = IntStream.range(0, width())
                .mapToObj(column -> Row.values(others, column))
                .anyMatch(cells -> !cells.isEmpty() && cells.stream().noneMatch(cell -> cell.matches("-?\\d+")));
        return standsOut ? NumberedHeader.LIKELY : NumberedHeader.POSSIBLE;
    }

    /** Returns the positions of the columns whose names give them this role. */
    public int[] columnsOf(ColumnRole role) {
        List<String> names = names();
        return IntStream.range(0, width())
                .filter(column -> role.names(names.get(column)))
                .toArray();
    }

    /**
     * Gives each row of data that is not blank.
     *
     * @throws FileException for a damaged row or a complaint of the action, with the row's line
     */
    public void forEach(Notes notes, Consumer<Row> action) {
        forEach(notes, row -> !row.isBlank(), action);
    }

    private void forEach(Notes notes, Predicate<Row> wanted, Consumer<Row> action) {
        read(notes, row -> {
            try {
                if (wanted.test(row)) {
                    action.accept(row);
                }
            } catch (InputException e) {
                throw new FileException(place(row.line()), String.valueOf(e.getMessage()));
            }
        });
    }

    /** Returns the rows that pass the test, in memory. It sees blank rows too, which may stand for nodes. */
    public List<Column> columns(Notes notes, Predicate<Row> wanted) {
        IntArrayList lines = new IntArrayList();
        List<Column.Builder> builders =
                names().stream().map(Column.Builder::new).toList();
        long[] bytes = {0};
        forEach(notes, wanted, row -> {
            lines.add(row.line());
            for (int column = 0; column < builders.size(); column++) {
                builders.get(column).add(row.get(column));
                bytes[0] += 8 + 2L * row.get(column).length();
            }
            Limits.check(lines.size(), Limits.EDGES, "rows");
            Limits.checkMemory(bytes[0], "the table");
        });
        return withNotation(builders.stream()
                .map(builder -> builder.build(row -> place(lines.getInt(row))))
                .toList());
    }
}

package dev.gnaw.io.table;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;

/** A delimited text file. Its separator, titles and header are worked out from its start; its rows are streamed. */
public final class Table {
    private static final int SAMPLE_CHARACTERS = 1 << 20;
    private static final int SAMPLE_LINES = 400;

    /** A mark with a word right after it may also be an id, such as a hashtag. */
    private static final Pattern PLAIN_COMMENT = Pattern.compile("\\s*([#%]([#%\\s].*)?|//.*|```\\w*|sep=.)");

    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");

    private final Input input;
    private final Dialect dialect;
    private final Layout layout;
    private final Row first;

    private Table(Input input, Dialect dialect, Layout layout, Row first) {
        this.input = input;
        this.dialect = dialect;
        this.layout = layout;
        this.first = first;
    }

    public static Table of(Input input) {
        return of(input, lines -> false);
    }

    /** Where only spaces could part the cells, the test says from the first lines whether each is one cell instead. */
    public static Table of(Input input, Predicate<List<String>> areSingleCells) {
        return input.readText(text -> {
            char[] start = new char[SAMPLE_CHARACTERS];
            String sample = new String(start, 0, IOUtils.read(text, start));
            InputException.require(
                    sample.indexOf('\0') < 0, "this is not a text table, nor another format that Gnaw reads");
            sample = sample.lines()
                    .map(line -> PLAIN_COMMENT.matcher(line).matches() ? "" : line)
                    .limit(SAMPLE_LINES
                            + sample.lines()
                                    .takeWhile(PLAIN_COMMENT.asMatchPredicate())
                                    .count())
                    .collect(Collectors.joining("\n"));
            Dialect dialect = Dialect.of(sample);
            if (dialect.separator() == ' '
                    && areSingleCells.test(Dialect.ONE_COLUMN.sample(sample).stream()
                            .map(row -> row.get(0))
                            .toList())) {
                dialect = Dialect.ONE_COLUMN;
            }
            List<Row> rows = dialect.sample(sample);
            InputException.require(!rows.isEmpty(), "the file is empty");
            Layout layout = Layout.of(rows);
            Row first = rows.stream()
                    .filter(row -> row.line() >= layout.firstLine())
                    .findFirst()
                    .orElseThrow(() -> new InputException("the table has a header but no rows"));
            return new Table(input, dialect, layout, first);
        });
    }

    public String name() {
        return input.name();
    }

    public int width() {
        return layout.width();
    }

    public boolean hasHeader() {
        return layout.header() != null;
    }

    /** With no header and no numbers, only the caller's knowledge of the data can tell whether the first row is data. */
    public boolean mayHideHeader() {
        return !hasHeader() && !layout.hasNumbers();
    }

    /** Whether spaces part the cells, though they could as well be inside them. */
    public boolean isCutAtSpaces() {
        return dialect.separator() == ' ' && !dialect.dictionaries();
    }

    /** Judging by the first rows. */
    public boolean holdsNumbers(int column) {
        return layout.numeric()[column];
    }

    public Row firstRow() {
        return first;
    }

    public Table withFirstRowAsHeader() {
        return new Table(input, dialect, new Layout(first, first.line() + 1, layout.numeric()), first);
    }

    /** Without a header, each is "column 1" and so on. */
    public List<String> names() {
        Row header = layout.header();
        return IntStream.range(0, width())
                .mapToObj(column -> header == null ? "column " + (column + 1) : header.get(column))
                .toList();
    }

    /** The positions of the columns whose names give them this role. */
    public int[] columnsOf(Role role) {
        List<String> names = names();
        return IntStream.range(0, width())
                .filter(column -> role.names(names.get(column)))
                .toArray();
    }

    /** Gives each row of data. A complaint that the action throws is put down to the row's line. */
    public void forEach(Notes notes, Consumer<Row> action) {
        input.readText(text -> {
            skipTitles(text, notes);
            Row[] held = new Row[1];
            dialect.parse(text, layout.firstLine() - 1, false, row -> {
                if (!isComment(row) && !repeatsHeader(row)) {
                    if (held[0] != null) {
                        give(held[0], action);
                    }
                    held[0] = row;
                }
            });
            Row last = held[0];
            if (last != null && isTotal(last)) {
                notes.add("Left out the totals on line %d of %s.", last.line(), name());
            } else if (last != null) {
                give(last, action);
            }
            return this;
        });
    }

    /** Reads the rows that pass the test into memory. */
    public List<Column> columns(Notes notes, Predicate<Row> wanted) {
        IntArrayList lines = new IntArrayList();
        List<Column.Builder> builders =
                names().stream().map(Column.Builder::new).toList();
        long[] bytes = {0};
        forEach(notes, row -> {
            if (wanted.test(row)) {
                lines.add(row.line());
                for (int column = 0; column < builders.size(); column++) {
                    builders.get(column).add(row.get(column));
                    bytes[0] += 8 + 2L * row.get(column).length();
                }
                Limits.check(lines.size(), Limits.EDGES, "rows");
                Limits.checkMemory(bytes[0], "the table");
            }
        });
        return Column.agreeOnNotation(
                builders.stream()
                        .map(builder -> builder.build(row -> name() + ", line " + lines.getInt(row)))
                        .toList(),
                dialect.separator() == ';');
    }

    private void skipTitles(BufferedReader text, Notes notes) throws IOException {
        Row header = layout.header();
        int titles = 0;
        for (int line = 1; line < layout.firstLine(); line++) {
            String skipped = String.valueOf(text.readLine());
            boolean title = skipped.chars().anyMatch(Character::isLetterOrDigit)
                    && !PLAIN_COMMENT.matcher(skipped).matches();
            titles += title && (header == null || line != header.line()) ? 1 : 0;
        }
        if (titles > 0) {
            notes.add("Skipped %s above the data in %s.", Notes.count(titles, "title line"), name());
        }
    }

    private void give(Row row, Consumer<Row> action) {
        try {
            if (!row.fits(width())) {
                throw new InputException(
                        "this row has " + Notes.count(row.length(), "cell") + ", where the table has " + width());
            }
            action.accept(row);
        } catch (InputException e) {
            throw new FileException(name() + ", line " + row.line(), String.valueOf(e.getMessage()));
        }
    }

    private boolean isComment(Row row) {
        String cell = row.get(0);
        if (cell.isEmpty() || "#%/`".indexOf(cell.charAt(0)) < 0 || Column.isMissing(cell)) {
            return false;
        }
        boolean marked = cell.charAt(0) == '#' || cell.charAt(0) == '%';
        return PLAIN_COMMENT.matcher(cell).matches()
                || (marked && !cell.endsWith("!") && (layout.numeric()[0] || !row.fits(width())));
    }

    /** As where files were joined end to end. */
    private boolean repeatsHeader(Row row) {
        Row header = layout.header();
        return header != null && Arrays.equals(header.cells(), row.cells()) && !Notation.isNumber(row.get(0));
    }

    private boolean isTotal(Row row) {
        return TOTAL.matcher(row.get(0)).matches()
                && (layout.numeric()[0]
                        || IntStream.range(1, width())
                                .allMatch(column -> layout.numeric()[column]
                                        || row.get(column).isEmpty()));
    }
}

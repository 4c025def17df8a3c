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
import org.jspecify.annotations.Nullable;

/** Delimited text. Its separator, titles and header are worked out from its start. */
final class TextTable extends Table {
    private static final int SAMPLE_CHARACTERS = 1 << 20;
    private static final int SAMPLE_LINES = 400;

    /** A mark with a word right after it may also be an id, such as a hashtag or an address. */
    private static final Pattern PLAIN_COMMENT = Pattern.compile("\\s*(([#%]+|//+)(\\s.*)?|```\\w*|sep=.)");

    private static final Pattern BLANK_CELL = Pattern.compile("[\\s\"]*");
    private static final Pattern BLANK_CELLS = Pattern.compile("[,;|\t]+");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");

    private final Input input;
    private final Dialect dialect;
    private final TableHeader header;
    private final List<String> names;
    private final List<Row> sample;

    private TextTable(Input input, Dialect dialect, TableHeader header, List<Row> rows) {
        this.input = input;
        this.dialect = dialect;
        this.header = header;
        this.names = dialect.dictionaries() ? List.of("source", "target", "weight") : header.columnNames();
        this.sample = rows.stream()
                .filter(row -> row.line() >= header.firstLine())
                .skip(header.rowCount())
                .toList();
        InputException.require(!sample.isEmpty(), "the table has a header but no rows");
    }

    static TextTable sniff(Input input, Predicate<List<String>> areSingleCells) {
        return input.readText(text -> {
            String start = start(text);
            Dialect dialect = Dialect.of(start);
            if (dialect.separator() == ' ' && areSingleCells.test(Row.values(Dialect.ONE_COLUMN.sample(start), 0))) {
                dialect = Dialect.ONE_COLUMN;
            }
            List<Row> rows = firstRows(dialect, start);
            return new TextTable(input, dialect, TableHeader.find(rows), rows);
        });
    }

    static TextTable plain(Input input) {
        return input.readText(text -> {
            List<Row> rows = firstRows(Dialect.COMMAS, start(text));
            return new TextTable(input, Dialect.COMMAS, TableHeader.none(rows), rows);
        });
    }

    /** The first lines, with the comments blanked. */
    private static String start(BufferedReader text) throws IOException {
        char[] buffer = new char[SAMPLE_CHARACTERS];
        String start = new String(buffer, 0, IOUtils.read(text, buffer));
        InputException.require(start.indexOf('\0') < 0, "this is not a text table, nor another format that Gnaw reads");
        long preamble =
                start.lines().takeWhile(PLAIN_COMMENT.asMatchPredicate()).count();
        return start.lines()
                .limit(preamble + SAMPLE_LINES)
                .map(line -> PLAIN_COMMENT.matcher(line).matches() ? "" : line)
                .collect(Collectors.joining("\n"));
    }

    private static List<Row> firstRows(Dialect dialect, String start) {
        List<Row> rows = dialect.sample(start);
        InputException.require(!rows.isEmpty(), "the file is empty");
        return rows;
    }

    @Override
    public String name() {
        return input.name();
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public boolean hasHeader() {
        return header.row() != null;
    }

    @Override
    public List<Row> sample() {
        return sample;
    }

    @Override
    public boolean isCutAtSpaces() {
        return dialect.separator() == ' ' && !dialect.dictionaries();
    }

    @Override
    public String place(int line) {
        return name() + ", line " + line;
    }

    @Override
    List<Column> withNotation(List<Column> columns) {
        return Column.agreeOnNotation(columns, dialect.separator() == ';');
    }

    @Override
    void read(Notes notes, Consumer<Row> action) {
        input.readText(text -> {
            skipTitles(text, notes, action);
            Body body = new Body(action);
            dialect.parse(text, header.firstLine() - 1, false, body::add);
            body.finish(notes);
            return this;
        });
        if (dialect.dictionaries()) {
            notes.add("Read nothing but the weight from the edges' attributes in %s.", name());
        }
    }

    /** Titles are skipped as lines and not as rows, since they may have quotes anywhere. */
    private void skipTitles(BufferedReader text, Notes notes, Consumer<Row> action) throws IOException {
        int titles = 0;
        Pattern blankRow = width() == 1 ? BLANK_CELL : BLANK_CELLS;
        IntArrayList blankLines = new IntArrayList();
        for (int line = 1; line < header.firstLine(); line++) {
            String skipped = String.valueOf(text.readLine());
            boolean words = skipped.chars().anyMatch(Character::isLetterOrDigit);
            titles += words && !PLAIN_COMMENT.matcher(skipped).matches() ? 1 : 0;
            if (blankRow.matcher(skipped).matches()) {
                blankLines.add(line);
            }
        }
        if (!hasHeader() && blankLines.size() == header.firstLine() - 1) {
            blankLines.forEach(line -> action.accept(new Row(line, new String[0])));
        }
        if (titles > 0) {
            notes.add("Skipped %s above the data in %s.", Notes.count(titles, "title line"), name());
        }
    }

    /** Passes on the rows under the header. Each is held until another follows, since the last may be a row of totals. */
    private final class Body {
        private final Consumer<Row> action;
        private final IntArrayList blankLines = new IntArrayList();
        private @Nullable Row held;
        private int headerRows = header.rowCount();
        private int comments;

        Body(Consumer<Row> action) {
            this.action = action;
        }

        void add(Row row) {
            if (row.isBlank()) {
                if (headerRows == 0 && (width() == 1 || row.fits(width()))) {
                    blankLines.add(Limits.check(row.line(), Limits.EDGES, "rows"));
                }
            } else if (headerRows > 0) {
                headerRows -= PLAIN_COMMENT.matcher(row.get(0)).matches() && row.line() > header.firstLine() ? 0 : 1;
            } else if (isComment(row)) {
                comments++;
            } else if (!repeatsHeader(row)) {
                release();
                held = row;
            }
        }

        void finish(Notes notes) {
            if (held != null && isTotal(held)) {
                notes.add("Left out the totals on line %d of %s.", held.line(), name());
            } else {
                release();
            }
            if (comments > 0) {
                notes.add("Skipped %s among the rows of %s.", Notes.count(comments, "comment"), name());
            }
        }

        private void release() {
            if (held != null && !held.fits(width())) {
                throw new FileException(
                        place(held.line()),
                        "this row has " + Notes.count(held.length(), "cell") + ", where the table has " + width());
            } else if (held != null) {
                action.accept(held);
            }
            for (int at = 0; at < blankLines.size(); at++) {
                action.accept(new Row(blankLines.getInt(at), new String[0]));
            }
            blankLines.clear();
        }
    }

    /** A row that starts with a mark is data all the same, if it fits the table and its first cell could be an id. */
    private boolean isComment(Row row) {
        String cell = row.get(0);
        if (cell.isEmpty() || "#%/`".indexOf(cell.charAt(0)) < 0 || Column.isMissing(cell) || cell.endsWith("!")) {
            return false;
        }
        boolean marked = cell.startsWith("#") || cell.startsWith("%") || cell.startsWith("//");
        return PLAIN_COMMENT.matcher(cell).matches() || (marked && (header.numeric()[0] || !row.fits(width())));
    }

    /** As where files were joined end to end. */
    private boolean repeatsHeader(Row row) {
        Row first = header.row();
        return first != null && Arrays.equals(first.cells(), row.cells()) && !Notation.isNumber(row.get(0));
    }

    private boolean isTotal(Row row) {
        boolean[] numeric = header.numeric();
        return TOTAL.matcher(row.get(0)).matches()
                && (numeric[0]
                        || IntStream.range(1, width())
                                .allMatch(column ->
                                        numeric[column] || row.get(column).isEmpty()));
    }
}

package dev.gnaw.io.table;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.gnaw.InputException;
import dev.gnaw.io.Limits;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.input.ProxyReader;

/**
 * How lines are cut into cells.
 *
 * @param separator a space stands for any run of spaces and tabs
 * @param padded whether blanks stand between separators and quotes, which takes a slower parser
 * @param dictionaries whether each line ends in a Python dictionary, as NetworkX writes edges; its weight becomes
 *     the third cell
 */
record Dialect(char separator, boolean padded, boolean dictionaries) {
    static final Dialect ONE_COLUMN = new Dialect('\t', false, false);

    static final Dialect COMMAS = new Dialect(',', false, false);

    /** A tie goes to the earlier, since commas and spaces are also common inside cells. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',', ' ');

    private static final Pattern NETWORKX = Pattern.compile("\\s*\\S+ \\S+ \\{('.*)?}");
    private static final Pattern WEIGHT = Pattern.compile("'weight': (?:np\\.\\w+\\()?([^,)}]+)");
    private static final int MAX_CELLS = 1 << 20;

    /** The dialect under which most lines of the sample have the same number of cells. */
    static Dialect of(String sample) {
        if (NETWORKX.matcher(sample).lookingAt()) {
            return new Dialect(' ', false, true);
        }
        Dialect best = ONE_COLUMN;
        double bestScore = 0;
        for (char separator : SEPARATORS) {
            boolean padded = separator != ' '
                    && (sample.contains(separator + " \"")
                            || sample.contains("  \"")
                            || sample.contains("\" " + separator));
            Dialect dialect = new Dialect(separator, padded, false);
            List<Row> rows = dialect.sample(sample);
            int width = usualWidth(rows);
            long agreeing =
                    rows.stream().filter(row -> row.cells().length == width).count();
            double score = width < 2
                    ? 0
                    : agreeing
                            * plausibility(separator, rows.get(rows.size() / 2).get(0));
            if (score > bestScore) {
                best = dialect;
                bestScore = score;
            }
        }
        return best;
    }

    /** A first cell such as "7,0.5" shows that commas part the cells, and this separator only a list inside one. */
    private static double plausibility(char separator, String firstCell) {
        if (separator == ' ') {
            return 0.6;
        }
        return separator != ','
                        && separator != '\t'
                        && firstCell.matches("[^,]*,\\S.*")
                        && !Notation.isNumber(firstCell)
                ? 0.9
                : 1;
    }

    static int usualWidth(List<Row> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> row.cells().length, TreeMap::new, Collectors.counting()))
                .descendingMap()
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** The rows of the start of a file, which may end anywhere and may be in another dialect. */
    List<Row> sample(String text) {
        List<Row> rows = new ArrayList<>();
        try {
            parse(new StringReader(text), 0, true, row -> {
                if (!row.isBlank()) {
                    rows.add(row);
                }
            });
            return rows;
        } catch (InputException e) {
            // A title may have quotes anywhere. If the fault is in the table, reading that will report it.
            return text.contains("\"") ? sample(text.replace('"', ' ')) : rows;
        }
    }

    /** Gives each row, blank or not. */
    void parse(Reader text, int linesBefore, boolean lenient, Consumer<Row> action) {
        Cells cells = new Cells(linesBefore);
        try {
            for (Row row : CsvReader.builder()
                    .fieldSeparator(separator)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .trimWhitespacesAroundQuotes(padded)
                    .allowUnclosedQuote(lenient)
                    .skipEmptyLines(false)
                    .build(cells, separator == ' ' ? withoutTabs(text) : text)) {
                action.accept(dictionaries && row.length() > 2 ? withWeight(row) : row);
            }
        } catch (CsvParseException e) {
            throw new InputException(
                    "line " + cells.line() + " has a quote that is not closed at the end of its cell, or is too long",
                    e);
        }
    }

    private static Row withWeight(Row row) {
        Matcher weight = WEIGHT.matcher(String.join(" ", row.cells()));
        return new Row(row.line(), new String[] {row.get(0), row.get(1), weight.find() ? weight.group(1) : "1"});
    }

    private static Reader withoutTabs(Reader text) {
        return new ProxyReader(text) {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                for (int at = offset; at < offset + count; at++) {
                    buffer[at] = buffer[at] == '\t' ? ' ' : buffer[at];
                }
                return count;
            }
        };
    }

    private final class Cells extends AbstractBaseCsvCallbackHandler<Row> {
        private final int linesBefore;
        private final List<String> cells = new ArrayList<>();

        Cells(int linesBefore) {
            this.linesBefore = linesBefore;
        }

        int line() {
            return (int) (linesBefore + getStartingLineNumber());
        }

        @Override
        protected void handleBegin(long line) {
            cells.clear();
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            int end = offset + length;
            while (offset < end && isBlank(buffer[offset])) {
                offset++;
            }
            while (offset < end && isBlank(buffer[end - 1])) {
                end--;
            }
            if (separator != ' ' || quoted || offset < end) {
                Limits.check(cells.size(), MAX_CELLS, "cells in a row");
                cells.add(new String(buffer, offset, end - offset));
            }
        }

        @Override
        protected Row buildRecord() {
            return new Row(line(), cells.toArray(new String[cells.size()]));
        }

        private static boolean isBlank(char c) {
            return c <= ' ' || c == '\u00a0' || c == '\u200b' || c == '\ufeff';
        }
    }
}

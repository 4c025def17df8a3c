package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.io.Input;
import dev.gnaw.io.LengthLimitedReader;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.Triplets;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.table.Notation;
import dev.gnaw.math.Matrix;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads the Matrix Market format, which counts from 1: a list of entries, or a whole array by columns. */
final class MatrixMarket {
    private static final Pattern BLANKS = Pattern.compile("\\s+");
    private static final Pattern BANNER =
            Pattern.compile("%+matrixmarket\\s+matrix\\s+(coordinate|array)\\s+(?!complex).*");

    private final LengthLimitedReader source;
    private final BufferedReader text;
    private final boolean array;
    private final boolean symmetric;

    /** Whether the half that is not stored has the opposite sign. The diagonal is then not stored either. */
    private final boolean skew;

    private final int rows;
    private final int columns;
    private final int entries;
    private int line = 1;

    private MatrixMarket(Reader in) throws IOException {
        source = new LengthLimitedReader(in);
        text = new BufferedReader(source);
        String banner = String.valueOf(text.readLine()).toLowerCase(Locale.ROOT);
        InputException.require(
                BANNER.matcher(banner).matches(),
                "the first line must start with '%%%%MatrixMarket matrix coordinate' or 'array', with real or no values");
        array = banner.contains("array");
        symmetric = banner.contains("symmetric");
        skew = banner.contains("skew");
        String[] sizes = next();
        require(sizes.length == (array ? 2 : 3), "the numbers of rows, columns and listed entries are expected");
        rows = Limits.check(whole(sizes[0]), Limits.NODES, "rows");
        columns = Limits.check(whole(sizes[1]), Limits.NODES, "columns");
        require(!symmetric || rows == columns, "a symmetric matrix must be square");
        entries = array
                ? Limits.check((long) rows * columns, Limits.ARRAY_ELEMENTS, "elements in an array")
                : Limits.check(whole(sizes[2]), Limits.EDGES, "entries");
    }

    static void read(Input input, RawGraph graph) {
        input.readText(text -> {
            MatrixMarket file = new MatrixMarket(text);
            graph.closeSquare(1, file.rows, file.columns);
            if (file.symmetric) {
                graph.edges().markUndirected();
            }
            file.forEach(graph::addEdge);
            return graph;
        });
    }

    static Matrix matrix(Input input) {
        return input.readText(text -> {
            MatrixMarket file = new MatrixMarket(text);
            Triplets triplets = new Triplets();
            file.forEach((row, column, value) -> {
                triplets.add(row, column, value);
                if (file.symmetric && row != column) {
                    triplets.add(/* row= */ column, /* column= */ row, file.skew ? -value : value);
                }
            });
            Limits.check(file.columns, Limits.FEATURES, "features");
            Matrix matrix = triplets.toMatrix(file.rows, file.columns, Float::sum);
            return file.array ? matrix.toDense() : matrix;
        });
    }

    private void forEach(Triplets.Visitor visitor) throws IOException {
        if (array) {
            readArray(visitor);
        } else {
            readEntries(visitor);
        }
        require(next().length == 0, "there are more entries than the header says");
    }

    private void readEntries(Triplets.Visitor visitor) throws IOException {
        for (int entry = 0; entry < entries; entry++) {
            String[] cells = next();
            InputException.require(cells.length > 0, "the file is cut short: it has %d of %d entries", entry, entries);
            require(cells.length == 2 || cells.length == 3, "a row, a column and at most one value are expected");
            long row = whole(cells[0]);
            long column = whole(cells[1]);
            require(
                    row >= 1 && row <= rows && column >= 1 && column <= columns,
                    "this lies outside the matrix, which counts from 1");
            visit(visitor, (int) row - 1, (int) column - 1, cells.length == 2 ? "1" : cells[2]);
        }
    }

    /** Of a symmetric matrix, only the lower triangle is stored. */
    private void readArray(Triplets.Visitor visitor) throws IOException {
        for (int column = 0; column < columns; column++) {
            for (int row = skew ? column + 1 : symmetric ? column : 0; row < rows; row++) {
                String[] cells = next();
                require(cells.length == 1, cells.length == 0 ? "the file is cut short" : "one value is expected");
                visit(visitor, row, column, cells[0]);
            }
        }
    }

    private void visit(Triplets.Visitor visitor, int row, int column, String cell) {
        double value = Notation.POINT.parse(cell);
        require(!Double.isNaN(value), "the value is not a number");
        if (value != 0) {
            visitor.visit(row, column, (float) value);
        }
    }

    /** The cells of the next line that has any, or none at the end. */
    private String[] next() throws IOException {
        for (String read = text.readLine(); read != null; read = text.readLine()) {
            line++;
            source.restart();
            if (!read.isBlank() && !read.startsWith("%")) {
                return BLANKS.split(read.strip(), 5);
            }
        }
        return new String[0];
    }

    private long whole(String cell) {
        try {
            return Long.parseLong(cell);
        } catch (NumberFormatException e) {
            throw new InputException("line " + line + ": " + Notes.quote(cell) + " is not a whole number", e);
        }
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new InputException("line " + line + ": " + problem);
        }
    }
}

package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.Triplets;
import dev.gnaw.io.numpy.SparseArrays;
import dev.gnaw.io.table.Notation;
import dev.gnaw.math.Matrix;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads the coordinate form of the Matrix Market format, which counts from 1. */
final class MatrixMarket {
    private static final Pattern BLANKS = Pattern.compile("\\s+");

    private final BufferedReader text;
    private final boolean symmetric;
    private final int rows;
    private final int columns;
    private final int entries;
    private int line = 1;

    private MatrixMarket(BufferedReader text) throws IOException {
        this.text = text;
        String banner = String.valueOf(text.readLine()).toLowerCase(Locale.ROOT);
        InputException.require(
                banner.matches("%+matrixmarket\\s+matrix\\s+coordinate\\s+(?!complex).*"),
                "the first line must start with '%%%%MatrixMarket matrix coordinate', with real or no values");
        symmetric = banner.contains(" symmetric");
        String[] sizes = next();
        require(sizes.length == 3, "the numbers of rows, columns and entries are expected");
        rows = Limits.check(whole(sizes[0]), Limits.NODES, "rows");
        columns = Limits.check(whole(sizes[1]), Limits.NODES, "columns");
        entries = Limits.check(whole(sizes[2]), Limits.EDGES, "entries");
    }

    static void read(Input input, Draft draft) {
        input.readText(text -> {
            MatrixMarket file = new MatrixMarket(text);
            InputException.require(
                    file.rows == file.columns,
                    "an adjacency matrix must be square, not %d x %d",
                    file.rows,
                    file.columns);
            draft.close(1, file.rows);
            file.forEach(draft::addEdge);
            return draft;
        });
    }

    static Matrix matrix(Input input) {
        return input.readText(text -> {
            MatrixMarket file = new MatrixMarket(text);
            Triplets triplets = new Triplets();
            file.forEach((row, column, value) -> {
                triplets.add(row, column, value);
                if (file.symmetric && row != column) {
                    triplets.add(/* row= */ column, /* column= */ row, value);
                }
            });
            return triplets.toMatrix(file.rows, file.columns, Float::sum);
        });
    }

    private void forEach(SparseArrays.Visitor visitor) throws IOException {
        for (int entry = 0; entry < entries; entry++) {
            String[] cells = next();
            InputException.require(cells.length > 0, "the file is cut short: it has %d of %d entries", entry, entries);
            require(cells.length == 2 || cells.length == 3, "a row, a column and at most one value are expected");
            long row = whole(cells[0]);
            long column = whole(cells[1]);
            require(
                    row >= 1 && row <= rows && column >= 1 && column <= columns,
                    "this lies outside the matrix, which counts from 1");
            double value = cells.length == 2 ? 1 : Notation.POINT.parse(cells[2]);
            require(!Double.isNaN(value), "the value is not a number");
            if (value != 0) {
                visitor.visit((int) row - 1, (int) column - 1, (float) value);
            }
        }
        require(next().length == 0, "there are more entries than the header says");
    }

    /** The cells of the next line that has any, or none at the end. */
    private String[] next() throws IOException {
        for (String read = text.readLine(); read != null; read = text.readLine()) {
            line++;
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

package dev.gnaw.io;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Writes CSV that is safe to open in a spreadsheet: text such as {@code =1+1} stays text, and numbers stay numbers. */
public final class Csv {
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]|[\t\r]");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?");

    private final CsvWriter writer;

    private Csv(Writer out) {
        writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    /** Writes the file whole or not at all. */
    public static void write(Path file, Consumer<Csv> rows) {
        AtomicFile.write(file, out -> write(new OutputStreamWriter(out, StandardCharsets.UTF_8), rows));
    }

    public static String text(Consumer<Csv> rows) {
        StringWriter out = new StringWriter();
        write(out, rows);
        return out.toString();
    }

    private static void write(Writer out, Consumer<Csv> rows) {
        Csv csv = new Csv(out);
        try (CsvWriter unused = csv.writer) {
            rows.accept(csv);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Csv row(Object... cells) {
        return row(Arrays.asList(cells));
    }

    public Csv row(List<?> cells) {
        writer.writeRecord(cells.stream().map(cell -> guarded(cell.toString())).toList());
        return this;
    }

    /** The text that was given for a cell that this class wrote. */
    public static String unguarded(String cell) {
        return cell.startsWith("'") && needsGuard(cell.substring(1)) ? cell.substring(1) : cell;
    }

    private static String guarded(String text) {
        return needsGuard(text) ? "'" + text : text;
    }

    private static boolean needsGuard(String text) {
        return FORMULA.matcher(text).lookingAt() && !NUMBER.matcher(text).matches();
    }
}

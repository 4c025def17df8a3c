package dev.gnaw.cli;

import dev.gnaw.study.report.TextTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** Results go to standard output, and progress and messages to standard error, a line at a time. */
@SuppressWarnings("AnnotateFormatMethod")
record Terminal(PrintWriter out, PrintWriter err) {
    void print(String format, Object... arguments) {
        out.println(line(format, arguments));
    }

    void print(TextTable table) {
        print(table.lines());
    }

    void print(List<String> lines) {
        lines.forEach(line -> print("%s", line));
    }

    void blank() {
        out.println();
    }

    void say(String format, Object... arguments) {
        err.println(line(format, arguments));
    }

    /** Text from a user's file can neither break the line nor steer the terminal. */
    static String line(String format, Object... arguments) {
        return String.format(Locale.ROOT, format, arguments).replaceAll("\\p{Cc}+", " ");
    }
}

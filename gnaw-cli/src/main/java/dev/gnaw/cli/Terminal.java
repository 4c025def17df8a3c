package dev.gnaw.cli;

import java.io.PrintWriter;
import java.util.Locale;

/** Results go to standard output, and progress and messages to standard error, a line at a time. */
@SuppressWarnings("AnnotateFormatMethod")
record Terminal(PrintWriter out, PrintWriter err) {
    void print(String format, Object... arguments) {
        out.println(line(format, arguments));
    }

    void print(Table table) {
        table.lines().forEach(line -> print("%s", line));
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

    /** Such as "1 trial" or "2,485 nodes". */
    static String count(long number, String thing) {
        return line("%,d %s%s", number, thing, number == 1 ? "" : thing.endsWith("s") ? "es" : "s");
    }
}

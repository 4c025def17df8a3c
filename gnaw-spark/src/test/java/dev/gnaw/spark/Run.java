package dev.gnaw.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.cli.Gnaw;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Stream;

/** A command, run in this process. */
record Run(int status, String err) {
    /** Strings are split at their spaces, and anything else is one argument. */
    static Run gnaw(Object... line) {
        StringWriter err = new StringWriter();
        String[] arguments = Arrays.stream(line)
                .flatMap(
                        part -> part instanceof String words ? Stream.of(words.split(" ")) : Stream.of(part.toString()))
                .toArray(String[]::new);
        int status = Gnaw.run(new PrintWriter(new StringWriter()), new PrintWriter(err), arguments);
        return new Run(status, err.toString());
    }

    Run succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    void refused(String words) {
        assertThat(status).as(err).isEqualTo(2);
        assertThat(err.lines()).last().asString().startsWith("gnaw: ").contains(words);
    }
}

package dev.gnaw.io.model;

import dev.gnaw.InputException;
import java.util.ArrayList;
import java.util.List;

/** Splits a command into its arguments by the quoting that shells have in common. Nothing is expanded. */
final class ShellWords {
    private static final char UNQUOTED = 0;

    private ShellWords() {}

    static List<String> split(String command) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = UNQUOTED;
        for (int at = 0; at < command.length(); at++) {
            char next = command.charAt(at);
            if (quote == UNQUOTED && Character.isWhitespace(next)) {
                if (inWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                inWord = false;
                continue;
            }
            inWord = true;
            if (next == '\\' && at + 1 < command.length() && isEscapable(command.charAt(at + 1), quote)) {
                word.append(command.charAt(++at));
            } else if (quote == UNQUOTED ? next == '\'' || next == '"' : next == quote) {
                quote = quote == UNQUOTED ? next : UNQUOTED;
            } else {
                word.append(next);
            }
        }
        InputException.require(quote == UNQUOTED, "--model-command has a %s that is never closed", quote);
        if (inWord) {
            words.add(word.toString());
        }
        return words;
    }

    /** Any other backslash stays, so that Windows paths need no doubling. */
    private static boolean isEscapable(char character, char quote) {
        return (quote == UNQUOTED ? " '\"\\" : quote == '"' ? "\"\\" : "").indexOf(character) >= 0;
    }
}

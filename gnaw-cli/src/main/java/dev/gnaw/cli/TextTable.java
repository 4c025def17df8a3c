package dev.gnaw.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows of text in aligned columns. A column with nothing under its heading is left out. */
final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();

    TextTable(List<String> headings) {
        rows.add(headings);
    }

    TextTable(String... headings) {
        this(List.of(headings));
    }

    void add(List<String> cells) {
        rows.add(cells);
    }

    void add(String... cells) {
        add(List.of(cells));
    }

    boolean isEmpty() {
        return rows.size() == 1;
    }

    List<String> lines() {
        List<StringBuilder> lines =
                Stream.generate(StringBuilder::new).limit(rows.size()).toList();
        for (int column = 0; column < rows.get(0).size(); column++) {
            int at = column;
            List<String> cells =
                    rows.stream().map(row -> at < row.size() ? row.get(at) : "").toList();
            if (cells.stream().skip(1).allMatch(String::isEmpty)) {
                continue;
            }
            int width = cells.stream().mapToInt(String::length).max().orElse(0);
            for (int row = 0; row < cells.size(); row++) {
                lines.get(row).append("  ").append(cells.get(row));
                lines.get(row).append(" ".repeat(width - cells.get(row).length()));
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).toList();
    }
}

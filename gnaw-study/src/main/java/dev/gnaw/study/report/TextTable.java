package dev.gnaw.study.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows of text in aligned columns. A column with nothing under its heading is left out. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();

    public TextTable(List<String> headings) {
        rows.add(headings);
    }

    public TextTable(String... headings) {
        this(List.of(headings));
    }

    public void add(List<String> cells) {
        rows.add(cells);
    }

    public void add(String... cells) {
        add(List.of(cells));
    }

    public List<String> lines() {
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

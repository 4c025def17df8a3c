package dev.gnaw.io.table;

import dev.gnaw.io.Limits;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers columns from records that each name their own attributes, as in JSON, GML and GraphML. */
public final class RecordColumns {
    private static final int MAX_ATTRIBUTES = 100_000;

    private final String file;
    private final Map<String, Column.Builder> builders = new LinkedHashMap<>();
    private final IntArrayList lines = new IntArrayList();

    public RecordColumns(String file) {
        this.file = file;
    }

    public void add(int line, Map<String, String> attributes) {
        attributes.keySet().forEach(name -> builders.computeIfAbsent(name, Column.Builder::new));
        Limits.check(builders.size(), MAX_ATTRIBUTES, "attributes");
        Limits.checkMemory(8L * builders.size() * lines.size(), "the attributes");
        builders.forEach((name, builder) -> {
            while (builder.size() < lines.size()) {
                builder.add("");
            }
            String value = attributes.getOrDefault(name, "");
            Limits.check(value.length(), Limits.LINE_LENGTH, "characters in a value");
            builder.add(value.strip());
        });
        lines.add(line);
    }

    public int size() {
        return lines.size();
    }

    public List<Column> columns() {
        return builders.values().stream()
                .map(builder -> builder.build(row -> file + ", line " + lines.getInt(row)))
                .toList();
    }
}

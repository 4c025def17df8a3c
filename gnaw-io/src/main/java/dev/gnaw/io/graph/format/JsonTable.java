package dev.gnaw.io.graph.format;

import dev.gnaw.InputException;
import dev.gnaw.io.Input;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.RecordColumns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON with something for each node: an object keyed by id, or an array. A value is a scalar, a list or a record. */
public final class JsonTable {
    /** The name of the column where the values are not records. */
    public static final String VALUE = "JSON value";

    /** Python writes NaN for a missing number. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private JsonTable() {}

    public static NodeTable read(Input input) {
        return input.readText(text -> {
            try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), text)) {
                return read(json, input.name());
            } catch (JacksonException e) {
                throw new InputException(
                        (e.getLocation() == null
                                        ? ""
                                        : "line " + e.getLocation().getLineNr() + ": ") + "this is not valid JSON: "
                                + e.getOriginalMessage(),
                        e);
            }
        });
    }

    private static NodeTable read(JsonParser json, String file) {
        JsonToken start = json.nextToken();
        InputException.require(start != null && start.isStructStart(), "a JSON object or array is expected");
        RecordColumns records = new RecordColumns(file);
        Column.Builder keys = new Column.Builder("keys");
        while (!json.nextToken().isStructEnd()) {
            int line = json.currentTokenLocation().getLineNr();
            if (start == JsonToken.START_OBJECT) {
                keys.add(json.currentName().strip());
                json.nextToken();
            }
            records.add(line, json.currentToken() == JsonToken.START_OBJECT ? record(json) : Map.of(VALUE, cell(json)));
        }
        InputException.require(json.nextToken() == null, "there is more after the first JSON value");
        List<Column> columns = records.columns();
        InputException.require(!columns.isEmpty(), "the JSON holds no values");
        NodeTable table = NodeTable.of(file, columns);
        return start == JsonToken.START_OBJECT ? table.withIds(keys.build(row -> file)) : table;
    }

    private static Map<String, String> record(JsonParser json) {
        Map<String, String> cells = new LinkedHashMap<>();
        while (json.nextToken() != JsonToken.END_OBJECT) {
            String name = json.currentName();
            json.nextToken();
            cells.put(name, cell(json));
        }
        return cells;
    }

    /** A list becomes one cell, with an item on each line. */
    private static String cell(JsonParser json) {
        if (json.currentToken() != JsonToken.START_ARRAY) {
            return scalar(json);
        }
        StringJoiner items = new StringJoiner("\n", "[", "]");
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(scalar(json));
        }
        return items.toString();
    }

    public static boolean holdsLists(NodeTable table) {
        return table.columns().size() == 1 && table.columns().get(0).name().equals(VALUE);
    }

    /** The items of a cell that was a list. */
    static List<String> items(String cell) {
        return cell.substring(1, cell.length() - 1).lines().toList();
    }

    private static String scalar(JsonParser json) {
        if (!json.currentToken().isScalarValue()) {
            throw new InputException("line " + json.currentTokenLocation().getLineNr()
                    + ": this is nested too deeply; a number, a text or a list of them is expected");
        }
        return json.getString();
    }
}

package dev.gnaw.io.graph.markup;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.io.Notes;
import dev.gnaw.io.graph.raw.FileRole;
import dev.gnaw.io.graph.raw.NodeTable;
import dev.gnaw.io.graph.raw.RawGraph;
import dev.gnaw.io.table.Column;
import dev.gnaw.io.table.Ids;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Reads the Graph Modelling Language: keys, each with a number, a string or a bracketed list of more keys. JGraphT's
 * importer will not do: it refuses a node attribute called {@code source}, and skips edges whose ids pass 2^31.
 */
public final class Gml {
    private static final int END = -1;

    /** NetworkX puts this before the only item of a list. */
    private static final String LIST_START = "_networkx_list_start";

    private final BufferedReader text;
    private int line = 1;
    private int ahead = ' ';
    private boolean quoted;
    private boolean directed;

    private Gml(BufferedReader text) {
        this.text = text;
    }

    public static void read(Input input, RawGraph graph) {
        input.readText(text -> {
            Gml gml = new Gml(text);
            MarkupGraph markup = new MarkupGraph(input.name(), graph);
            int graphs = 0;
            while (gml.hasToken()) {
                String key = gml.token();
                String value = gml.token();
                if (gml.is("[", value) && key.equalsIgnoreCase("graph")) {
                    graphs++;
                    gml.graph(markup);
                } else if (gml.is("[", value)) {
                    gml.skipList();
                }
            }
            InputException.require(graphs == 1, "one GML graph is expected, and there are %d", graphs);
            return markup.finish(gml.directed);
        });
        nameByLabels(graph);
    }

    /** NetworkX numbers the nodes from 0, and keeps the user's ids as their labels. */
    private static void nameByLabels(RawGraph graph) {
        NodeTable table = graph.tables().get(FileRole.NODES);
        int nodes = graph.ids().size();
        if (table != null && graph.ids().equals(Dataset.numbers(nodes))) {
            Column.find(table.columns(), "label").ifPresent(labels -> {
                Ids names = Ids.of(labels.values().toList());
                if (names.size() == nodes && !names.equals(graph.ids())) {
                    graph.setIds(names);
                    graph.tables().put(FileRole.NODES, table.withIds(labels));
                    graph.notes().add("Took the nodes' labels as their ids, as NetworkX does.");
                }
            });
        }
    }

    private void graph(MarkupGraph markup) throws IOException {
        for (String key = token(); !is("]", key); key = token()) {
            int start = line;
            String value = token();
            if (!is("[", value)) {
                directed |= key.equalsIgnoreCase("directed") && value.equals("1");
                continue;
            }
            Map<String, String> attributes = attributes();
            if (key.equalsIgnoreCase("node")) {
                markup.node(start, attributes.remove("id"), attributes);
            } else if (key.equalsIgnoreCase("edge")) {
                markup.edge(start, attributes.remove("source"), attributes.remove("target"), attributes);
            }
        }
    }

    /** A repeated key makes a list. Nested lists, which say how to draw a node, are skipped. */
    private Map<String, String> attributes() throws IOException {
        Map<String, StringJoiner> values = new LinkedHashMap<>();
        for (String key = token(); !is("]", key); key = token()) {
            String value = token();
            InputException.require(!is("]", value), "line %d: %s has no value", line, Notes.quote(key));
            if (is("[", value)) {
                skipList();
            } else if (!value.equals(LIST_START)) {
                values.computeIfAbsent(key, name -> new StringJoiner(" ")).add(value);
            }
        }
        Map<String, String> attributes = new LinkedHashMap<>();
        values.forEach((key, joined) -> attributes.put(key, joined.toString()));
        return attributes;
    }

    private void skipList() throws IOException {
        for (int depth = 1; depth > 0; ) {
            String token = token();
            depth += is("[", token) ? 1 : is("]", token) ? -1 : 0;
        }
    }

    /** Whether the latest token is this bracket, and not a string that holds one. */
    private boolean is(String bracket, String token) {
        return !quoted && token.equals(bracket);
    }

    private boolean hasToken() throws IOException {
        boolean comment = false;
        while (ahead != END && (comment || ahead == '#' || Character.isWhitespace(ahead))) {
            comment = ahead == '#' || (comment && ahead != '\n' && ahead != '\r');
            advance();
        }
        return ahead != END;
    }

    private String token() throws IOException {
        InputException.require(hasToken(), "the file is cut short, or a bracket is not closed");
        quoted = ahead == '"';
        if (ahead == '[' || ahead == ']') {
            return String.valueOf(advance());
        }
        StringBuilder token = new StringBuilder();
        if (quoted) {
            advance();
        }
        while (ahead != END
                && (quoted ? ahead != '"' : !Character.isWhitespace(ahead) && ahead != '[' && ahead != ']')) {
            Limits.check(token.append(advance()).length(), Limits.LINE_LENGTH, "characters in a value");
        }
        if (!quoted) {
            // NetworkX's spelling of a missing number.
            return token.toString().equals("NAN") ? "NaN" : token.toString();
        }
        InputException.require(advance() == '"', "the file is cut short, or a quote is not closed");
        try {
            return StringEscapeUtils.unescapeHtml4(token.toString());
        } catch (IllegalArgumentException e) {
            throw new InputException("line " + line + ": an entity names no character", e);
        }
    }

    private char advance() throws IOException {
        char current = (char) ahead;
        line += current == '\n' ? 1 : 0;
        ahead = text.read();
        return current;
    }
}

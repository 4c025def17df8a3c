package dev.gnaw.io.graph.markup;

import dev.gnaw.InputException;
import dev.gnaw.io.Input;
import dev.gnaw.io.LengthLimitedReader;
import dev.gnaw.io.Limits;
import dev.gnaw.io.graph.raw.RawGraph;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads GraphML as a stream. No DTD is read, so no entity can reach for a file or an address. */
public final class GraphMl {
    private final LengthLimitedReader source;
    private final XMLStreamReader xml;
    private final MarkupGraph markup;
    private final Map<String, String> keyNames = new HashMap<>();
    private final Map<String, String> nodeDefaults = new LinkedHashMap<>();

    private GraphMl(LengthLimitedReader source, MarkupGraph markup) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Java 24 counts each &amp; against these. Without a DTD no entity can grow, so they guard nothing here.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
        this.source = source;
        this.xml = factory.createXMLStreamReader(source);
        this.markup = markup;
    }

    public static void read(Input input, RawGraph graph) {
        input.read(in -> {
            // A document that declares its encoding overrules the one given here.
            XmlStreamReader declared = XmlStreamReader.builder()
                    .setInputStream(in)
                    .setCharset(input.charset())
                    .get();
            try {
                return new GraphMl(new LengthLimitedReader(declared), new MarkupGraph(input.name(), graph)).document();
            } catch (XMLStreamException | MissingResourceException e) {
                // The JDK lacks the text of some messages about a damaged DOCTYPE, and fails on that instead.
                throw new InputException("this is not well-formed XML: " + e.getMessage(), e);
            }
        });
    }

    private RawGraph document() throws XMLStreamException {
        int graphs = 0;
        boolean directed = true;
        while (xml.hasNext()) {
            if (next() == XMLStreamConstants.START_ELEMENT) {
                int line = xml.getLocation().getLineNumber();
                switch (xml.getLocalName()) {
                    case "graph" -> {
                        graphs++;
                        directed = !"undirected".equals(attribute("edgedefault"));
                    }
                    case "key" -> key();
                    case "node" -> markup.node(line, attribute("id"), data(new LinkedHashMap<>(nodeDefaults)));
                    case "edge" ->
                        markup.edge(line, attribute("source"), attribute("target"), data(new LinkedHashMap<>()));
                    case "hyperedge" -> throw new InputException("line " + line + ": hyperedges are not supported");
                    default -> {}
                }
            }
        }
        InputException.require(graphs == 1, "one GraphML graph is expected, and there are %d", graphs);
        return markup.finish(directed);
    }

    private void key() throws XMLStreamException {
        String id = String.valueOf(attribute("id"));
        String name = Objects.requireNonNullElse(attribute("attr.name"), id);
        boolean forNodes = List.of("node", "all").contains(Objects.requireNonNullElse(attribute("for"), "all"));
        keyNames.put(id, name);
        while (nextChild()) {
            boolean isDefault = xml.getLocalName().equals("default");
            String text = text();
            if (isDefault && forNodes) {
                nodeDefaults.put(name, text);
            }
        }
    }

    private Map<String, String> data(Map<String, String> values) throws XMLStreamException {
        while (nextChild()) {
            InputException.require(
                    !xml.getLocalName().equals("graph"),
                    "line %d: graphs inside nodes are not supported",
                    xml.getLocation().getLineNumber());
            String key = attribute("key");
            String text = text();
            if (key != null) {
                values.put(keyNames.getOrDefault(key, key), text);
            }
        }
        return values;
    }

    private int next() throws XMLStreamException {
        source.restart();
        return xml.next();
    }

    private boolean nextChild() throws XMLStreamException {
        do {
            next();
        } while (!xml.isStartElement() && !xml.isEndElement());
        return xml.isStartElement();
    }

    /** The element's own text. Elements inside it, which say how to draw a node, are skipped. */
    private String text() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        for (int depth = 1; depth > 0; ) {
            next();
            depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
            if (depth == 1 && xml.isCharacters()) {
                Limits.check(text.append(xml.getText()).length(), Limits.LINE_LENGTH, "characters in a value");
            }
        }
        return text.toString();
    }

    private @Nullable String attribute(String name) {
        return xml.getAttributeValue(null, name);
    }
}

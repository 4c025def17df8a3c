package dev.gnaw.study.spec;

import dev.gnaw.Names;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A part of a YAML file that knows its line. Every scalar stays text, so the id 007 is not the number 7. */
record YamlNode(String file, int line, Node node) {
    static YamlNode read(Input input) {
        String file = input.name();
        try {
            return input.read(in -> new Compose(LoadSettings.builder().build()).composeInputStream(in))
                    .map(root -> at(file, root))
                    .orElseThrow(() -> new FileException(file, "the file is empty"));
        } catch (MarkedYamlEngineException e) {
            String line = e.getProblemMark()
                    .map(mark -> ", line " + (mark.getLine() + 1))
                    .orElse("");
            throw new FileException(file + line, "this is not valid YAML: " + e.getProblem());
        } catch (YamlEngineException e) {
            throw e.getCause() instanceof IOException cause
                    ? new FileException(file, cause)
                    : new FileException(file, "this is not valid YAML: " + e.getMessage());
        } catch (StackOverflowError e) {
            throw new FileException(file, "this is nested too deeply to be a study");
        }
    }

    private static YamlNode at(String file, Node node) {
        return new YamlNode(
                file, node.getStartMark().map(mark -> mark.getLine() + 1).orElse(1), node);
    }

    String place() {
        return file.isEmpty() ? "" : file + ", line " + line;
    }

    FileException fault(String problem) {
        return new FileException(place(), problem);
    }

    FileException unknown(String key, List<String> known) {
        return fault(String.valueOf(Names.unknown("key", key, known).getMessage()));
    }

    boolean isText() {
        return node instanceof ScalarNode;
    }

    boolean isBlank() {
        return node instanceof ScalarNode scalar && scalar.getValue().isBlank();
    }

    String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw fault("a single value belongs here");
        }
        if (scalar.getValue().isBlank()) {
            throw fault("a value is missing");
        }
        return scalar.getValue();
    }

    /** The items of a list; anything else is a list of one. */
    List<YamlNode> items() {
        return node instanceof SequenceNode list
                ? list.getValue().stream().map(item -> at(file, item)).toList()
                : List.of(this);
    }

    /** As {@link #items}, but a single text is split at its commas, as on the command line. */
    List<YamlNode> listed() {
        if (!isText()) {
            return items();
        }
        return Arrays.stream(text().split(",", -1))
                .map(part -> new YamlNode(file, line, new ScalarNode(node.getTag(), part.strip(), ScalarStyle.PLAIN)))
                .toList();
    }

    /** By their keys, in lower case and with hyphens. Each is placed on its key's line. */
    Map<String, YamlNode> fields() {
        if (!(node instanceof MappingNode mapping)) {
            throw fault("'key: value' lines belong here");
        }
        Map<String, YamlNode> fields = new LinkedHashMap<>();
        for (NodeTuple field : mapping.getValue()) {
            YamlNode key = at(file, field.getKeyNode());
            String word = key.text().toLowerCase(Locale.ROOT).replace('_', '-');
            if (fields.put(word, new YamlNode(file, key.line, field.getValueNode())) != null) {
                throw key.fault(word + " is given twice");
            }
        }
        return fields;
    }

    Map<String, YamlNode> fields(List<String> known) {
        Map<String, YamlNode> fields = fields();
        fields.forEach((key, field) -> {
            if (!known.contains(key)) {
                throw field.unknown(key, known);
            }
        });
        return fields;
    }
}

package dev.gnaw.io.served;

import dev.gnaw.InputException;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One line of JSON, and then the bytes of the arrays that it lists. */
public final class Message {
    private static final String TYPE = "type";
    private static final String ARRAYS = "arrays";

    private final ObjectNode fields;
    private final Map<String, NumberArray> arrays = new LinkedHashMap<>();

    private Message(ObjectNode fields) {
        this.fields = fields;
    }

    public static Message of(String type) {
        return new Message(JsonMapper.shared().createObjectNode().put(TYPE, type));
    }

    /** Adds a field, which may be anything that has a form in JSON. */
    public Message with(String name, Object value) {
        if (value instanceof NumberArray array) {
            arrays.put(name, array);
        } else {
            fields.putPOJO(name, value);
        }
        return this;
    }

    public String type() {
        return text(TYPE).orElse("");
    }

    public Optional<String> text(String name) {
        return Optional.of(fields.path(name))
                .filter(field -> field.isValueNode() && !field.isNull())
                .map(JsonNode::asString);
    }

    public boolean flag(String name) {
        return fields.path(name).booleanValue(false);
    }

    public List<String> texts(String name) {
        return fields.path(name).valueStream().map(text -> text.asString("")).toList();
    }

    /** Returns the objects in a list, each to be read like a message. */
    public List<Message> parts(String name) {
        return fields.path(name)
                .valueStream()
                .filter(JsonNode::isObject)
                .map(part -> new Message((ObjectNode) part))
                .toList();
    }

    Optional<NumberArray> find(String name) {
        return Optional.ofNullable(arrays.get(name));
    }

    NumberArray array(String name) {
        return find(name).orElseThrow(() -> new InputException("the message '" + type() + "' lacks " + name));
    }

    static Message read(InputStream in) throws IOException {
        try {
            if (!(JsonMapper.shared().readTree(line(in)) instanceof ObjectNode fields)) {
                throw new InputException("a message must start with a JSON object on one line");
            }
            Message message = new Message(fields);
            for (JsonNode entry : fields.path(ARRAYS)) {
                NumberArray array = new NumberArray(
                        NumberArray.Type.named(entry.path(TYPE).asString()),
                        entry.path("shape")
                                .valueStream()
                                .mapToInt(JsonNode::intValue)
                                .toArray());
                if (in.readNBytes(array.bytes(), 0, array.bytes().length) < array.bytes().length) {
                    throw new EOFException();
                }
                message.arrays.put(entry.path("name").asString(), array);
            }
            return message;
        } catch (JacksonException e) {
            throw new InputException("a message is not in the protocol's form: " + e.getOriginalMessage(), e);
        }
    }

    private static byte[] line(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.write(next);
        }
        return line.toByteArray();
    }

    void write(OutputStream out) throws IOException {
        ArrayNode listed = fields.putArray(ARRAYS);
        arrays.forEach((name, array) -> array.shape()
                .forEach(listed.addObject()
                        .put("name", name)
                        .put(TYPE, array.type().label())
                        .putArray("shape")::add));
        out.write(JsonMapper.shared().writeValueAsBytes(fields));
        out.write('\n');
        for (NumberArray array : arrays.values()) {
            out.write(array.bytes());
        }
        out.flush();
    }
}

package dev.gnaw.study.store;

import dev.gnaw.io.AtomicFile;
import dev.gnaw.io.FileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes the JSON of an output folder, through the types that fix its format. */
final class StoredJson {
    static final int FORMAT = 2;

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(
                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();

    private StoredJson() {}

    /** Copies a value into a type of the same shape. It fails where a name or a constant is in only one of the two. */
    static <T> T convert(Object value, Class<T> type) {
        return JSON.convertValue(value, type);
    }

    static void write(Path file, Object stored) {
        byte[] json = JSON.writeValueAsBytes(stored);
        AtomicFile.write(file, out -> out.write(json));
    }

    /** Returns nothing for a file that is missing or damaged, and refuses one of a later format. */
    static <T> Optional<T> read(Path file, Class<T> type, UnaryOperator<JsonNode> fromFormat1) {
        try {
            JsonNode tree = JSON.readTree(file);
            int format = tree.path("format").asInt(0);
            if (format > FORMAT) {
                throw new FileException(
                        file.toString(), "it has format " + format + ", and this Gnaw reads up to " + FORMAT);
            }
            return format < 1
                    ? Optional.empty()
                    : Optional.of(JSON.treeToValue(format == 1 ? fromFormat1.apply(tree) : tree, type));
        } catch (JacksonException missingOrDamaged) {
            return Optional.empty();
        }
    }
}

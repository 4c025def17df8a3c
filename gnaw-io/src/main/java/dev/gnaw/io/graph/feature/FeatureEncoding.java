package dev.gnaw.io.graph.feature;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.gnaw.InputException;
import java.util.List;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * How features were made from the user's files. A model keeps it, so that other files give it the same features.
 *
 * @param parts in the order of the features; none where the file held a matrix with unnamed columns and nothing else
 * @param scales applied to the features that the parts give
 */
public record FeatureEncoding(List<Part> parts, List<Scale> scales) {
    private static final FeatureEncoding NONE = new FeatureEncoding(List.of(), List.of());

    public enum Kind {
        NUMBER,
        CATEGORY,
        VECTOR,
        POSITIONS,
        MATRIX
    }

    /**
     * The features that come from one column, or from a matrix.
     *
     * @param fill what an empty cell of a number becomes
     * @param values a name for each feature, where they have names
     */
    public record Part(String column, Kind kind, int width, float fill, List<String> values) {
        public Part {
            Objects.requireNonNull(column);
            values = List.copyOf(values);
            boolean named = Objects.requireNonNull(kind) == Kind.CATEGORY || !values.isEmpty();
            InputException.require(width >= 0 && (!named || width == values.size()), "a width is wrong");
        }

        Part(String column, Kind kind, int width) {
            this(column, kind, width, 0, List.of());
        }

        Part(String column, Kind kind, List<String> values) {
            this(column, kind, values.size(), 0, values);
        }
    }

    /** The feature at this position becomes {@code (value - mean) * factor}. */
    public record Scale(int feature, double mean, double factor) {}

    public FeatureEncoding {
        parts = List.copyOf(parts);
        scales = List.copyOf(scales);
    }

    /**
     * Returns the encoding that {@link #text} recorded.
     *
     * @throws InputException if the record is damaged
     */
    public static FeatureEncoding parse(String text) {
        try {
            FeatureEncoding read = text.isEmpty() ? NONE : JsonMapper.shared().readValue(text, FeatureEncoding.class);
            InputException.require(read != null, "the record of its features' encoding is damaged");
            return read;
        } catch (JacksonException e) {
            throw new InputException("the record of its features' encoding is damaged", e);
        }
    }

    @JsonIgnore
    public boolean isNone() {
        return equals(NONE);
    }

    /** Returns JSON, or nothing if nothing was done. */
    public String text() {
        return isNone() ? "" : JsonMapper.shared().writeValueAsString(this);
    }
}

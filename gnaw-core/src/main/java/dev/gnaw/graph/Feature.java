package dev.gnaw.graph;

import java.io.Serializable;

/**
 * Where one feature came from. Models read {@code (value - mean) * factor}, where the value is in the user's units.
 *
 * @param column the user's name for the column, or its position where it has no name
 * @param position of the column in its table or matrix, counted from 1 as in the options
 * @param part the category, or the place in a list as in {@code [0]}, where the column gave several features;
 *     otherwise empty
 * @param factor 0 where the column is constant, so that models read 0 for it
 */
public record Feature(String column, int position, String part, double mean, double factor) implements Serializable {
    /** Returns the feature at this index, counted from 0, of a matrix that has no names and was not rescaled. */
    public static Feature unnamed(int index) {
        return new Feature(Integer.toString(index + 1), index + 1, "", 0, 1);
    }

    /** Returns what a report calls it, such as {@code age}, {@code country=FR} or {@code embedding[3]}. */
    public String name() {
        return part.isEmpty() || part.startsWith("[") ? column + part : column + "=" + part;
    }

    /** Returns a value that a model reads, as the user's file would have it. */
    public double inUserUnits(double value) {
        return factor == 0 ? mean : value / factor + mean;
    }
}

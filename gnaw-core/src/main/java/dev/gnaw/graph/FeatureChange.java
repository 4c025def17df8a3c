package dev.gnaw.graph;

import dev.gnaw.math.SparseVector;

/**
 * Changes one attribute of a real node: a single feature, or the columns of one category.
 *
 * @param values the new value of each feature that changes, which may be 0
 */
public record FeatureChange(int node, SparseVector values) implements Edit {
    public static FeatureChange of(int node, int feature, float value) {
        return new FeatureChange(node, new SparseVector(new int[] {feature}, new float[] {value}));
    }

    @Override
    public int source() {
        return node;
    }

    @Override
    public int target() {
        return node;
    }

    /** Returns the node's row of this many features after the change. */
    public SparseVector applyTo(SparseVector row, int features) {
        float[] changed = row.toArray(features);
        for (int at = 0; at < values.size(); at++) {
            changed[values.index(at)] = values.value(at);
        }
        return SparseVector.of(changed);
    }
}

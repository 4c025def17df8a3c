package dev.gnaw.attack.threat;

import dev.gnaw.graph.Graph;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.floats.FloatArrays;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The features that a fake may have, so that it does not stand out (LPGIA, Eq. 21 and Table III):
 *
 * <ul>
 *   <li>no more non-zero values than the average node;
 *   <li>each within its column's range, and between the 1st and 99th percentile of all non-zero values or 0;
 *   <li>whole numbers in columns that hold only whole numbers;
 *   <li>one value of each categorical column.
 * </ul>
 */
public final class FeatureDomain {
    private static final double PERCENTILE = 0.99;

    /** The percentiles of a larger matrix come from evenly spaced rows with about this many values. */
    private static final int MOST_SAMPLED = 4_000_000;

    private final int nonZeroLimit;
    private final float[] least;
    private final float[] most;
    private final boolean[] fractional;
    /** The features that cannot be 0. */
    private final int[] required;

    private final List<Graph.OneHot> categories;
    private final Set<Graph.OneHot> requiredCategories = new HashSet<>();

    private FeatureDomain(Graph graph) {
        Matrix features = graph.features();
        int nodes = features.rows();
        least = new float[features.columns()];
        most = new float[least.length];
        fractional = new boolean[least.length];
        categories = graph.categories();
        Arrays.fill(least, Float.MAX_VALUE);
        Arrays.fill(most, -Float.MAX_VALUE);
        int[] counts = new int[least.length];
        FloatArrayList sample = new FloatArrayList();
        long spacing = 1 + features.storedCount() / MOST_SAMPLED;
        for (int node = 0; node < nodes; node++) {
            SparseVector row = features.row(node);
            observe(row, counts);
            if (node % spacing == 0) {
                sample.addElements(sample.size(), row.values());
            }
        }
        narrow(sample.toFloatArray(), counts, nodes);
        required = IntStream.range(0, least.length)
                .filter(f -> least[f] > 0 || most[f] < 0)
                .toArray();
        categories.stream()
                .filter(group -> Arrays.stream(counts, group.from(), group.to()).sum() == nodes)
                .forEach(requiredCategories::add);
        nonZeroLimit = (int) Math.max(1, Arrays.stream(counts).asLongStream().sum() / nodes);
    }

    public static FeatureDomain of(Graph graph) {
        return new FeatureDomain(graph);
    }

    private void observe(SparseVector row, int[] counts) {
        for (int at = 0; at < row.size(); at++) {
            int f = row.index(at);
            float value = row.value(at);
            counts[f]++;
            least[f] = Math.min(least[f], value);
            most[f] = Math.max(most[f], value);
            fractional[f] |= value != (long) value;
        }
    }

    private void narrow(float[] sample, int[] counts, int nodes) {
        FloatArrays.radixSort(sample);
        int last = sample.length - 1;
        float floor = last < 0 ? 0 : Math.min(0, sample[(int) Math.round((1 - PERCENTILE) * last)]);
        float cap = last < 0 ? 0 : Math.max(0, sample[(int) Math.round(PERCENTILE * last)]);
        for (int f = 0; f < least.length; f++) {
            if (counts[f] < nodes) {
                least[f] = Math.min(least[f], 0);
                most[f] = Math.max(most[f], 0);
            }
            float top = clamp(f, fractional[f] ? cap : (float) Math.ceil(cap));
            least[f] = clamp(f, fractional[f] ? floor : (float) Math.floor(floor));
            most[f] = top;
        }
    }

    public int size() {
        return least.length;
    }

    /** The most non-zero values that a fake may have. */
    public int nonZeroLimit() {
        return nonZeroLimit;
    }

    public float least(int feature) {
        return least[feature];
    }

    public float most(int feature) {
        return most[feature];
    }

    public boolean isBinary() {
        return IntStream.range(0, size()).allMatch(f -> !fractional[f] && least[f] >= 0 && most[f] <= 1);
    }

    /** The allowed value nearest to the given one. */
    public float nearest(int feature, float value) {
        return clamp(feature, fractional[feature] ? value : (float) Math.rint(value));
    }

    private float clamp(int feature, float value) {
        return Math.max(least[feature], Math.min(most[feature], value));
    }

    /** The allowed vector that goes furthest in a direction. */
    public SparseVector furthest(double[] direction) {
        double[] gains = new double[size()];
        for (int f = 0; f < gains.length; f++) {
            gains[f] = Math.max(direction[f] * most[f], direction[f] * least[f]);
        }
        // One value of these must be set, so where all of them lose, the least loss decides.
        for (Graph.OneHot group : requiredCategories) {
            IntStream.range(group.from(), group.to()).forEach(f -> gains[f] = direction[f] * most[f]);
        }
        return compose(f -> direction[f] > 0 ? most[f] : least[f], gains);
    }

    /**
     * An allowed vector that takes the wanted values of the features with the largest positive gains. What every real
     * node has is set first, whatever its gain.
     */
    public SparseVector compose(float[] wanted, double[] gains) {
        return compose(f -> wanted[f], gains);
    }

    private SparseVector compose(IntToDoubleFunction wanted, double[] gains) {
        float[] row = new float[size()];
        double[] open = gains.clone();
        int left = nonZeroLimit - required.length;
        for (int f : required) {
            row[f] = nearest(f, gains[f] > 0 ? (float) wanted.applyAsDouble(f) : 0);
            open[f] = Double.NEGATIVE_INFINITY;
        }
        for (Graph.OneHot group : categories) {
            left -= chooseCategory(group, gains, row, open) ? 1 : 0;
        }
        for (int f : Selection.top(open, left)) {
            if (open[f] > 0) {
                row[f] = nearest(f, (float) wanted.applyAsDouble(f));
            }
        }
        return SparseVector.of(row);
    }

    /** Leaves only the group's best column open, or sets it if every node has one. Says whether it set one. */
    private boolean chooseCategory(Graph.OneHot group, double[] gains, float[] row, double[] open) {
        boolean decided = IntStream.range(group.from(), group.to()).anyMatch(f -> row[f] != 0);
        int best = IntStream.range(group.from(), group.to())
                .filter(f -> most[f] > 0)
                .reduce((a, b) -> gains[b] > gains[a] ? b : a)
                .orElse(group.from());
        double gain = open[best];
        Arrays.fill(open, group.from(), group.to(), Double.NEGATIVE_INFINITY);
        if (decided) {
            return false;
        }
        if (requiredCategories.contains(group)) {
            row[best] = most[best];
            return true;
        }
        open[best] = gain;
        return false;
    }

    /** An allowed vector like a real node's. If that has too many values, a random choice of them is kept. */
    public SparseVector imitate(SparseVector real, SplittableRandom random) {
        double[] gains = new double[size()];
        for (int f : real.indices()) {
            gains[f] = 1 + random.nextDouble();
        }
        return compose(real.toArray(size()), gains);
    }

    /** The first rule that the vector breaks. */
    public Optional<String> violation(SparseVector features) {
        if (features.size() > nonZeroLimit) {
            return Optional.of(features.size() + " non-zero features, past the limit of " + nonZeroLimit);
        }
        for (int at = 0; at < features.size(); at++) {
            if (features.index(at) <= (at == 0 ? -1 : features.index(at - 1)) || features.index(at) >= size()) {
                return Optional.of("feature indices that are out of order or out of range");
            }
        }
        float[] row = features.toArray(size());
        for (int f = 0; f < row.length; f++) {
            if (row[f] != nearest(f, row[f])) {
                return Optional.of("the value " + row[f] + " for feature " + f + ", which is outside its domain");
            }
        }
        for (Graph.OneHot group : categories) {
            long set = IntStream.range(group.from(), group.to())
                    .filter(f -> row[f] != 0)
                    .count();
            if (set > 1 || (set == 0 && requiredCategories.contains(group))) {
                return Optional.of(set + " values of the category that starts at feature " + group.from());
            }
        }
        return Optional.empty();
    }
}

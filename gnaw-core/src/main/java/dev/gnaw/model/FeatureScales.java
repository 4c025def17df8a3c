package dev.gnaw.model;

import dev.gnaw.autodiff.Adam;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Lets Adam train on features in large or uneven units, such as the raw ones that a user's own model reads. Each row of
 * a weight that reads the features starts smaller, and takes smaller steps, by its feature's root mean square. That is
 * the same as training on rescaled features, and gives a network that reads them as they are.
 */
final class FeatureScales {
    /** Features are left alone while every root mean square is below this. */
    private static final double LARGEST = 10;

    private final float[] factors;
    private final Set<String> readers;

    private FeatureScales(float[] factors, Set<String> readers) {
        this.factors = factors;
        this.readers = readers;
    }

    static FeatureScales of(Architecture architecture, Graph graph) {
        double[] squares = Arrays.stream(graph.features().columnSquares())
                .map(sum -> sum / graph.nodeCount())
                .toArray();
        boolean normalises = Settings.of(architecture).stream()
                .anyMatch(setting ->
                        setting.name().equals("normalize") && !setting.value().equals("none"));
        if (normalises || Arrays.stream(squares).allMatch(square -> square < LARGEST * LARGEST)) {
            return new FeatureScales(new float[0], Set.of());
        }
        float[] factors = new float[squares.length];
        for (int feature = 0; feature < factors.length; feature++) {
            factors[feature] = (float) (1 / Math.sqrt(Math.max(1, squares[feature])));
        }
        // The weights that read the features are those that one more feature would make taller.
        List<Parameter> own = architecture.parameters(factors.length, graph.classCount());
        List<Parameter> wider = architecture.parameters(factors.length + 1, graph.classCount());
        return new FeatureScales(
                factors,
                IntStream.range(0, own.size())
                        .filter(at -> own.get(at).rows() != wider.get(at).rows())
                        .mapToObj(at -> own.get(at).name())
                        .collect(Collectors.toSet()));
    }

    /** Returns the matrix, with its rows scaled down in place if it is of a weight that reads the features. */
    DenseMatrix shrink(String name, DenseMatrix matrix) {
        for (int row = 0; readers.contains(name) && row < factors.length; row++) {
            matrix.scaleRow(row, factors[row]);
        }
        return matrix;
    }

    /** Returns what takes a gradient, and makes one step of Adam on the weight. */
    Consumer<DenseMatrix> optimiser(String name, DenseMatrix weight, double rate, double decay) {
        if (!readers.contains(name)) {
            return new Adam(weight, rate, decay)::step;
        }
        DenseMatrix unscaled =
                DenseMatrix.tabulate(weight.rows(), weight.columns(), (i, j) -> weight.get(i, j) / factors[i]);
        Adam adam = new Adam(unscaled, rate, decay);
        return gradient -> {
            adam.step(shrink(name, gradient));
            weight.clear();
            weight.add(1, unscaled);
            shrink(name, weight);
        };
    }
}

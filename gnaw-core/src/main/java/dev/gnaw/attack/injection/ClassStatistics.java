package dev.gnaw.attack.injection;

import dev.gnaw.attack.FeatureDomain;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.SparseVector;

/** How often each feature is set among the nodes of each class, and to what (LPGIA, Eq. 19, split by sign). */
final class ClassStatistics {
    private final Means positive;
    private final Means negative;

    private record Means(double[][] sums, int[][] counts) {
        Means(int classes, int features) {
            this(new double[classes][features], new int[classes][features]);
        }

        float of(int label, int feature) {
            return (float) (sums[label][feature] / Math.max(1, counts[label][feature]));
        }
    }

    ClassStatistics(Graph graph, int[] labels) {
        positive = new Means(graph.classCount(), graph.featureCount());
        negative = new Means(graph.classCount(), graph.featureCount());
        for (int node = 0; node < labels.length; node++) {
            SparseVector row = graph.features().row(node);
            for (int at = 0; at < row.size(); at++) {
                Means side = row.value(at) > 0 ? positive : negative;
                side.sums[labels[node]][row.index(at)] += row.value(at);
                side.counts[labels[node]][row.index(at)]++;
            }
        }
    }

    /** The class's mean among the feature's positive values, or among its negative ones; 0 if there are none. */
    float typical(int label, int feature, boolean positiveSide) {
        return (positiveSide ? positive : negative).of(label, feature);
    }

    /** The features that are most often set in the class, each at its mean non-zero value. */
    SparseVector mostFrequent(int label, FeatureDomain domain) {
        float[] values = new float[domain.size()];
        double[] counts = new double[domain.size()];
        for (int f = 0; f < values.length; f++) {
            counts[f] = positive.counts[label][f] + negative.counts[label][f];
            values[f] = (float) ((positive.sums[label][f] + negative.sums[label][f]) / Math.max(1, counts[f]));
        }
        return domain.compose(values, counts);
    }
}

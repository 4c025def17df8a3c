package dev.gnaw.attack.injection;

import dev.gnaw.attack.threat.FeatureDomain;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.SparseVector;

/** How often each feature is set among the nodes of each class, and to what (LPGIA, Eq. 19, split by sign). */
public final class ClassStatistics {
    private final Side positive;
    private final Side negative;

    /** The values on one side of zero, by class and feature. */
    private record Side(double[][] sums, int[][] counts, float[][] extremes) {
        Side(int classes, int features) {
            this(new double[classes][features], new int[classes][features], new float[classes][features]);
        }

        void add(int label, int feature, float value) {
            sums[label][feature] += value;
            counts[label][feature]++;
            if (Math.abs(value) > Math.abs(extremes[label][feature])) {
                extremes[label][feature] = value;
            }
        }

        float mean(int label, int feature) {
            return (float) (sums[label][feature] / Math.max(1, counts[label][feature]));
        }
    }

    public ClassStatistics(Graph graph, int[] labels) {
        positive = new Side(graph.classCount(), graph.featureCount());
        negative = new Side(graph.classCount(), graph.featureCount());
        for (int node = 0; node < labels.length; node++) {
            SparseVector row = graph.features().row(node);
            for (int at = 0; at < row.size(); at++) {
                Side side = row.value(at) > 0 ? positive : negative;
                side.add(labels[node], row.index(at), row.value(at));
            }
        }
    }

    /** The class's mean among the feature's positive values, or among its negative ones; 0 if there are none. */
    public float typical(int label, int feature, boolean positiveSide) {
        return (positiveSide ? positive : negative).mean(label, feature);
    }

    /** The class's value of the feature that is furthest from 0 on one side; 0 if there is none. */
    public float extreme(int label, int feature, boolean positiveSide) {
        return (positiveSide ? positive : negative).extremes[label][feature];
    }

    /** The features that are most often set in the class, each at its mean non-zero value. */
    public SparseVector mostFrequent(int label, FeatureDomain domain) {
        float[] values = new float[domain.size()];
        double[] counts = new double[domain.size()];
        for (int f = 0; f < values.length; f++) {
            counts[f] = positive.counts[label][f] + negative.counts[label][f];
            values[f] = (float) ((positive.sums[label][f] + negative.sums[label][f]) / Math.max(1, counts[f]));
        }
        return domain.compose(values, counts);
    }
}

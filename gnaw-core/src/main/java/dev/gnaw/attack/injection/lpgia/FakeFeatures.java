package dev.gnaw.attack.injection.lpgia;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.injection.ClassStatistics;
import dev.gnaw.attack.threat.FeatureDomain;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;

/** LPGIA's third step, with the alternatives of its Table VIII: the features of a fake. */
public enum FakeFeatures {
    /** The paper's: typical values of the features that the surrogates map most strongly to the fake's label. */
    MAPPING,
    /** What its authors' code does on ogbn-arxiv: every feature at half of the class's largest or smallest value. */
    DENSE,
    /** A copy of a random node's. */
    RANDOM,
    /** Those most often set in the fake's class. */
    FREQUENT;

    /** Gives the features for each cluster's fake. */
    public Function<Cluster, SparseVector> maker(
            Knowledge knowledge, int[] labels, Supplier<DenseMatrix> featureMap, SplittableRandom random) {
        Graph graph = knowledge.graph();
        FeatureDomain domain = knowledge.domain();
        ClassStatistics statistics = new ClassStatistics(graph, labels);
        return switch (this) {
            case MAPPING -> {
                DenseMatrix weights = featureMap.get();
                yield cluster -> mapped(cluster, weights, statistics, domain, random);
            }
            case DENSE -> {
                DenseMatrix weights = featureMap.get();
                yield cluster -> dense(cluster, weights, statistics, domain);
            }
            case RANDOM -> cluster -> domain.imitate(graph.features().row(random.nextInt(graph.nodeCount())), random);
            case FREQUENT -> cluster -> statistics.mostFrequent(cluster.label(), domain);
        };
    }

    private static SparseVector mapped(
            Cluster cluster,
            DenseMatrix weights,
            ClassStatistics statistics,
            FeatureDomain domain,
            SplittableRandom random) {
        int label = cluster.label();
        int rival = cluster.rival();
        float[] values = new float[domain.size()];
        double[] scores = new double[domain.size()];
        for (int f = 0; f < values.length; f++) {
            double push = weights.get(f, label) - weights.get(f, rival);
            // Eq. 19, on the side of zero that scores higher, then Eq. 20
            values[f] = domain.nearest(f, statistics.typical(label, f, push > 0));
            scores[f] = push * values[f];
        }
        // Eq. 22: a random half of the best, so that fakes differ from each other. The rest keep their order but get
        // no positive gain, for a category of which every node must have one value.
        int limit = domain.nonZeroLimit();
        int[] best = Arrays.stream(Selection.top(scores, 2 * limit))
                .filter(f -> scores[f] > 0)
                .toArray();
        double top = scores[Selection.argMax(scores)];
        double[] gains = Arrays.stream(scores).map(score -> score - top).toArray();
        for (int f : Selection.sample(best, limit, random)) {
            gains[f] = scores[f];
        }
        return domain.compose(values, gains);
    }

    public static SparseVector dense(
            Cluster cluster, DenseMatrix weights, ClassStatistics statistics, FeatureDomain domain) {
        int label = cluster.label();
        int rival = cluster.rival();
        float[] values = new float[domain.size()];
        double[] gains = new double[domain.size()];
        for (int f = 0; f < values.length; f++) {
            double push = weights.get(f, label) - weights.get(f, rival);
            values[f] = domain.nearest(f, statistics.extreme(label, f, push > 0) / 2);
            gains[f] = push * values[f];
        }
        return domain.compose(values, gains);
    }
}

package dev.gnaw.attack.injection.cluster;

import dev.gnaw.attack.threat.FeatureDomain;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.incremental.IncrementalGcn;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * ClusterAttack's searches for a fake's features, which see only the scores of the fake's victims: single flips for
 * binary features, and natural evolution strategies for others. Both keep to the limit on non-zero features.
 */
final class QuerySearch {
    private static final int PAIRS = 50;
    private static final float SIGMA = 0.01f;
    private static final int STEPS = 20;
    private static final float RATE = 0.1f;

    private final IncrementalGcn model;
    private final DenseMatrix clean;
    private final DenseMatrix first;
    private final FeatureDomain domain;
    private final boolean binary;
    private final SplittableRandom random;
    private final DenseMatrix query;
    private final List<Directions> directions = new ArrayList<>();

    /** One step's Gaussian directions, and their embeddings. Every fake uses the same ones. */
    private record Directions(DenseMatrix features, DenseMatrix embeddings) {}

    /** A fake that is in the graph, and whose embedding can be changed to ask about its victims. */
    private record Probe(int fake, int[] victims) {}

    QuerySearch(IncrementalGcn model, DenseMatrix clean, FeatureDomain domain, SplittableRandom random) {
        this.model = model;
        this.clean = clean;
        this.first = model.weights().first();
        this.domain = domain;
        this.binary = domain.isBinary();
        this.random = random;
        this.query = new DenseMatrix(1, first.columns());
    }

    /** The vulnerability vector of one victim. */
    SparseVector probe(int victim) {
        Probe probe = attach(victim);
        return binary ? flipBits(probe, SparseVector.EMPTY) : domain.furthest(descent(probe, SparseVector.EMPTY, 0));
    }

    /** Injects a fake for the victims, and returns the features that it ends with. */
    SparseVector optimise(int[] victims, float[] centre) {
        Probe probe = attach(victims);
        float[] rounded = new float[centre.length];
        for (int f = 0; f < centre.length; f++) {
            rounded[f] = Math.round(centre[f]);
        }
        SparseVector features = binary ? flipBits(probe, project(rounded)) : evolve(probe);
        model.relink(probe.fake, features.times(first));
        return features;
    }

    private Probe attach(int... victims) {
        return new Probe(model.inject(new DenseMatrix(1, first.columns()), victims), victims);
    }

    /** Visits the features in random order, and keeps each flip that lowers the loss. A full fake swaps its weakest. */
    private SparseVector flipBits(Probe probe, SparseVector start) {
        IntArrayList set = new IntArrayList(start.indices());
        DenseMatrix embedding = start.times(first);
        double loss = loss(probe, embedding);
        int weakest = weakest(probe, set, embedding);
        for (int f : Selection.shuffled(Selection.range(domain.size()), random)) {
            boolean present = set.contains(f);
            if (loss == 0 || domain.most(f) == 0) {
                continue;
            }
            boolean swaps = !present && weakest >= 0;
            query.setRow(0, embedding, 0);
            query.addRow(0, present ? -1 : 1, first, f);
            if (swaps) {
                query.addRow(0, -1, first, weakest);
            }
            double tried = loss(probe, query);
            if (tried < loss) {
                loss = tried;
                embedding.setRow(0, query, 0);
                set.rem(swaps ? weakest : f);
                if (!present) {
                    set.add(f);
                }
                weakest = weakest(probe, set, embedding);
            }
        }
        return project(SparseVector.tabulate(set.intStream().sorted().toArray(), f -> 1)
                .toArray(domain.size()));
    }

    /** The feature that a full fake would miss least, or -1 if it has room. */
    private int weakest(Probe probe, IntArrayList set, DenseMatrix embedding) {
        if (set.size() < domain.nonZeroLimit()) {
            return -1;
        }
        double[] without = new double[set.size()];
        for (int at = 0; at < without.length; at++) {
            query.setRow(0, embedding, 0);
            query.addRow(0, -1, first, set.getInt(at));
            without[at] = -loss(probe, query);
        }
        return set.getInt(Selection.argMax(without));
    }

    /** Clipped steps from zero. The loss is asked about the allowed vector nearest to the present one. */
    private SparseVector evolve(Probe probe) {
        float[] x = new float[domain.size()];
        for (int step = 1; step <= STEPS; step++) {
            double[] descent = descent(probe, project(x), step);
            for (int f = 0; f < x.length; f++) {
                x[f] = Math.max(domain.least(f), Math.min(domain.most(f), x[f] + RATE * (float) descent[f]));
            }
        }
        return project(x);
    }

    /** Minus the gradient, estimated from mirrored pairs of queries. */
    private double[] descent(Probe probe, SparseVector at, int step) {
        while (directions.size() <= step) {
            DenseMatrix drawn = DenseMatrix.tabulate(PAIRS, domain.size(), (i, f) -> random.nextGaussian());
            directions.add(new Directions(drawn, drawn.times(first)));
        }
        Directions sample = directions.get(step);
        DenseMatrix embedding = at.times(first);
        DenseMatrix falls = new DenseMatrix(1, PAIRS);
        for (int pair = 0; pair < PAIRS; pair++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                query.setRow(0, embedding, 0);
                query.addRow(0, sign * SIGMA, sample.embeddings, pair);
                falls.add(0, pair, (float) (-sign * loss(probe, query) / (2 * PAIRS * SIGMA)));
            }
        }
        return falls.times(sample.features).values(0);
    }

    private SparseVector project(float[] x) {
        double[] sizes = new double[x.length];
        Arrays.setAll(sizes, f -> Math.abs(x[f]));
        return domain.compose(x, sizes);
    }

    /**
     * One query. The binary loss is the root of how far each victim is from a wanted class, which here is its clean
     * runner-up; the continuous one is the margin of its clean class.
     */
    private double loss(Probe probe, DenseMatrix embedding) {
        model.relink(probe.fake, embedding);
        double loss = 0;
        for (int victim : probe.victims) {
            double[] scores = model.logits(victim);
            int label = clean.argMax(victim);
            int aim = binary ? Selection.argMaxExcept(clean.values(victim), label) : label;
            double lead = scores[aim] - scores[Selection.argMaxExcept(scores, aim)];
            loss += binary ? Math.sqrt(Math.max(0, -lead)) : Math.max(0, lead);
        }
        return loss;
    }
}

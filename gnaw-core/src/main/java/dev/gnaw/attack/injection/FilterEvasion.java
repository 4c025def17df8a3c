package dev.gnaw.attack.injection;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.threat.FeatureDomain;
import dev.gnaw.graph.Fake;
import dev.gnaw.math.Matrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.SimilarityFilter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Turns a direction into a fake's features. Against a filter, it spends just enough of them on each neighbour's own to
 * keep the link: that neighbour's features are added to the direction with a weight that rises until it passes.
 */
public final class FilterEvasion {
    private static final double FIRST_WEIGHT = 0.1;
    private static final double GROWTH = 1.15;
    private static final int MOST_ROUNDS = 60;

    private final FeatureDomain domain;
    private final Matrix features;
    private final Optional<SimilarityFilter> filter;

    public FilterEvasion(Knowledge knowledge, Optional<SimilarityFilter> filter) {
        this.domain = knowledge.domain();
        this.features = knowledge.graph().features();
        this.filter = filter.map(rule -> rule.on(knowledge.graph()));
    }

    /** Whether any fake could keep a link to the node. */
    public boolean canReach(int node) {
        return filter.isEmpty() || features.dot(node, node) > 0;
    }

    /** How many of the links a fake with these features would lose to the filter. */
    public long lost(SparseVector fake, int... links) {
        return filter.map(rule -> Arrays.stream(links)
                        .filter(node -> !rule.passes(fake, features.row(node)))
                        .count())
                .orElse(0L);
    }

    public SparseVector furthest(double[] direction, int[] links) {
        return passing(domain.furthest(direction), direction, links);
    }

    /** The same, given the features that go furthest in that direction where there is no filter. */
    public SparseVector passing(SparseVector furthest, double[] direction, int[] links) {
        SparseVector fake = furthest;
        if (filter.isEmpty()) {
            return fake;
        }
        List<SparseVector> neighbours =
                Arrays.stream(links).mapToObj(features::row).toList();
        double strongest = Arrays.stream(direction).map(Math::abs).reduce(Double.MIN_NORMAL, Math::max);
        double[] bent = direction.clone();
        double[] weights = new double[links.length];
        boolean failing = true;
        for (int round = 0; failing && round < MOST_ROUNDS; round++) {
            failing = false;
            for (int i = 0; i < links.length; i++) {
                if (!filter.get().passes(fake, neighbours.get(i))) {
                    double raise = Math.max(FIRST_WEIGHT * strongest, (GROWTH - 1) * weights[i]);
                    weights[i] += raise;
                    bend(bent, raise, neighbours.get(i));
                    failing = true;
                }
            }
            fake = failing ? domain.furthest(bent) : fake;
        }
        return fake;
    }

    /** The fake, with as many of its features as the filter allows, and without the links that it would still lose. */
    public Fake passing(Fake fake) {
        if (lost(fake.features(), fake.links()) == 0) {
            return fake;
        }
        double[] own = new double[domain.size()];
        bend(own, 1, fake.features());
        SparseVector changed = furthest(own, fake.links());
        return new Fake(
                changed,
                Arrays.stream(fake.links())
                        .filter(node -> lost(changed, node) == 0)
                        .toArray());
    }

    /** Adds the neighbour's features, scaled so that a typical one has this weight. */
    private static void bend(double[] direction, double weight, SparseVector neighbour) {
        double multiple = weight * Math.sqrt(neighbour.size()) / neighbour.norm();
        for (int at = 0; at < neighbour.size(); at++) {
            direction[neighbour.index(at)] += multiple * neighbour.value(at);
        }
    }
}

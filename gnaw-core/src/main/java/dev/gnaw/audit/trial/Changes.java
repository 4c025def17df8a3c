package dev.gnaw.audit.trial;

import dev.gnaw.attack.Family;
import dev.gnaw.graph.DegreeSample;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.SparseVector;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * How an attacked graph differs from the clean one. It is found by comparing the two, never taken from the attack.
 *
 * @param features how many features of real nodes changed; empty where none could have
 */
record Changes(List<Flip> flips, double degreeStatistic, boolean injects, OptionalInt features) {
    /** The family is empty for a graph that was attacked elsewhere. */
    static Changes of(Graph clean, Graph attacked, Optional<Family> family) {
        OptionalInt features = OptionalInt.empty();
        if (clean.hasFeatures() && family.orElse(Family.FEATURES) == Family.FEATURES) {
            int count = IntStream.range(0, clean.nodeCount())
                    .map(node -> changedAttributes(clean, attacked, node))
                    .sum();
            features = count > 0 || family.isPresent() ? OptionalInt.of(count) : features;
        }
        return new Changes(
                clean.adjacency().differences(attacked.adjacency()),
                DegreeSample.of(clean.adjacency()).statistic(DegreeSample.of(attacked.adjacency())),
                family.map(Family.INJECTION::equals).orElse(attacked.nodeCount() > clean.nodeCount()),
                features);
    }

    private static int changedAttributes(Graph clean, Graph attacked, int node) {
        SparseVector row = clean.features().row(node);
        SparseVector changed = attacked.features().row(node);
        if (row.equals(changed)) {
            return 0;
        }
        float[] before = row.toArray(clean.featureCount());
        float[] after = changed.toArray(before.length);
        return (int) IntStream.range(0, before.length)
                .filter(feature -> before[feature] != after[feature])
                .mapToObj(clean::attributeOf)
                .distinct()
                .count();
    }
}

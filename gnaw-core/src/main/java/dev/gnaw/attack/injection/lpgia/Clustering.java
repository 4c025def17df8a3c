package dev.gnaw.attack.injection.lpgia;

import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;

/** LPGIA's second step, with the alternatives of its Table VII: which nodes of a group share a fake. */
public enum Clustering {
    /** The paper's: of the few nodes that best keep the fake's label in the lead, the one with the highest score. */
    BALANCED,
    /** Random nodes, after the first. */
    RANDOM,
    /** The nodes with the highest scores. */
    TOP;

    /**
     * Moves nodes from the cluster's group into it, until it has this many or the group runs out. The first is always
     * one with the highest score (line 12 of Algorithm 1).
     */
    public void fill(Cluster cluster, VictimGroups groups, int size, int retained, SplittableRandom random) {
        IntConsumer link = node -> {
            cluster.add(node);
            groups.take(node);
        };
        switch (this) {
            case BALANCED -> {
                link.accept(groups.best());
                balance(cluster, groups, size, retained, link);
            }
            case RANDOM -> {
                link.accept(groups.best());
                Arrays.stream(Selection.sample(groups.free(cluster.label()), size - 1, random))
                        .forEach(link);
            }
            case TOP -> Arrays.stream(groups.free(cluster.label())).limit(size).forEach(link);
        }
    }

    /** Lines 13 to 17 of Algorithm 1. */
    private static void balance(Cluster cluster, VictimGroups groups, int size, int retained, IntConsumer link) {
        int[] candidates = groups.shortlist(cluster.label());
        double[][] terms =
                Arrays.stream(candidates).mapToObj(cluster::contribution).toArray(double[][]::new);
        boolean[] used = new boolean[candidates.length];
        for (int step = 0; step < candidates.length && cluster.size() < size; step++) {
            Selection.Best best = new Selection.Best(retained);
            int rival = cluster.rival();
            for (int i = 0; i < candidates.length; i++) {
                // The lead over the present rival bounds the score, and rules most candidates out at once.
                if (!used[i] && cluster.leadOver(rival, terms[i]) >= best.floor()) {
                    best.offer(i, cluster.scoreWith(terms[i]));
                }
            }
            int chosen = Arrays.stream(best.items())
                    .reduce((a, b) -> groups.score(candidates[b]) > groups.score(candidates[a]) ? b : a)
                    .orElseThrow();
            used[chosen] = true;
            link.accept(candidates[chosen]);
        }
    }
}

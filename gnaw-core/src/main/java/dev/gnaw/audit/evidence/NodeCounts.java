package dev.gnaw.audit.evidence;

import dev.gnaw.graph.Graph;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Counts of nodes by true class, and by degree in the clean graph: 0, 1, 2, 3 to 4, 5 to 8, and so on doubling. */
public record NodeCounts(List<Integer> byClass, List<Integer> byDegree) {
    private static final int RANGES = 10;

    static NodeCounts of(Graph graph, IntStream nodes) {
        int[] byClass = new int[graph.classCount()];
        int[] byDegree = new int[RANGES];
        nodes.forEach(node -> {
            byClass[graph.label(node)]++;
            byDegree[rangeOf(graph.degree(node))]++;
        });
        return new NodeCounts(
                Arrays.stream(byClass).boxed().toList(),
                Arrays.stream(byDegree).boxed().toList());
    }

    private static int rangeOf(int degree) {
        return degree == 0 ? 0 : Math.min(RANGES - 1, 1 + Integer.SIZE - Integer.numberOfLeadingZeros(degree - 1));
    }

    /** The degrees that an element of {@link #byDegree} stands for, such as "5–8". */
    public static String rangeName(int range) {
        if (range <= 2) {
            return Integer.toString(range);
        }
        int highest = 1 << (range - 1);
        return (highest / 2 + 1) + (range == RANGES - 1 ? "+" : "–" + highest);
    }

    public int total() {
        return byClass.stream().mapToInt(Integer::intValue).sum();
    }

    /** The accuracy of always naming the largest class. */
    public double largestShare() {
        return (double) Collections.max(byClass) / total();
    }
}

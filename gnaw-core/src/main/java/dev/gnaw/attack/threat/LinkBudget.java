package dev.gnaw.attack.threat;

import dev.gnaw.graph.Graph;
import dev.gnaw.math.Seeds;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The edges that fakes may have, so that they look like the graph's own nodes.
 *
 * @param total floor(fakes x mean degree), and at least one a fake
 * @param cap the most for one fake: 2 (floor(mean degree) + 1), or all targets if they are fewer
 */
public record LinkBudget(int fakes, int total, int cap) {
    static LinkBudget of(Graph graph, int fakes, int targets) {
        long ends = 2L * graph.edgeCount();
        int cap = (int) Math.min(2 * (ends / graph.nodeCount() + 1), targets);
        long total = Math.max(fakes, fakes * ends / graph.nodeCount());
        return new LinkBudget(fakes, (int) Math.min(total, Math.min(Integer.MAX_VALUE, (long) fakes * cap)), cap);
    }

    /**
     * A degree for each fake: drawn from the graph's own and capped, then with single edges added or taken at random
     * until they meet the total. Attacks with the same seed get the same degrees.
     */
    public int[] sampleDegrees(Graph graph, long seed) {
        SplittableRandom random = Seeds.random(seed, "degrees");
        int[] degrees = random.ints(fakes, 0, graph.nodeCount())
                .map(node -> Math.max(1, Math.min(cap, graph.degree(node))))
                .toArray();
        for (long missing = total - Arrays.stream(degrees).asLongStream().sum(); missing != 0; ) {
            int fake = random.nextInt(fakes);
            int step = Long.signum(missing);
            if (degrees[fake] + step >= 1 && degrees[fake] + step <= cap) {
                degrees[fake] += step;
                missing -= step;
            }
        }
        return degrees;
    }
}

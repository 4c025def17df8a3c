package dev.gnaw.attack.injection.greedy;

import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.stream.LongStream;

/** Nodes by what a link to each was last worth, the best first. A node may stand in it more than once. */
final class GainQueue {
    private final LongHeapPriorityQueue keys = new LongHeapPriorityQueue();

    /** The last {@link #sumOfBest}, and its count, which is 0 once the queue has changed. */
    private double sum;

    private int summed;

    void add(int node, float gain) {
        keys.enqueue(Selection.key(node, gain));
        summed = 0;
    }

    boolean isEmpty() {
        return keys.isEmpty();
    }

    /** Takes out the best node. */
    int remove() {
        summed = 0;
        return Selection.itemOf(keys.dequeueLong());
    }

    /** Whether the node would be first with this gain. */
    boolean isLedBy(int node, float gain) {
        return isEmpty() || Selection.key(node, gain) <= keys.firstLong();
    }

    /** The sum of the best gains, or negative infinity if it is empty. */
    double sumOfBest(int count) {
        if (summed != count) {
            long[] best = LongStream.generate(keys::dequeueLong)
                    .limit(Math.min(count, keys.size()))
                    .toArray();
            sum = best.length == 0 ? Double.NEGATIVE_INFINITY : 0;
            for (long key : best) {
                keys.enqueue(key);
                sum += Selection.scoreOf(key);
            }
            summed = count;
        }
        return sum;
    }

    void clear() {
        keys.clear();
        summed = 0;
    }
}

package dev.gnaw.attack.injection.greedy;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.math.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/**
 * For each class, the nodes in order of what a link from a fake of that class was last worth. Gains mostly fall as
 * fakes go in, so only the head of a queue is looked at again (the lazy greedy of Minoux, 1978), and a fake's cost does
 * not grow with the graph. All gains are taken anew when the fakes' degree has changed enough to matter.
 */
final class LinkQueues {

    private record Entry(int node, float gain) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            return gain != other.gain ? Float.compare(other.gain, gain) : Integer.compare(node, other.node);
        }
    }

    /** A class for a fake to pose as, its links, and what they should gain. */
    record Choice(int label, int[] links, double gain) {}

    private final IncrementalObjective tracked;
    private final Approximations approximations;
    private final LinkGains gains;
    private final int[] pool;
    private final List<DenseMatrix> embeddings;
    private final List<PriorityQueue<Entry>> queues;
    private final IndexSet linked;
    private int ratedDegree = -1;

    /** @param embeddings for each class, that of a fake which pushes hard towards it */
    LinkQueues(
            IncrementalObjective tracked,
            int nodes,
            int[] pool,
            List<DenseMatrix> embeddings,
            Approximations approximations) {
        this.tracked = tracked;
        this.approximations = approximations;
        this.gains = new LinkGains(tracked, nodes);
        this.pool = pool;
        this.embeddings = embeddings;
        this.queues = Stream.generate(PriorityQueue<Entry>::new)
                .limit(embeddings.size())
                .toList();
        this.linked = new IndexSet(nodes);
    }

    /** The best links for a fake of this degree. */
    Choice choose(int degree) {
        if (Math.max(degree, ratedDegree) + 1
                > approximations.staleDegreeRatio() * (Math.min(degree, ratedDegree) + 1)) {
            rateAll(degree);
        }
        double[] hopes =
                queues.stream().mapToDouble(queue -> hope(queue, degree)).toArray();
        return Arrays.stream(Selection.top(hopes, approximations.drafts()))
                .mapToObj(label -> plan(label, degree))
                .max(Comparator.comparingDouble(Choice::gain))
                .orElseThrow();
    }

    /** Makes the next choice take every gain anew. */
    void forget() {
        ratedDegree = -1;
    }

    private void rateAll(int degree) {
        queues.forEach(PriorityQueue::clear);
        rate(pool, degree);
        ratedDegree = degree;
    }

    /** Enters the nodes at their present worth. Any older entries of theirs sink as they are met. */
    void rate(int[] nodes, int degree) {
        for (int node : nodes) {
            double[] logits = tracked.model().logits(node);
            logits[tracked.objective().believedLabel(node)] = Double.NEGATIVE_INFINITY;
            for (int label : Selection.top(logits, approximations.rivals())) {
                gains.start(embeddings.get(label), degree);
                queues.get(label).add(new Entry(node, gains.gain(node)));
            }
        }
    }

    /** The sum of the best gains as they were last seen. */
    private static double hope(PriorityQueue<Entry> queue, int degree) {
        List<Entry> best = Stream.generate(queue::poll)
                .limit(Math.min(degree, queue.size()))
                .toList();
        queue.addAll(best);
        return best.isEmpty()
                ? Double.NEGATIVE_INFINITY
                : best.stream().mapToDouble(Entry::gain).sum();
    }

    private Choice plan(int label, int degree) {
        PriorityQueue<Entry> queue = queues.get(label);
        gains.start(embeddings.get(label), degree);
        List<Entry> taken = new ArrayList<>();
        for (int looks = 1; gains.size() < degree && !queue.isEmpty(); looks++) {
            int node = queue.remove().node;
            if (linked.contains(node)) {
                continue;
            }
            Entry fresh = new Entry(node, gains.gain(node));
            if (queue.isEmpty()
                    || fresh.compareTo(queue.element()) <= 0
                    || (looks >= approximations.looksALink() && fresh.gain > 0)) {
                gains.link(node);
                linked.add(node);
                taken.add(fresh);
                looks = 0;
            } else {
                queue.add(fresh);
            }
        }
        queue.addAll(taken);
        linked.clear();
        return new Choice(
                label, gains.links(), taken.stream().mapToDouble(Entry::gain).sum());
    }
}

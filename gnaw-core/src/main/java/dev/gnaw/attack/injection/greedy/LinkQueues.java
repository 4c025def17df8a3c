package dev.gnaw.attack.injection.greedy;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.math.Parallel;
import dev.gnaw.math.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * For each class, the nodes in order of what a link from a fake of that class was last worth. Gains mostly fall as
 * fakes go in, so only the head of a queue is looked at again (the lazy greedy of Minoux, 1978), and a fake's cost does
 * not grow with the graph. All gains are taken anew when the fakes' degree has changed enough to matter.
 */
final class LinkQueues {

    /** About the multiply-adds that one gain takes as long as. */
    private static final long RATING_COST = 1_000;

    private record Link(int node, float gain) {}

    /** A class for a fake to pose as, its links, and what they should gain. */
    record Choice(int label, int[] links, double gain) {}

    private final IncrementalObjective tracked;
    private final Approximations approximations;
    private final LinkGains gains;
    private final int[] pool;
    private final List<DenseMatrix> embeddings;
    private final List<GainQueue> queues;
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
        this.gains = new LinkGains(tracked);
        this.pool = pool;
        this.embeddings = embeddings;
        this.queues = Stream.generate(GainQueue::new).limit(embeddings.size()).toList();
        this.linked = new IndexSet(nodes);
    }

    /** The best links for a fake of this degree. */
    Choice choose(int degree) {
        if (Math.max(degree, ratedDegree) + 1
                > approximations.staleDegreeRatio() * (Math.min(degree, ratedDegree) + 1)) {
            rateAll(degree);
        }
        double[] hopes =
                queues.stream().mapToDouble(queue -> queue.sumOfBest(degree)).toArray();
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
        queues.forEach(GainQueue::clear);
        rate(pool, degree);
        ratedDegree = degree;
    }

    /** Enters the nodes at their present worth. Any older entries of theirs sink as they are met. */
    void rate(int[] nodes, int degree) {
        int each = Math.min(approximations.rivals(), queues.size() - 1);
        int[] rivals = new int[nodes.length * each];
        float[] worths = new float[rivals.length];
        Parallel.blocks(nodes.length, RATING_COST * rivals.length, (from, to) -> {
            LinkGains own = new LinkGains(tracked);
            DenseMatrix logits = new DenseMatrix(1, queues.size());
            for (int i = from; i < to; i++) {
                tracked.model().logits(nodes[i], logits);
                for (int at = i * each; at < (i + 1) * each; at++) {
                    rivals[at] = logits.argMaxExcept(0, tracked.objective().label(nodes[i]));
                    logits.set(0, rivals[at], Float.NEGATIVE_INFINITY);
                    own.start(embeddings.get(rivals[at]), degree);
                    worths[at] = own.gain(nodes[i]);
                }
            }
        });
        for (int at = 0; at < rivals.length; at++) {
            queues.get(rivals[at]).add(nodes[at / each], worths[at]);
        }
    }

    private Choice plan(int label, int degree) {
        GainQueue queue = queues.get(label);
        gains.start(embeddings.get(label), degree);
        List<Link> taken = new ArrayList<>();
        for (int looks = 1; gains.size() < degree && !queue.isEmpty(); looks++) {
            int node = queue.remove();
            if (linked.contains(node)) {
                continue;
            }
            float gain = gains.gain(node);
            if (queue.isLedBy(node, gain) || (looks >= approximations.looksALink() && gain > 0)) {
                gains.link(node);
                linked.add(node);
                taken.add(new Link(node, gain));
                looks = 0;
            } else {
                queue.add(node, gain);
            }
        }
        taken.forEach(link -> queue.add(link.node, link.gain));
        linked.clear();
        return new Choice(
                label, gains.links(), taken.stream().mapToDouble(Link::gain).sum());
    }
}

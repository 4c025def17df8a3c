package dev.gnaw.attack;

import dev.gnaw.graph.EditableAdjacency;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.PairTest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the highest-scoring pair that passes a test. The test is costly, and is asked only about a new leader. */
public final class BestFlip {
    private final PairTest allowed;
    private double score = Double.NEGATIVE_INFINITY;
    private @Nullable Flip flip;

    public BestFlip(PairTest allowed) {
        this.allowed = allowed;
    }

    /** Offers the pairs of one node with every node. */
    public void offer(int node, double[] scores) {
        for (int other = 0; other < scores.length; other++) {
            if (scores[other] > score && allowed.test(node, other)) {
                score = scores[other];
                flip = new Flip(node, other);
            }
        }
    }

    /** Offers a row of the gradient. A flip gains {@code (1 - 2 A_uv) g_uv}; the row is overwritten with that. */
    public void offerGradient(int node, double[] gradient, EditableAdjacency edges) {
        for (int neighbour : edges.neighbours(node)) {
            gradient[neighbour] = -gradient[neighbour];
        }
        offer(node, gradient);
    }

    public Optional<Flip> get() {
        return Optional.ofNullable(flip);
    }
}

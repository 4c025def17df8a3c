package dev.gnaw.model.incremental;

import dev.gnaw.graph.Adjacency;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import java.util.Arrays;

/** The nodes of an {@link IncrementalGcn} whose changes wait, with their scales and messages as neighbours last heard them. */
final class Hubs {
    final float[] scales;
    final DenseMatrix messages;

    /** Those that may have changed since. */
    final IndexSet waiting;

    private final boolean[] members;

    /** Takes the nodes with more edges than this, as they are now. */
    Hubs(Adjacency adjacency, int degree, float[] scales, DenseMatrix messages) {
        int nodes = degree == Integer.MAX_VALUE ? 0 : adjacency.nodeCount();
        this.scales = Arrays.copyOf(scales, nodes);
        this.messages = messages.resized(nodes);
        this.waiting = new IndexSet(nodes);
        this.members = new boolean[nodes];
        for (int node = 0; node < nodes; node++) {
            members[node] = adjacency.degree(node) > degree;
        }
    }

    boolean contains(int node) {
        return node < members.length && members[node];
    }
}

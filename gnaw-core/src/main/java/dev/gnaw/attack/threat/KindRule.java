package dev.gnaw.attack.threat;

import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.NodeKinds;
import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;

/** Which kinds of node a new edge may join: those that some real edge joins. */
final class KindRule {
    private final NodeKinds kinds;
    private final LongSet joined = new LongOpenHashSet();
    private final int fakeKind;

    /** Fakes are of the kind that most often neighbours the given nodes. */
    KindRule(Graph graph, NodeKinds kinds, int[] nodes) {
        this.kinds = kinds;
        for (int node = 0; node < graph.nodeCount(); node++) {
            for (int neighbour : graph.adjacency().neighbours(node)) {
                joined.add(Flip.key(kinds.of(node), kinds.of(neighbour)));
            }
        }
        double[] seen = new double[kinds.count()];
        for (int node : nodes) {
            Arrays.stream(graph.adjacency().neighbours(node)).forEach(neighbour -> seen[kinds.of(neighbour)]++);
        }
        this.fakeKind = Selection.argMax(seen);
    }

    /** Nodes past the graph's own are fakes. */
    boolean allows(int u, int v) {
        return joined.contains(Flip.key(kindOf(u), kindOf(v)));
    }

    boolean isOfFakesKind(int node) {
        return kindOf(node) == fakeKind;
    }

    private int kindOf(int node) {
        return node < kinds.nodeCount() ? kinds.of(node) : fakeKind;
    }
}

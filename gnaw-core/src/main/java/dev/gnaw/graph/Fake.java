package dev.gnaw.graph;

import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.List;

/** An injected node: its features, and the nodes that it links to, which come before it. */
public record Fake(SparseVector features, List<Integer> neighbours) {
    public Fake {
        neighbours = List.copyOf(neighbours);
    }

    public Fake(SparseVector features, int... neighbours) {
        this(features, Arrays.stream(neighbours).boxed().toList());
    }

    public int[] links() {
        return neighbours.stream().mapToInt(Integer::intValue).toArray();
    }
}

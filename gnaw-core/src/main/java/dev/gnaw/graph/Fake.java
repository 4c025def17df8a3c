package dev.gnaw.graph;

import dev.gnaw.math.SparseVector;
import java.util.Arrays;
import java.util.List;

/** An injected node: its features, and the original nodes that it links to. */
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

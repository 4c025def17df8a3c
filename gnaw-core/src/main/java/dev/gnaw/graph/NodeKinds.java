package dev.gnaw.graph;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What sort of thing each node is, such as a user or a device. Kinds are counted from 0, in the order of their names. */
public final class NodeKinds implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<String> names;
    private final int[] kinds;

    /**
     * Takes the kind of each node, as a position among the names.
     *
     * @throws IllegalArgumentException if a kind has no name
     */
    public NodeKinds(List<String> names, int[] kinds) {
        if (Arrays.stream(kinds).anyMatch(kind -> kind < 0 || kind >= names.size())) {
            throw new IllegalArgumentException("every kind needs a name");
        }
        this.names = List.copyOf(names);
        this.kinds = kinds.clone();
    }

    /** Returns the kinds of a graph whose nodes are all alike. */
    public static NodeKinds single(int nodeCount) {
        return new NodeKinds(List.of("node"), new int[nodeCount]);
    }

    public List<String> names() {
        return names;
    }

    /** Returns how many kinds there are. */
    public int count() {
        return names.size();
    }

    public int nodeCount() {
        return kinds.length;
    }

    /** Returns the node's kind, as a position in {@link #names}. */
    public int of(int node) {
        return kinds[node];
    }

    /** Returns the kinds of the given nodes, numbered in the given order. */
    public NodeKinds select(int[] nodes) {
        return new NodeKinds(names, Arrays.stream(nodes).map(this::of).toArray());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeKinds that && names.equals(that.names) && Arrays.equals(kinds, that.kinds);
    }

    @Override
    public int hashCode() {
        return 31 * names.hashCode() + Arrays.hashCode(kinds);
    }
}

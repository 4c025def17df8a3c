package dev.gnaw.audit.evidence;

import dev.gnaw.audit.Condition;
import dev.gnaw.graph.Graph;
import dev.gnaw.model.Prediction;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The surroundings of a node that an attack overturned, cut down to what can be drawn.
 *
 * @param members the node itself, then its neighbours, then some of theirs
 * @param omitted how many of its own neighbours were left out
 */
public record Neighbourhood(Condition condition, List<Member> members, List<Link> links, int omitted) {
    /** The class before the attack of a node that the attack injected. */
    public static final int ABSENT = -1;

    private static final int MOST_NEIGHBOURS = 12;
    private static final int MOST_OUTER = 3;

    /** A node, the member through which it was reached, and its predicted class before and after. */
    public record Member(int node, int parent, int before, int after) {}

    /** An edge between two members, by their positions. */
    public record Link(int from, int to, boolean before, boolean after) {}

    static Neighbourhood around(int centre, Condition condition, Prediction before, Prediction after) {
        Builder builder = new Builder(before, after);
        builder.add(centre, 0);
        int omitted = builder.expand(0, MOST_NEIGHBOURS);
        int neighbours = builder.members.size();
        for (int member = 1; member < neighbours; member++) {
            builder.expand(member, MOST_OUTER);
        }
        return new Neighbourhood(condition, List.copyOf(builder.members), builder.links(), omitted);
    }

    private static final class Builder {
        private final Prediction before;
        private final Prediction after;
        private final List<Member> members = new ArrayList<>();
        private final IntSet seen = new IntOpenHashSet();

        Builder(Prediction before, Prediction after) {
            this.before = before;
            this.after = after;
        }

        void add(int node, int parent) {
            seen.add(node);
            int was = node < before.graph().nodeCount() ? before.label(node) : ABSENT;
            members.add(new Member(node, parent, was, after.label(node)));
        }

        /** Adds a member's neighbours, those of changed edges first, and returns how many did not fit. */
        int expand(int member, int most) {
            int node = members.get(member).node();
            List<Integer> others = IntStream.concat(neighbours(before, node), neighbours(after, node))
                    .distinct()
                    .filter(other -> !seen.contains(other))
                    .boxed()
                    .sorted(Comparator.comparing(other -> joined(before, node, other) == joined(after, node, other)))
                    .toList();
            others.stream().limit(most).forEach(other -> add(other, member));
            return Math.max(0, others.size() - most);
        }

        /** The edges that lead to each member, and those among the centre's neighbours. */
        List<Link> links() {
            List<Link> links = new ArrayList<>();
            for (int to = 1; to < members.size(); to++) {
                Member end = members.get(to);
                for (int from = 0; from < to; from++) {
                    int start = members.get(from).node();
                    Link link = new Link(from, to, joined(before, start, end.node), joined(after, start, end.node));
                    if ((link.before || link.after) && (end.parent == from || end.parent == 0)) {
                        links.add(link);
                    }
                }
            }
            return links;
        }

        private static IntStream neighbours(Prediction on, int node) {
            Graph graph = on.graph();
            return node < graph.nodeCount() ? Arrays.stream(graph.adjacency().neighbours(node)) : IntStream.empty();
        }

        private static boolean joined(Prediction on, int u, int v) {
            Graph graph = on.graph();
            return Math.max(u, v) < graph.nodeCount() && graph.adjacency().hasEdge(u, v);
        }
    }
}

package dev.gnaw.attack.threat;

import dev.gnaw.InputException;
import dev.gnaw.attack.Aim;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Goal;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.Selection;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one attack may change on one graph: by whom, of which kind, and how much. Attacks draw their candidates from it,
 * and the {@link Referee} checks against it. Nodes past the graph's own are the attacker's fakes.
 */
public final class ThreatModel {
    private final Family family;
    private final Graph graph;
    private final Goal goal;
    private final Restrictions restrictions;
    private final OptionalInt perNode;
    private final @Nullable BitSet controlled;
    private final @Nullable KindRule kinds;
    private final BitSet mutable = new BitSet();
    private final int allowance;
    private @Nullable FeatureDomain domain;

    /**
     * Works out what the budget buys.
     *
     * @throws InputException if it cannot be spent
     */
    public ThreatModel(Family family, Budget budget, Graph graph, Goal goal, Restrictions restrictions) {
        this.family = family;
        this.graph = graph;
        this.goal = goal;
        this.restrictions = restrictions;
        this.perNode = budget.perNode();
        this.controlled = restrictions
                .controlled()
                .or(() -> Optional.of(goal.nodes()).filter(targets -> family == Family.TARGETED))
                .map(nodes -> Arrays.stream(nodes).collect(BitSet::new, BitSet::set, BitSet::or))
                .orElse(null);
        this.kinds = restrictions
                .kinds()
                .filter(given -> given.count() > 1)
                .map(given -> new KindRule(graph, given, goal.nodes()))
                .orElse(null);
        Arrays.stream(restrictions.mutable()).forEach(mutable::set);
        InputException.require(
                family != Family.INJECTION || restrictions.adds(), "a fake needs new edges, and --edits allows none");
        InputException.require(
                family != Family.FEATURES || !mutable.isEmpty(),
                "no feature can be changed; name some with --mutable-columns");
        InputException.require(owners() > 0, "the attacker owns no node");
        this.allowance = allowance(budget);
    }

    private long owners() {
        return controlled == null ? graph.nodeCount() : controlled.cardinality();
    }

    private int allowance(Budget budget) {
        long nodes = graph.nodeCount();
        if (perNode.isPresent()) {
            long count = perNode.getAsInt() * owners();
            InputException.require(
                    count <= Math.min(Integer.MAX_VALUE, 100 * nodes), "a budget of %s cannot be spent", budget);
            return (int) count;
        }
        long whole = switch (family) {
            case INJECTION -> nodes;
            case TARGETED ->
                Arrays.stream(goal.nodes()).mapToLong(graph::degree).sum();
            case GLOBAL -> graph.edgeCount();
            case FEATURES -> owners() * attributes().size();
        };
        long count = Math.max(family == Family.TARGETED ? 1 : 0, budget.of(whole));
        long most = Math.min(Integer.MAX_VALUE, family == Family.TARGETED ? goal.size() * (nodes - 1) : whole);
        InputException.require(
                count >= 1 && count <= most,
                "a budget of %s cannot be spent: it is %d %ss, and this graph allows from 1 to %d",
                budget,
                count,
                family.unit(),
                most);
        return (int) count;
    }

    public Family family() {
        return family;
    }

    public Graph graph() {
        return graph;
    }

    public Goal goal() {
        return goal;
    }

    public Restrictions restrictions() {
        return restrictions;
    }

    /** The most fakes, flips or changed features in all. */
    public int allowance() {
        return allowance;
    }

    /** The most edits that each controlled node may be an end of. */
    public OptionalInt perNode() {
        return perNode;
    }

    /** The most edits in all. For an injection these are the fakes' edges. */
    public int editLimit() {
        return family == Family.INJECTION ? links().total() : allowance;
    }

    /** The edges that fakes may have. */
    public LinkBudget links() {
        return LinkBudget.of(graph, allowance, hasSockPuppets() ? Integer.MAX_VALUE : goal.size());
    }

    /** Whether the fakes serve the attacker's own nodes, and so link only to those and to each other. */
    public boolean hasSockPuppets() {
        return family == Family.INJECTION && goal.aim() == Aim.HIDE;
    }

    /** The limits on a fake's features, which come from the real nodes of its kind. */
    public FeatureDomain domain() {
        if (domain == null) {
            domain = FeatureDomain.of(kinds == null ? graph : graph.induced(fakesKind()));
        }
        return domain;
    }

    /** Returns the real nodes that are of the same kind as the fakes. */
    public int[] fakesKind() {
        return IntStream.range(0, graph.nodeCount())
                .filter(node -> kinds == null || kinds.isOfFakesKind(node))
                .toArray();
    }

    public boolean controls(int node) {
        return controlled == null || node >= graph.nodeCount() || controlled.get(node);
    }

    /** Returns the real nodes that the attacker controls. */
    public int[] controlled() {
        return controlled == null
                ? Selection.range(graph.nodeCount())
                : controlled.stream().toArray();
    }

    /** Returns what the attacker can change on a node: each mutable feature, or the columns of a category together. */
    public List<Graph.OneHot> attributes() {
        return mutable.stream().mapToObj(graph::attributeOf).distinct().toList();
    }

    boolean isMutable(int feature) {
        return feature >= 0 && mutable.get(feature);
    }

    /** Whether a fake may link to this real node. */
    public boolean acceptsFakes(int node) {
        return allows(graph.nodeCount(), node);
    }

    /** Whether the pair may be flipped at all, leaving aside what has been spent. */
    public boolean allows(int u, int v) {
        return breach(u, v) == null;
    }

    /** Returns the flip with a controlled end as its source. */
    public Flip oriented(Flip flip) {
        return controls(flip.source()) ? flip : flip.reversed();
    }

    @Nullable
    Breach breach(int u, int v) {
        int nodes = graph.nodeCount();
        int low = Math.min(u, v);
        int high = Math.max(u, v);
        if (low < 0 || high - nodes >= (family == Family.INJECTION ? allowance : 0)) {
            return Breach.UNKNOWN_NODE;
        } else if (u == v) {
            return Breach.SELF_LOOP;
        } else if (high < nodes && (family == Family.INJECTION || family == Family.FEATURES)) {
            return Breach.REAL_EDGE;
        } else if (low >= nodes && !hasSockPuppets()) {
            return Breach.FAKE_TO_FAKE;
        } else if (!controls(low) && (!controls(high) || hasSockPuppets())) {
            return Breach.NOT_CONTROLLED;
        } else if (restrictions.adds() && restrictions.removes() && kinds == null) {
            return null;
        } else if (high < nodes && graph.adjacency().hasEdge(u, v)) {
            return restrictions.removes() ? null : Breach.REMOVAL;
        } else if (!restrictions.adds()) {
            return Breach.ADDITION;
        }
        return kinds == null || kinds.allows(u, v) ? null : Breach.KINDS;
    }
}

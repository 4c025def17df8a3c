package dev.gnaw.attack.threat;

import dev.gnaw.attack.Family;
import dev.gnaw.graph.Edit;
import dev.gnaw.graph.FeatureChange;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.SparseVector;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The edits that an attack has made so far, and whether its threat model permits another. */
public final class EditLedger {
    private final ThreatModel threat;
    private final Graph graph;
    private final int limit;
    private final int fakeDegree;
    private final int perNode;
    private final Map<Long, Edit> edits = new LinkedHashMap<>();
    private final int[] spent;
    private final int[] degreeChanges;
    private final Map<Integer, float[]> ranges = new HashMap<>();

    public EditLedger(ThreatModel threat) {
        boolean injects = threat.family() == Family.INJECTION;
        this.threat = threat;
        this.graph = threat.graph();
        this.limit = threat.editLimit();
        this.fakeDegree = injects ? threat.links().cap() : 0;
        this.perNode = threat.perNode().orElse(Integer.MAX_VALUE);
        this.spent = new int[graph.nodeCount() + (injects ? threat.allowance() : 0)];
        this.degreeChanges = new int[threat.family() == Family.TARGETED ? spent.length : 0];
    }

    /** The edits in the order in which they were made. */
    public List<Edit> edits() {
        return List.copyOf(edits.values());
    }

    public int size() {
        return edits.size();
    }

    /** Returns how many more edits the budget allows in all. */
    public int left() {
        return limit - edits.size();
    }

    /** Returns how many edits the node is an end of. */
    public int spentAt(int node) {
        return spent[node];
    }

    /** Whether the node may be an end of another edit. */
    public boolean hasRoomAt(int node) {
        return node >= graph.nodeCount() ? spent[node] < fakeDegree : spent[node] < perNode || !threat.controls(node);
    }

    public boolean permits(Edit edit) {
        return breach(edit) == null;
    }

    /** Whether it would be permitted if there were budget left in all. */
    public boolean permitsInExchange(Edit edit) {
        Breach breach = breach(edit);
        return breach == null || breach == Breach.TOTAL;
    }

    public void add(Edit edit) {
        edits.put(key(edit), edit);
        count(edit, 1);
    }

    /** Takes back an edit that was added. */
    public void remove(Edit edit) {
        edits.remove(key(edit));
        count(edit, -1);
    }

    private void count(Edit edit, int step) {
        spent[edit.source()] += step;
        if (edit instanceof Flip flip) {
            spent[flip.target()] += step;
            if (degreeChanges.length > 0) {
                int change = graph.adjacency().hasEdge(flip.u(), flip.v()) ? -step : step;
                degreeChanges[flip.u()] += change;
                degreeChanges[flip.v()] += change;
            }
        }
    }

    /** One number for a pair, or for an attribute of a node, spread so that it hashes well. */
    private long key(Edit edit) {
        return HashCommon.mix(
                edit instanceof FeatureChange change
                        ? (long) change.node() << 32
                                | graph.attributeOf(change.values().index(0)).from()
                        : Flip.key(edit.source(), edit.target()));
    }

    @Nullable
    Breach breach(Edit edit) {
        Breach own =
                edit instanceof FeatureChange change ? breach(change) : threat.breach(edit.source(), edit.target());
        if (own != null) {
            return own;
        } else if (spent[edit.source()] > 0 && spent[edit.target()] > 0 && edits.containsKey(key(edit))) {
            return Breach.TWICE;
        } else if (!hasRoomAt(edit.source()) || !hasRoomAt(edit.target())) {
            int fake = Math.max(edit.source(), edit.target());
            return fake >= graph.nodeCount() && !hasRoomAt(fake) ? Breach.FAKE_DEGREE : Breach.PER_NODE;
        } else if (degreeChanges.length > 0 && isolates(edit.source(), edit.target())) {
            return Breach.ISOLATION;
        }
        return left() > 0 ? null : Breach.TOTAL;
    }

    private boolean isolates(int u, int v) {
        return (graph.degree(u) + degreeChanges[u] == 1 || graph.degree(v) + degreeChanges[v] == 1)
                && graph.adjacency().hasEdge(u, v);
    }

    private @Nullable Breach breach(FeatureChange change) {
        SparseVector values = change.values();
        if (threat.family() != Family.FEATURES) {
            return Breach.REAL_FEATURE;
        } else if (change.node() < 0 || change.node() >= graph.nodeCount()) {
            return Breach.UNKNOWN_NODE;
        } else if (!threat.controls(change.node())) {
            return Breach.NOT_CONTROLLED;
        } else if (values.size() == 0) {
            return Breach.IMMUTABLE;
        }
        Graph.OneHot attribute = graph.attributeOf(values.index(0));
        for (int at = 0; at < values.size(); at++) {
            int feature = values.index(at);
            if (!threat.isMutable(feature) || !graph.attributeOf(feature).equals(attribute)) {
                return Breach.IMMUTABLE;
            }
            float[] range = ranges.computeIfAbsent(feature, this::range);
            if (!(values.value(at) >= range[0] && values.value(at) <= range[1])) {
                return Breach.OUT_OF_RANGE;
            }
        }
        long set = Arrays.stream(change.applyTo(graph.features().row(change.node()), graph.featureCount())
                        .indices())
                .filter(feature -> feature >= attribute.from() && feature < attribute.to())
                .count();
        return set > 1 ? Breach.OUT_OF_RANGE : null;
    }

    private float[] range(int feature) {
        float[] column = graph.featureColumn(feature);
        Arrays.sort(column);
        return new float[] {column[0], column[column.length - 1]};
    }
}

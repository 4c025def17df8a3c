package dev.gnaw.attack.search;

import dev.gnaw.graph.Edit;
import dev.gnaw.graph.Graph;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Selection;
import dev.gnaw.math.Sparsity;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Scores edits with nothing but a model's logits. An edit acts locally, so one forward pass tries many that share no
 * counted end. Each node's change is credited to the edit that it is an end of, or else to the one edit next to it.
 */
final class QueryScorer implements Scorer {
    private static final int FREE = -1;
    private static final int CONTESTED = -2;

    private final Graph graph;
    private final Function<Collection<Edit>, DenseMatrix> model;
    private final int limit;
    private final Set<Edit> placed = new LinkedHashSet<>();
    private final BitSet moved = new BitSet();
    private Objective objective;
    private DenseMatrix logits;
    private int queries;
    private boolean unsettled;

    /**
     * @param model gives the logits after some edits
     * @param logits those after the edits that are already placed
     */
    QueryScorer(
            Graph graph,
            Function<Collection<Edit>, DenseMatrix> model,
            List<Edit> placed,
            DenseMatrix logits,
            Objective objective,
            int limit) {
        this.graph = graph;
        this.model = model;
        this.placed.addAll(placed);
        this.logits = logits;
        this.objective = objective;
        this.limit = limit;
    }

    @Override
    public DenseMatrix logits() {
        return logits;
    }

    @Override
    public void aim(Objective other) {
        objective = other;
    }

    @Override
    public double[] gains(List<Edit> edits, int rounds, Listener listener) {
        double[] gains = new double[edits.size()];
        Arrays.fill(gains, Double.NaN);
        IntArrayList waiting = IntArrayList.wrap(Selection.range(edits.size()));
        // One query is kept for seeing what the edits that are then made have done.
        for (int round = 0; round < rounds && !waiting.isEmpty() && queries + 1 < limit; round++) {
            int[] owners = new int[logits.rows()];
            Arrays.fill(owners, FREE);
            IntArrayList tried = new IntArrayList();
            IntArrayList left = new IntArrayList();
            waiting.forEach((int at) -> (claim(owners, edits.get(at), at) ? tried : left).add(at));
            credit(edits, tried, owners, gains, listener);
            waiting = left;
        }
        return gains;
    }

    /** An end that does not count, such as an honest account that many frauds link to, may be shared. */
    private boolean claim(int[] owners, Edit edit, int at) {
        int source = edit.source();
        int target = edit.target();
        if ((objective.counts(source) && owners[source] != FREE)
                || (objective.counts(target) && owners[target] != FREE)) {
            return false;
        }
        for (int end : source == target ? new int[] {source} : new int[] {source, target}) {
            owners[end] = owners[end] == FREE ? at : CONTESTED;
        }
        return true;
    }

    private void credit(List<Edit> edits, IntArrayList tried, int[] owners, double[] gains, Listener listener) {
        Set<Edit> all = new LinkedHashSet<>(placed);
        for (int at : tried) {
            toggle(all, edits.get(at));
            gains[at] = 0;
        }
        queries++;
        DenseMatrix after = model.apply(all);
        DenseMatrix change = new DenseMatrix(1, logits.columns());
        for (int at : tried) {
            Edit edit = edits.get(at);
            for (int end : new int[] {edit.source(), edit.target()}) {
                if (owners[end] == at) {
                    change.setRow(0, after, end);
                    change.addRow(0, -1, logits, end);
                    listener.moved(end, edit.source() + edit.target() - end, change);
                }
            }
        }
        for (int node : objective.nodes()) {
            int owner = owners[node] == FREE ? ownerNextTo(node, owners) : owners[node];
            if (owner >= 0) {
                gains[owner] += objective.harm(node, after, node) - objective.harm(node, logits, node);
            }
        }
    }

    private int ownerNextTo(int node, int[] owners) {
        Sparsity entries = graph.adjacency().entries();
        int owner = FREE;
        for (int e = entries.start(node); e < entries.end(node) && owner != CONTESTED; e++) {
            int other = owners[entries.column(e)];
            owner = other == FREE || other == owner ? owner : owner == FREE ? other : CONTESTED;
        }
        return owner;
    }

    @Override
    public double recheck(Edit edit, double scored) {
        return moved.get(edit.source()) || moved.get(edit.target()) ? Double.NaN : scored;
    }

    @Override
    public void toggle(Edit edit) {
        toggle(placed, edit);
        IntStream.of(edit.source(), edit.target()).filter(objective::counts).forEach(moved::set);
        unsettled = true;
    }

    private static void toggle(Set<Edit> edits, Edit edit) {
        if (!edits.remove(edit)) {
            edits.add(edit);
        }
    }

    @Override
    public void settle() {
        if (unsettled) {
            queries++;
            logits = model.apply(placed);
        }
        unsettled = false;
        moved.clear();
    }

    @Override
    public boolean canSettle() {
        return queries < limit;
    }

    @Override
    public double spent() {
        return (queries + 1.0) / limit;
    }

    @Override
    public double affords(double share, int nodes) {
        return share * limit - 1;
    }
}

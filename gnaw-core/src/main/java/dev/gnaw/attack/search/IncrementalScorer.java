package dev.gnaw.attack.search;

import dev.gnaw.graph.Edit;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.IndexSet;
import dev.gnaw.model.incremental.IncrementalLogits;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Scores each flip by recomputing the rows that it reaches. Where the rows are a stand-in's, they are anchored: each
 * {@link #settle} asks the victim, and from then on the stand-in only says how far a flip moves the victim's logits.
 */
final class IncrementalScorer implements Scorer {
    /** For a trial flip with full care. Committed flips get an eighth of it, so that what waits is not credited to a later trial. */
    private static final double TOLERANCE = 0.06;

    /** What a trial costs beyond its rows, in operations on rows. */
    private static final int OVERHEAD = 20;

    private final IncrementalLogits model;
    private final long effort;
    private final float tolerance;
    private final DenseMatrix row;
    private final DenseMatrix ends;
    private final float[] harms;
    private Objective objective;
    private Optional<Supplier<DenseMatrix>> victim = Optional.empty();
    private DenseMatrix logits;
    private @Nullable DenseMatrix corrections;
    private boolean pending;
    private long trials;
    private long startWork;
    private int anchors;
    private int anchorLimit = Integer.MAX_VALUE;

    /** The effort is in operations on rows, and the care is {@link Effort#care}. */
    IncrementalScorer(IncrementalLogits model, Objective objective, long effort, double care) {
        this.tolerance = (float) (TOLERANCE / care);
        this.model = model;
        this.effort = effort;
        this.logits = model.logits();
        this.row = new DenseMatrix(1, logits.columns());
        this.ends = new DenseMatrix(2, logits.columns());
        this.harms = new float[logits.rows()];
        this.objective = objective;
    }

    /** Makes the edits that the search starts from, all in one update. */
    void start(List<Edit> edits) {
        edits.forEach(edit -> model.flip(edit.source(), edit.target()));
        model.update(0);
        model.commit();
        startWork = model.work();
    }

    /** Takes a way to get the victim's logits with the edits so far, and how often that may be used. */
    void anchor(Supplier<DenseMatrix> victimLogits, int queries) {
        victim = Optional.of(victimLogits);
        anchorLimit = queries;
        settle();
    }

    @Override
    public DenseMatrix logits() {
        return logits;
    }

    @Override
    public void aim(Objective other) {
        objective = other;
        for (int node : objective.nodes()) {
            harms[node] = objective.harm(node, logits, node);
        }
    }

    @Override
    public double[] gains(List<Edit> edits, int rounds, Listener listener) {
        return edits.stream().mapToDouble(edit -> gain(edit, listener)).toArray();
    }

    @Override
    public double recheck(Edit edit, double scored) {
        return gain(edit, Listener.NONE);
    }

    private double gain(Edit edit, Listener listener) {
        catchUp();
        trials++;
        model.flip(edit.source(), edit.target());
        IndexSet changed = model.update(tolerance);
        double gain = 0;
        for (int at = 0; at < changed.size(); at++) {
            int node = changed.get(at);
            if (objective.counts(node)) {
                gain += harm(node) - harms[node];
            }
        }
        ends.setRow(0, model.logits(), edit.source());
        ends.setRow(1, model.logits(), edit.target());
        model.rollback();
        tell(listener, 0, edit.source(), edit.target());
        tell(listener, 1, edit.target(), edit.source());
        return gain;
    }

    private void tell(Listener listener, int end, int node, int other) {
        row.setRow(0, ends, end);
        row.addRow(0, -1, model.logits(), node);
        listener.moved(node, other, row);
    }

    private float harm(int node) {
        if (corrections == null) {
            return objective.harm(node, model.logits(), node);
        }
        row.setRow(0, model.logits(), node);
        row.addRow(0, 1, corrections, node);
        return objective.harm(node, row, 0);
    }

    @Override
    public void toggle(Edit edit) {
        model.flip(edit.source(), edit.target());
        pending = true;
    }

    /** Follows the toggled edits, all in one update, and keeps them. */
    private void catchUp() {
        if (!pending) {
            return;
        }
        pending = false;
        IndexSet changed = model.update(tolerance / 8);
        for (int at = 0; at < changed.size(); at++) {
            int node = changed.get(at);
            if (corrections != null) {
                logits.setRow(node, model.logits(), node);
                logits.addRow(node, 1, corrections, node);
            }
            if (objective.counts(node)) {
                harms[node] = objective.harm(node, logits, node);
            }
        }
        model.commit();
    }

    @Override
    public void settle() {
        catchUp();
        victim.ifPresent(real -> {
            anchors++;
            logits = real.get().copy();
            DenseMatrix difference = logits.copy();
            difference.add(-1, model.logits());
            corrections = difference;
            aim(objective);
        });
    }

    @Override
    public double spent() {
        return Math.max((double) work() / effort, (anchors + 1.0) / anchorLimit);
    }

    @Override
    public boolean canSettle() {
        return anchors < anchorLimit;
    }

    private long work() {
        return model.work() - startWork + OVERHEAD * trials;
    }

    @Override
    public double affords(double share, int nodes) {
        double each = (work() + 1000.0) / (trials + 10);
        return share * effort / each / nodes;
    }
}

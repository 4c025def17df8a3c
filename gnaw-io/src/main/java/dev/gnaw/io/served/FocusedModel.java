package dev.gnaw.io.served;

import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A served model for one search, which runs on just the {@link Neighbourhood} of the edits. The first such answer, the
 * second, the fourth and so on are checked against the whole graph, and one that differs ends the shortcut.
 */
final class FocusedModel implements Model {
    private final Model whole;
    private final RemoteModel remote;
    private final Graph clean;
    private final int hops;
    private final int[] nodes;

    private @Nullable Prediction unedited;
    private int shortcuts;
    private boolean trusted = true;

    FocusedModel(Model whole, RemoteModel remote, Graph clean, int hops, int[] nodes) {
        this.whole = whole;
        this.remote = remote;
        this.clean = clean;
        this.hops = hops;
        this.nodes = nodes.clone();
    }

    @Override
    public synchronized DenseMatrix logits(EditedGraph edited) {
        Optional<Neighbourhood> found =
                trusted ? Neighbourhood.of(Query.of(clean, edited), nodes, hops) : Optional.empty();
        if (found.isEmpty()) {
            return whole.logits(edited);
        }
        if (unedited == null) {
            unedited = new Prediction(edited.clean(), whole.logits(new EditedGraph(edited.clean(), Perturbation.NONE)));
        }
        DenseMatrix logits = found.get().logits(remote, unedited.logits());
        if (Integer.bitCount(++shortcuts) > 1) {
            return logits;
        }
        DenseMatrix exact = whole.logits(edited);
        trusted = found.get().agree(logits, exact, unedited.spread());
        return trusted ? logits : exact;
    }

    @Override
    public Prediction predict(Graph graph) {
        return whole.predict(graph);
    }

    @Override
    public int queryLimit() {
        return whole.queryLimit();
    }

    @Override
    public Optional<DenseMatrix> fakeGradient(EditedGraph edited, DenseMatrix logitGradient) {
        return whole.fakeGradient(edited, logitGradient);
    }

    @Override
    public boolean readsDirections() {
        return whole.readsDirections();
    }
}

package dev.gnaw.io.served;

import dev.gnaw.graph.EditedGraph;
import dev.gnaw.graph.Graph;
import dev.gnaw.io.model.OutputKind;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import java.util.Optional;

/** A model that runs in the host's process, on the host's own edges. It is sent only what an attack has changed. */
public final class ServedModel implements Model {
    /** Past this {@link Graph#passCost}, a search gets fewer queries, so that it takes about as long. */
    private static final long USUAL_COST = 200_000;

    private static final int FEWEST_QUERIES = 200;

    /**
     * What the user says about a model.
     *
     * @param kind of its output; empty to tell from the output itself
     * @param refusesFakes the reason, if the host knows of one
     */
    public record Terms(
            String name,
            Optional<OutputKind> kind,
            Optional<Cutoff> cutoff,
            Optional<String> refusesFakes,
            boolean ignoresEdges) {}

    /** A node is flagged as of this class from this probability on. */
    public record Cutoff(int positive, double probability) {}

    private final ServedGraph graph;
    private final RemoteModel remote;
    private final Abilities abilities;
    private final boolean owned;

    /** The host keeps a model that is not owned, even after it is closed. */
    ServedModel(ServedGraph graph, RemoteModel remote, Abilities abilities, boolean owned) {
        this.graph = graph;
        this.remote = remote;
        this.abilities = abilities;
        this.owned = owned;
    }

    private Graph clean() {
        return graph.data().graph();
    }

    @Override
    public Prediction predict(Graph other) {
        return new Prediction(other, remote.logits(Query.of(clean(), other)));
    }

    @Override
    public DenseMatrix logits(EditedGraph edited) {
        return remote.logits(Query.of(clean(), edited));
    }

    @Override
    public Model focusedOn(int[] nodes) {
        return abilities.hops().isPresent()
                ? new FocusedModel(this, remote, clean(), abilities.hops().getAsInt(), nodes)
                : this;
    }

    @Override
    public int queryLimit() {
        return (int) Math.max(FEWEST_QUERIES, USUAL_QUERIES * USUAL_COST / Math.max(USUAL_COST, clean().passCost()));
    }

    @Override
    public Optional<DenseMatrix> fakeGradient(EditedGraph edited, DenseMatrix logitGradient) {
        return abilities.gradients() ? remote.fakeGradient(Query.of(clean(), edited), logitGradient) : Optional.empty();
    }

    @Override
    public Optional<String> refusesFakes() {
        return abilities.refusesFakes();
    }

    @Override
    public boolean ignoresEdges() {
        return remote.reader().terms().ignoresEdges();
    }

    @Override
    public boolean readsDirections() {
        return graph.directed();
    }

    @Override
    public void close() {
        if (owned) {
            remote.release();
        }
    }
}
